// flags: -std=c++23
// A lambda's return type sees an outer local as its body does.
#include <type_traits>

int main() {
    int count = 1;
    auto copying = [=]() -> decltype((count)) { return count; };
    auto changing = [=]() mutable -> decltype((count)) { return count; };
    auto referring = [&]() -> decltype((count)) { return count; };
    auto own = [=](int& step) -> decltype((step)) { return step; };
    auto generic = [count](auto) -> decltype((count)) { return count; };
    auto declared = [=]() -> decltype(count) { return count; };
    static_assert(std::is_same_v<decltype(copying()), const int&>);
    static_assert(std::is_same_v<decltype(changing()), int&>);
    static_assert(std::is_same_v<decltype(referring()), int&>);
    static_assert(std::is_same_v<decltype(own(count)), int&>);
    static_assert(std::is_same_v<decltype(generic(0)), const int&>);
    static_assert(std::is_same_v<decltype(declared()), int>);
    return copying() - 1;
}
