// flags: -std=c++23
// The flat containers sort what they are given, and keep or drop equal keys.
#include <deque>
#include <flat_map>
#include <flat_set>
#include <print>
#include <ranges>
#include <stdexcept>
#include <string>

int main() {
    std::flat_set<int> unique{5, 1, 3, 1, 5};
    std::println("{} {}", unique.insert(3).second, *unique.insert(4).first);
    unique.insert_range(std::views::iota(7, 10));
    size_t erased = std::erase_if(unique, [](int n) { return n % 4 == 0; });
    std::println("{} {}", erased, unique);

    std::flat_multiset<int, std::greater<>, std::deque<int>> repeated{2, 9, 2};
    repeated.insert(9);
    std::println("{} {}", repeated, repeated.count(9L));

    std::flat_map<std::string, int, std::less<>> ages{{"eve", 30}, {"adam", 31}, {"eve", 99}};
    ages["cain"] = 3;
    ages.insert_or_assign("adam", 32);
    for (auto [name, age] : ages) ++age;
    ages.erase(ages.find("cain"));
    std::println("{} {} {}", ages.keys(), ages.values(), ages.rbegin()->first);
    try {
        ages.at("abel");
    } catch (const std::out_of_range&) {
        std::println("no abel");
    }

    std::flat_multimap rolls(std::vector{2, 1, 2}, std::vector{'a', 'b', 'c'});
    rolls.emplace(1, 'd');
    std::println("{} {}", rolls.values(), rolls.erase(0));
    auto fewer = rolls;
    fewer.erase(2);
    std::println("{} {}", fewer == rolls, fewer < rolls);
}
