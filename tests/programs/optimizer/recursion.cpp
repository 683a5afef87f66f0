// Recursion that becomes a loop, and recursion that only looks as if it could.
#include <cstdio>

static long factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }
static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
static int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }
static int alternate(int n) { return n == 0 ? 0 : n - alternate(n - 1); }
static int mixed(int n) { return n == 0 ? 1 : n % 2 ? 3 + mixed(n - 1) : 2 * mixed(n - 1); }
static double harmonic(int n) { return n == 0 ? 0 : 1.0 / n + harmonic(n - 1); }

static int doubled(int n) {
    if (n == 0) return 1;
    int rest = doubled(n - 1);
    return rest + rest * 2;
}

struct Link {
    int value;
    const Link* previous;
};

// Each call's local must outlive the calls below it.
static int chain(int n, const Link* previous) {
    if (n == 0) return previous->value * 100 + previous->previous->value * 10 + previous->previous->previous->value;
    Link link{n, previous};
    return chain(n - 1, &link);
}

int main() {
    std::printf("%ld %d %d %d\n", factorial(20), fibonacci(20), gcd(1071, 462), alternate(9));
    std::printf("%d %a %d %d\n", mixed(9), harmonic(50), doubled(5), chain(5, nullptr));
}
