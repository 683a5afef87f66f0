// Loops, switches and recursion give the same results at compile time as at run time.
#include <cstdio>

constexpr int collatz(long n) {
    int steps = 0;
    while (n != 1) {
        n = n % 2 ? 3 * n + 1 : n / 2;
        ++steps;
    }
    return steps;
}

constexpr int skipping(int limit) {
    int sum = 0;
    for (int i = 0;; i++) {
        if (i % 3 == 0) continue;
        if (i > limit) break;
        int j = 0;
        do sum += i; while (++j < 2);
    }
    return sum;
}

constexpr int falls_through(int n) {
    int score = 0;
    switch (n) {
    case 1: score += 1;
    case 2: score += 10; break;
    default: score = -1;
    case 3: { score += 100; }
    }
    return score;
}

// The cases stand inside the loop.
constexpr int unrolled(int count) {
    int turns = (count + 2) / 3, done = 0;
    switch (count % 3) {
    case 0: do { ++done;
    case 2:      ++done;
    case 1:      ++done;
            } while (--turns > 0);
    }
    return done;
}

constexpr int countdown(int n) {
    int sum = 0;
    while (int left = n--) sum += left;
    return sum;
}

constexpr long fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
constexpr int swapped(int a, int b, int depth) { return depth == 0 ? a - b : swapped(b, a, depth - 1); }
constexpr int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }

static_assert(collatz(27) == 111);
static_assert(skipping(10) == 74);
static_assert(falls_through(1) == 11 && falls_through(2) == 10 && falls_through(3) == 100 && falls_through(9) == 99);
static_assert(unrolled(7) == 7 && unrolled(8) == 8 && unrolled(9) == 9);
static_assert(countdown(4) == 10);
static_assert(fibonacci(26) == 121393);
static_assert(swapped(5, 3, 3) == -2);
static_assert(depth(500) == 500);

int main() {
    volatile int n = 27;
    std::printf("%d %d %d %d\n", collatz(n), skipping(n), falls_through(n), unrolled(n));
}
