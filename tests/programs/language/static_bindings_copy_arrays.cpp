#include <cstdio>

int pair[2] = {1, 2};
auto [first, second] = pair;

int next_sum() {
    static auto [left, right] = pair;
    return ++left + right;
}

int main() {
    pair[0] = 5;
    auto [copy, other](pair);
    copy += other;
    next_sum();
    std::printf("%d %d %d %d %d\n", first, second, next_sum(), copy, pair[0]);
}
