// When a constructor throws, the `operator delete` with the extra parameters of the `operator new` frees the memory.
#include <cstddef>
#include <cstdio>

char arena[64];

struct Fails {
    Fails() { throw 1; }
};

struct Defaulted : Fails {
    static void* operator new(std::size_t, int = 5) { return arena; }
    static void operator delete(void*, int tag) { std::printf("tag %d", tag); }
    static void operator delete(void*) { std::printf("usual"); }
};

struct Generic : Fails {
    template <class Pool> static void* operator new(std::size_t, Pool&) { return arena; }
    template <class Pool> static void operator delete(void*, Pool& pool) { std::printf("pool %d", pool); }
};

struct Unmatched : Fails {
    static void* operator new(std::size_t, int, char = 'x') { return arena; }
    static void operator delete(void*, int) { std::printf("too short"); }
};

template <class Attempt>
void run(Attempt attempt) {
    try {
        attempt();
    } catch (int) {
        std::puts(";");
    }
}

int main() {
    int pool = 3;
    run([] { new Defaulted; });
    run([] { new (1) Defaulted; });
    run([&] { new (pool) Generic; });
    run([] { new (1) Unmatched; });
}
