#include <cstdio>

int main() {
    constexpr int sides = 4;
    constexpr auto perimeter = [&](int length) { return sides * length; };
    static_assert(perimeter(2) == 8);

    int before = 1, after = 2;
    auto mixed = [&] { return before * 100 + sides * 10 + after; };
    auto address = [&] { return [&] { return &sides; }(); };
    std::printf("%d %d %d\n", mixed(), address() == &sides, int(sizeof mixed / sizeof(int*)));
}
