// flags: --checked
// The program's own `operator new` may hand out parts of a global.
#include <cstdio>
#include <new>

alignas(16) char arena[256];
unsigned long used;

void* operator new(std::size_t size) {
    used += (size + 15) / 16 * 16;
    return arena + sizeof arena - used;
}
void operator delete(void*) noexcept { std::puts("deleted"); }

int main() {
    int* number = new int(7);
    std::printf("%d\n", *number);
    delete number;
}
