// A guess at a virtual call's target must not hide a vptr or a slot that the program has changed.
#include <cstdint>
#include <cstdio>
#include <cstring>

extern "C" int mprotect(void* address, std::size_t length, int protection);

struct Counter {
    virtual int step() { return 1; }
};

static int ten(Counter*) { return 10; }
static int hundred(Counter*) { return 100; }

static int run(Counter* counter) {
    int total = 0;
    for (int round = 0; round < 5; ++round) total += counter->step();
    return total;
}

int main() {
    Counter first, second;
    std::printf("%d\n", run(&first));

    static void* substitute[] = {reinterpret_cast<void*>(ten)};
    *reinterpret_cast<void***>(&first) = substitute;
    std::printf("%d %d\n", run(&first), run(&second));

    void** slots;
    std::memcpy(&slots, static_cast<void*>(&second), sizeof slots);
    const int readable_and_writable = 3;
    mprotect(reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(slots) & -4096), 4096, readable_and_writable);
    slots[0] = reinterpret_cast<void*>(hundred);
    Counter third;
    std::printf("%d %d %d\n", run(&first), run(&second), run(&third));
}
