#include <cstdio>

int calls = 0;

long factorial(int n) {
    calls++;
    if (n <= 1) return 1;
    return n * factorial(n - 1);
}

int main() {
    long result = factorial(4);
    std::printf("%ld after %d calls\n", result, calls);
}
