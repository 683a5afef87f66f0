// flags: -std=c++20
#include <any>
#include <cstdio>
#include <ranges>
#include <source_location>

int main() {
    int numbers[] = {1, 2, 3};
    const std::ranges::subrange all(numbers);
    auto&& [first, last] = all;
    ++first;
    std::printf("%d\n", int(last - first));

    int* pointers[] = {numbers};
    std::ranges::subrange<const int* const*> constant = pointers;
    std::printf("%d\n", *constant.front());

    std::any tag;
    tag = std::in_place_type<int>;
    std::printf("%d\n", tag.has_value());

#line 500 "grammar.y"
    auto place = std::source_location::current();
    std::printf("%s:%u\n", place.file_name(), place.line());
}
