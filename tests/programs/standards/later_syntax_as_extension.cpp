// flags: -std=c++14
#include <cstdio>
struct Point { int x, y; };
int main() {
    auto [x, y] = Point{1, 2};  // warning: -std=c++17
    if constexpr (true) std::printf("%d\n", x + y);  // warning: -std=c++17
}
