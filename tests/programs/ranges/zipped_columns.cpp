// The algorithms move and exchange a zip view's elements through its iterators, and never copy them.
// flags: -std=c++23
#include <algorithm>
#include <map>
#include <memory>
#include <print>
#include <random>
#include <ranges>
#include <sstream>
#include <string>
#include <vector>

namespace ranges = std::ranges;

int main() {
    std::vector<int> keys;
    std::vector<std::unique_ptr<int>> owners;
    for (int index = 0; index < 40; ++index) {
        keys.push_back(index * 17 % 40);
        owners.push_back(std::make_unique<int>(keys.back()));
    }
    auto rows = std::views::zip(keys, owners);
    auto key = [](const auto& row) { return std::get<0>(row); };
    auto show = [&](const char* step) {
        bool are_together = ranges::all_of(rows, [](auto row) { return std::get<0>(row) == *std::get<1>(row); });
        std::println("{}: {} {}", step, keys | std::views::take(5), are_together);
    };

    ranges::sort(rows, {}, key);
    show("sort");
    ranges::rotate(rows, rows.begin() + 7);
    show("rotate");
    ranges::inplace_merge(rows, rows.begin() + 33, {}, key);
    show("inplace_merge");
    ranges::stable_partition(rows, [](int value) { return value % 3 == 1; }, key);
    show("stable_partition");
    ranges::shuffle(rows, std::mt19937());
    ranges::stable_sort(rows, ranges::greater(), key);
    show("stable_sort");
    ranges::partial_sort(rows, rows.begin() + 5, {}, key);
    show("partial_sort");

    std::vector<std::string> names = {"tin", "lead", "iron"};
    auto numbers = std::views::zip(names, std::vector{50, 82, 26}) | ranges::to<std::map>();
    static_assert(std::same_as<decltype(numbers), std::map<std::string, int>>);
    std::println("{} {}", numbers, std::views::enumerate(names) | ranges::to<std::map<long, std::string>>());

    int comparisons = 0;
    auto [least, greatest] = ranges::minmax({4, 9, 1, 7, 3}, [&](int a, int b) { return ++comparisons, a < b; });
    std::println("{} {} {}", least, greatest, comparisons <= 7);

    std::istringstream readings("5 6 7");
    int sampled[3];
    ranges::sample(std::views::istream<int>(readings), sampled, 3, std::mt19937());
    std::println("{}", sampled);
}
