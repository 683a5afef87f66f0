// flags: -std=c++14
// What leaves a function with `throw(...)` is checked against the list, and the unexpected handler may replace it.
#include <cstdio>
#include <exception>

struct Fault {};
struct DiskFault : Fault {};

struct Local {
    ~Local() { std::puts("~Local"); }
};

void read(bool behaves) throw(Fault, int*) {
    Local local;
    if (behaves) throw DiskFault();
    throw 1.5;
}

void translate() throw(std::bad_exception) try {
    throw 1;
} catch (int) {
    throw "from the handler";
}

void replace_with_fault() {
    std::puts("unexpected");
    throw Fault();
}

int main() {
    std::set_unexpected(replace_with_fault);
    for (int behaves = 1; behaves >= 0; --behaves) {
        try {
            read(behaves);
        } catch (const DiskFault&) {
            std::puts("DiskFault");
        } catch (const Fault&) {
            std::puts("Fault");
        }
    }
    try {
        translate();
    } catch (const std::exception& error) {
        std::puts(error.what());
    }
}
