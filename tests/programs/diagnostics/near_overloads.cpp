// One line says why each near overload fails, and a lone candidate's fault is the error itself.
void draw(int x, int y);
void draw(const char *label);
void swap(int &a, int &b);
void read(int *target);
template <class Item> Item larger(Item a, Item b);

struct Log {
    void write(const char *text);
};
struct LevelLog : Log {
    void write(int level, const char *text);
    int count();
};

void use(const LevelLog &fixed, LevelLog &log, int n) {
    draw(1.5);            // error
    swap(n, 2);           // error
    swap(n);              // error
    read(n);              // error
    larger(1, 2.5);       // error
    fixed.count();        // error
    log.write("stopped"); // error
}

int main() {}
