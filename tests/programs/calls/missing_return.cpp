// Reaching the end of a function that must return a value stops the program.
#include <cstdio>

int sign(int value) {
    if (value > 0) return 1;
    if (value < 0) return -1;
}  // warning

int main() {
    std::printf("%d\n", sign(-5));
    std::printf("%d\n", sign(0));
}
