// flags: -std=c++23 -Wall
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <string>

struct Counter {
    int& count;
    const char* label;
    Counter(int start, std::string name)
        : count(start),           // warning: leads to the parameter 'start'
          label(name.c_str()) {}  // warning: leads to the parameter 'name'
    bool exists() { return this != nullptr; }  // warning: 'this' is never null
};

struct Plugin {
    virtual void run() = 0;
};
void unload(Plugin* plugin) { delete plugin; }  // warning: no virtual destructor

int at_least_one(int count) {
    const int& larger = std::max(count, 1);  // warning: may refer to this temporary
    return larger;
}

int sign_of(int number) {
    int sign;
    if (number > 0) sign = 1;
    return sign;  // warning: may be read before
}

std::string shout() {
    std::string text = text + "!";  // warning: in its own initialiser
    return text;
}

std::mutex turn;
void take_turn() {
    std::unique_lock<std::mutex>(turn);  // warning: declares a new variable 'turn'
}

auto is_positive(int limit) {
    return [limit](int number) { return number > 0; };  // warning: 'limit' is captured
}

long add(int total, int price, double tax) {
    total =+ price;            // warning: '=+' assigns
    return total + labs(tax);  // warning: is for integers
}

enum Suit { clubs, hearts };
int points(Suit suit) {
    switch (suit) {  // warning: a case for 2
        case clubs:
        case hearts:
        case Suit(2): return 1;
    }
    int scores[6] = {};
    return scores[0] + sizeof(scores) / sizeof(double);  // warning: not the number of elements
}

void describe(char* line, const std::string& name) {
    char small[8];
    std::sprintf(small, "%d players", 2);                 // warning: needs room for 10 bytes
    std::sprintf(line, "%s!", line);                      // warning: is overwritten while it is read
    if (name.find("von") >= 0) std::puts(name.c_str());  // warning: is always true
}

struct Named {
    static inline int made = 0;
    virtual int id() const = 0;
    Named* itself() { return this; }
};
struct Pet : Named {
    Pet() { made = static_cast<Named*>(this)->id() + itself()->made; }
    int id() const override { return 1; }
};

int main() {}
