#include <array>
#include <iostream>
#include <map>
#include <memory>
#include <tuple>
#include <utility>

constexpr std::array<int, 5> squares() {
    std::array<int, 5> table{};
    for (std::size_t i = 0; i < table.size(); ++i) table[i] = i * i;
    return table;
}
static_assert(squares()[4] == 16 && std::get<1>(std::make_tuple(1, 'a')) == 'a' && std::pair(1, 2) < std::pair(1, 3));
static_assert(std::is_same_v<std::tuple_element_t<1, const std::tuple<int, char>>, const char>);

std::tuple<int, std::string, double> record() { return {1, "one", 1.5}; }

int main() {
    auto [number, word, fraction] = record();
    std::tie(number, std::ignore, fraction) = std::make_tuple(2, "two", 2.5);
    std::cout << number << word << fraction << std::get<std::string>(record()) << '\n';
    int a = 1, b = 2;
    std::tie(a, b) = std::make_pair(b, a + b);
    std::cout << a << b << (std::tie(a, b) < std::tuple(2, 4L)) << (record() == record())
              << (std::tuple<>() >= std::tuple<>()) << '\n';
    auto joined = std::tuple_cat(record(), std::pair('p', 7), std::array{8, 9}, std::tie(a));
    std::get<7>(joined) = 6;
    std::apply([](const auto&... parts) { ((std::cout << parts << ' '), ...); }, joined);
    std::cout << a << std::tuple_size_v<decltype(joined)> << std::make_from_tuple<std::string>(std::tuple(3, 'x'))
              << '\n';
    std::tuple<std::unique_ptr<int>> owner(std::make_unique<int>(4)), other;
    swap(owner, other);
    std::tuple<std::tuple<int>> nested(std::tuple<int>(5)), copy = nested;
    std::tuple<long, std::string> converted = std::make_tuple(std::ref(b), "text");
    std::cout << *std::get<0>(other) << std::get<0>(std::get<0>(copy)) << std::get<1>(converted) << '\n';

    std::map<std::string, std::pair<int, int>> spans;
    spans.emplace(std::piecewise_construct, std::forward_as_tuple(2, 'k'), std::forward_as_tuple(3, 4));
    spans["z"] = {5, 6};
    for (const auto& [key, span] : spans) std::cout << key << span.first << std::get<1>(span);
    std::pair<int*, std::string> empty(NULL, {});
    std::cout << std::exchange(a, 0) << a << std::as_const(empty).second << '\n';

    std::array<std::array<int, 2>, 2> grid = {{{1, 2}, {3, 4}}};
    std::array<int, 2> row;
    row.fill(7);
    row.swap(grid.back());
    auto [left, right] = row;
    std::array<int, 0> nothing;
    std::cout << left << right << *grid[1].rbegin() << (grid[0] < row) << nothing.empty()
              << (nothing.begin() == nothing.end()) << '\n';
    try {
        row.at(2);
    } catch (const std::out_of_range& error) {
        std::cout << error.what() << '\n';
    }
}
