#include <cstdio>

struct Announce {
    const char* name;
    Announce(const char* name) : name(name) { std::puts(name); }
    ~Announce() { std::printf("~%s\n", name); }
};
