// Narrowing fails a substitution, an empty pack drops a lambda, and pairs convert only as their members do.
#include <cstdio>
#include <tuple>
#include <variant>
#include <vector>

template <class To, class From>
auto fits(From from) -> decltype(To{from}, true) {
    return true;
}
template <class To>
bool fits(...) {
    return false;
}

template <class... Numbers>
void show_each(Numbers... numbers) {
    (
        [&] {
            int doubled = numbers * 2;
            std::printf("%d ", doubled);
        }(),
        ...);
    ([&](auto factor) { std::printf("%d ", Numbers(factor) * numbers); }(10), ...);
    std::puts("done");
}

int kind(std::pair<int, std::vector<int>>) { return 1; }
int kind(std::pair<int, long>) { return 2; }

static_assert(!std::is_default_constructible_v<std::tuple<int&>> && std::is_default_constructible_v<std::tuple<int>>);

int main() {
    std::variant<float, long> number = 0;
    std::printf("%d %d %zu %d\n", fits<long>(1), fits<char>(1), number.index(), kind(std::make_pair(1, 2)));
    show_each(1, 2);
    show_each();
}
