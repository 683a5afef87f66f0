// An exception that leaves a noexcept function ends the program, even past a handler that does not match.
#include <cstdio>
#include <cstdlib>
#include <exception>

void fail() { throw 1; }

void promises() noexcept {
    try {
        fail();
    } catch (double) {
        std::puts("wrong handler");
    }
}

int main() {
    std::set_terminate([] {
        std::puts("terminated");
        std::exit(0);
    });
    void (*volatile call)() = promises;
    try {
        call();
    } catch (...) {
        std::puts("escaped");
    }
}
