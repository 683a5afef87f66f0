// flags: -std=c++98 -pedantic
void work() {};                                      // warning: an extra ';' needs -std=c++11
enum Day { monday, tuesday = 4, };                   // warning: a comma after the last enumerator
long long big;                                       // warning: 'long long' needs -std=c++11
struct Clock {
    int hours = 0;                                   // warning: a default member initialiser
    static const int most = 24;
    virtual void tick() = 0;
    void stop() {};
};

int main() {
    register int status = 0;
    return status;
}
