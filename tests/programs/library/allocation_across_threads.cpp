// Blocks from new may be deleted by another thread or given to free, and no two live blocks ever overlap.
#include <cstdio>
#include <cstdlib>
#include <cstring>

extern "C" int pthread_create(unsigned long* thread, const void* attributes, void* (*work)(void*), void* argument);
extern "C" int pthread_join(unsigned long thread, void** result);

constexpr int thread_count = 4, slot_count = 500;

struct Shelf {
    unsigned state;
    int damaged = 0;
    struct {
        unsigned char* bytes;
        unsigned size;
    } slots[slot_count] = {};
};

void* churn(void* argument) {
    Shelf& shelf = *static_cast<Shelf*>(argument);
    for (int step = 0; step < 20000; ++step) {
        shelf.state = shelf.state * 1664525 + 1013904223;
        unsigned index = (shelf.state >> 8) % slot_count;
        auto& [bytes, size] = shelf.slots[index];
        for (unsigned i = 0; i < size; ++i) shelf.damaged += bytes[i] != index % 256;
        step % 16 ? delete[] bytes : std::free(bytes);
        size = (shelf.state >> 20) % 600;
        bytes = new unsigned char[size];
        std::memset(bytes, index, size);
    }
    return nullptr;
}

int main() {
    static Shelf shelves[thread_count] = {{1}, {2}, {3}, {4}};
    // Each round's threads inherit the blocks of the round before.
    for (int round = 0; round < 3; ++round) {
        unsigned long threads[thread_count];
        for (int i = 0; i < thread_count; ++i) pthread_create(&threads[i], nullptr, churn, &shelves[i]);
        for (unsigned long thread : threads) pthread_join(thread, nullptr);
    }
    for (Shelf& shelf : shelves) std::printf("%d damaged\n", shelf.damaged);
}
