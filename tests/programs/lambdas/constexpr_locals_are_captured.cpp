// A constexpr local whose address is used is captured, and stays a constant inside the lambda.
#include <cstdio>

struct Pair {
    int values[2];
};

int main() {
    constexpr int count = 3;
    constexpr Pair pair{{1, 2}};
    auto reference = [&]() -> const int& { return count; };
    auto address = [&] { return &count; };
    auto constant = [&] {
        constexpr int second = pair.values[1];
        int cells[count + second];
        return sizeof cells;
    };
    std::printf("%d %d %zu\n", &reference() == &count, address() == &count, constant());
}
