// A constexpr template that hands its parameter to a consteval function is consteval itself.
#include <cstdio>

consteval int twice(int n) {
    if consteval { return 2 * n; } else { return -1; }
}
template <class T> constexpr int inner(T n) { return twice(n); }
template <class T> constexpr int outer(T n) { return inner(n) + 1; }

int main() {
    int result = outer(4);
    std::printf("%d\n", result);
}
