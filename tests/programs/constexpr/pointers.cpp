// Pointers and references into arrays, strings and temporaries.
#include <cstdio>
#include <initializer_list>

constexpr int length(const char *text) {
    const char *end = text;
    while (*end) ++end;
    return end - text;
}
static_assert(length("virtual") == 7 && "abc"[1] == 'b');

constexpr void exchange(int &a, int &b) {
    int old = a;
    a = b;
    b = old;
}
constexpr int median() {
    int values[] = {9, 2, 7, 4, 5};
    for (int *last = values + 5; last != values; --last)
        for (int *p = values; p + 1 < last; ++p)
            if (p[0] > p[1]) exchange(p[0], p[1]);
    return values[2];
}
static_assert(median() == 5);

constexpr int grid[2][3] = {{1, 2, 3}, {4}};
static_assert(grid[1][0] == 4 && grid[1][2] == 0 && (*(grid + 1))[0] == 4 && &grid[0][2] < &grid[1][0]);

constexpr int lone = 3;
static_assert((&lone + 1) - &lone == 1 && *(&lone + 1 - 1) == 3 && &lone != &grid[0][0]);

constexpr char padded[8] = "hi";
static_assert(padded[1] == 'i' && padded[7] == 0);

constexpr const int &kept = 6 * 7;
constexpr std::initializer_list<int> primes = {2, 3, 5, 7};
constexpr int total(std::initializer_list<int> list) {
    int sum = 0;
    for (int n : list) sum += n;
    return sum;
}
static_assert(kept == 42 && total(primes) == 17 && total({1, 2}) == 3);

constexpr int apply(int (*function)(const char *)) { return function("four"); }
static_assert(apply(length) == 4);

int main() {
    constexpr int local[] = {10, 20};
    static_assert(local[1] == 20);
    std::printf("%d %d %s\n", kept, primes.begin()[3], padded);
}
