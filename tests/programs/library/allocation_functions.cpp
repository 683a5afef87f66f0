// A replaced operator new and delete see every allocation, through each form that forwards to them.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <string>

bool refuses;

void* operator new(std::size_t size) {
    if (refuses) throw std::bad_alloc();
    std::printf("new %zu\n", size);
    return std::malloc(size);
}

void operator delete(void* block) noexcept {
    std::puts("delete");
    std::free(block);
}

struct alignas(64) Wide {
    char bytes[64];
};

int main() {
    delete new long;
    delete[] new int[5];
    delete new (std::nothrow) char;
    std::string("short").append(" and then much longer");

    refuses = true;
    std::printf("nothrow gives null: %d\n", new (std::nothrow) int[2] == nullptr);

    Wide* wide = new Wide;
    std::printf("aligned: %d\n", reinterpret_cast<std::uintptr_t>(wide) % 64 == 0);
    delete wide;
}
