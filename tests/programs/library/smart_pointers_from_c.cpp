// flags: -std=c++23
// A C function fills a smart pointer through its address.
#include <cstdio>
#include <cstdlib>
#include <memory>

struct Free {
    void operator()(int* number) const {
        std::printf("free %d\n", *number);
        std::free(number);
    }
};

void make(int** result, int value) { *(*result = static_cast<int*>(std::malloc(sizeof value))) = value; }
void make_untyped(void** result) { make(reinterpret_cast<int**>(result), 3); }
void double_up(int** number) {
    int* old = *number;
    make(number, 2 * *old);
    std::free(old);
}

int main() {
    std::unique_ptr<int, Free> owner;
    make(std::out_ptr(owner), 1);
    make(std::out_ptr(owner), 2);
    make_untyped(std::out_ptr(owner));
    double_up(std::inout_ptr(owner));
    std::shared_ptr<int> shared;
    make(std::out_ptr(shared, Free()), 7);
    std::printf("%d %d\n", *owner, *shared);
}
