// Integer division by zero stops; floating division does not.
// flags: --checked
#include <cstdio>

int main() {
    int zero = 0;
    std::printf("%g\n", 1.0 / zero);
    return 7 % zero;
}
