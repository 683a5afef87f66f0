// Functions that a call reaches by an unusual road.
#include <cstdio>
#include <cstddef>

void hello() { std::puts("through a reference to a function"); }
struct Handle {
    using Function = void();
    operator Function &() { return hello; }
};

namespace shapes {
struct Circle {};
void apply(void (*)(int)) { std::puts("beside an overload's parameter"); }
}
template <class T> void paint(shapes::Circle, T) {}
void paint(int) {}

template <int> void pick() { std::puts("0 is no pointer argument"); }
template <void *> void pick() {}

void announce(int);
template <class T> struct Definer {
    friend void announce(T) { std::puts("defined by an instance"); }
};
Definer<int> definer;

struct Fragile {
    Fragile() { throw 0; }
    static void *operator new(std::size_t size, double = 0) { return ::operator new(size); }
    static void operator delete(void *memory, double) { std::puts("placement by default"), ::operator delete(memory); }
    static void operator delete(void *) {}
};

int main() {
    Handle()();
    apply(paint);
    pick<0>();
    announce(1);
    try {
        new Fragile;
    } catch (int) {
    }
}
