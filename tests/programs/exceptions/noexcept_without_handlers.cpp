// A noexcept function that has no landing pad of its own still stops an exception.
#include <cstdio>

struct Loud {
    ~Loud() {
        std::puts("destructor");
        throw 1;
    }
};

void scope() { Loud loud; }

int main() {
    try {
        scope();
    } catch (int) {
        std::puts("escaped");
    }
}
