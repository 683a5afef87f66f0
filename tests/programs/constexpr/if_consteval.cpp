// flags: -std=c++23
// `if consteval` tells a constant evaluation from a run, and its first branch may call consteval functions.
#include <cstdio>

consteval int doubled(int n) { return 2 * n; }

constexpr int choose(int n) {
    if consteval {
        return doubled(n);
    } else {
        return -n;
    }
}

constexpr int traced(int n) {
    if !consteval { std::puts("at run time"); }
    return n;
}

int main(int count, char**) {
    constexpr int folded = choose(traced(4));
    int computed = choose(traced(count));
    std::printf("%d %d\n", folded, computed);
}
