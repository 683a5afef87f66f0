// flags: -std=c++23
// A span of changeable elements has iterators that only read them.
#include <cstdio>
#include <span>
#include <type_traits>

int main() {
    int numbers[] = {1, 2, 3};
    std::span view(numbers);
    static_assert(std::is_same_v<decltype(*view.cbegin()), const int&>);
    for (auto next = view.cbegin(); next != view.cend(); ++next) std::printf("%d ", *next);
    for (auto next = view.crbegin(); next != view.crend(); ++next) std::printf("%d ", *next);
    std::printf("%td\n", view.cend() - view.begin());
}
