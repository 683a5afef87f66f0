// flags: --checked
// Stores the first triangular numbers in a block from malloc.
#include <cstdio>
#include <cstdlib>

volatile int wanted = 16;

int main() {
    int count = wanted;
    int* numbers = static_cast<int*>(std::malloc(count));
    if (numbers == nullptr) {
        return 1;
    }
    for (int i = 0; i < count; ++i) {
        numbers[i] = i * (i + 1) / 2;
    }
    for (int i = 0; i < count; ++i) {
        std::printf("%d\n", numbers[i]);
    }
    std::free(numbers);
    return 0;
}
