// What lowering must tell the optimiser, or work out itself, for these to print what g++'s builds do.
#include <csignal>
#include <cstdio>
#include <cstring>
#include <typeinfo>
#include <unistd.h>

struct Status { volatile int is_done; int code; };
Status status;

// A copy of a class with a volatile member reads it each time.
int wait_for_signal() {
    std::signal(SIGALRM, [](int) { status.is_done = 1; });
    alarm(1);
    for (;;) {
        Status copy = status;
        if (copy.is_done) return copy.code;
    }
}

// A pointer that is cast from void* may lead to any type.
__attribute__((noinline)) float punned(float* value, void* same) {
    *value = 1;
    *static_cast<unsigned*>(same) = 0;
    return *value;
}

// A bit-field shares its word with ordinary members, and leaves them as they are.
struct Mixed { char before; int low : 5, high : 9; char after; };

struct Shape { virtual ~Shape() {} };

const char* name_of(bool first, Shape* one, Shape* other) try {
    return typeid(first ? *one : *other).name();
} catch (const std::bad_typeid&) {
    return "bad_typeid";
}

int main() {
    float value;
    std::printf("%d %g\n", wait_for_signal(), punned(&value, &value));

    Mixed mixed{'a', 1, 2, 'z'};
    mixed.low = -3;
    mixed.high += 200;
    std::printf("%c %d %d %c\n", mixed.before, mixed.low, mixed.high, mixed.after);

    Shape shape;
    std::printf("%s %s\n", name_of(true, &shape, nullptr), name_of(false, &shape, nullptr));

    float quiet = __builtin_nanf(""), signalling = __builtin_nansf("");
    unsigned bits[2];
    std::memcpy(&bits[0], &quiet, 4);
    std::memcpy(&bits[1], &signalling, 4);
    std::printf("%x %x %d %d\n", bits[0], bits[1], (int)1e10, (short)-1e10);
}
