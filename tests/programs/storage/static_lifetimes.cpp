// Variables with static and thread storage are built in order and destroyed in reverse.
#include <cstdlib>

#include "../lifetimes/noisy.h"

struct EndsLine {
    ~EndsLine() { std::printf("\n"); }
} ends_line;

template <int id> struct Templated {
    static inline Noisy member{id};
};

extern const int constant;
Noisy first(constant), row[2] = {2, 3};
const int constant = 1;
int uses_template = Templated<4>::member.id;
const Noisy& extended = Noisy(5);
inline Noisy inline_variable(6);
thread_local Noisy per_thread(7), per_thread_too(8);
bool normalised = 2;

struct Polymorphic {
    int value;
    constexpr Polymorphic(int value) : value(value) {}
    virtual int get() const { return value; }
};
const Polymorphic built_by_compiler[] = {1, 2};
const int* into_array = &built_by_compiler[1].value;

struct Counter {
    mutable int count;
};
const Counter counter{0};

int local(int id) {
    static Noisy once(id);
    static int calls;
    thread_local Noisy for_thread(id + 1);
    return ++calls;
}

int main() {
    std::printf(" main");
    local(10);
    std::atexit([] { std::printf(" atexit"); });
    std::printf(" %d", local(20));
    std::printf(" %d", per_thread_too.id);
    static Noisy last(30);
    const Polymorphic* polymorphic = built_by_compiler;
    std::printf(" %d %d %d %d\n", normalised, polymorphic[1].get(), *into_array, ++counter.count);
}
