// Random operations on the eight associative containers. The digest includes the order of iteration.
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "tracked.h"

using Entry = std::pair<const int, Tracked<true>>;

int element(int key, const int*) { return key; }
Entry element(int key, const Entry*) { return {key, below(1000)}; }
long number(int key) { return key; }
long number(const Entry& entry) { return entry.first * 1000L + entry.second; }

template <class Table, class Extra>
void exercise(const char* name, Extra extra) {
    Digest digest;
    Table table;
    for (int step = 0; step < 2500; ++step) {
        int key = below(step % 1000 + 5) * 7;
        auto value = element(key, (typename Table::value_type*)nullptr);
        switch (below(14)) {
            case 0:
            case 1:
            case 2: table.insert(value); break;
            case 3: table.emplace(value); break;
            case 4: digest.add(number(*table.insert(table.end(), value))); break;
            case 5: digest.add(table.erase(key)); break;
            case 6:
                if (!table.empty()) table.erase(std::next(table.begin(), below(table.size())));
                break;
            case 7: digest.add(table.count(key) + (table.find(key) == table.end())); break;
            case 8: {
                auto range = table.equal_range(key);
                digest.add(std::distance(range.first, range.second));
                break;
            }
            case 9: table.insert({value, element(key + 1, &value), value}); break;
            case 10: {
                Table copy = table;
                digest.add(copy == table);
                table = std::move(copy);
                break;
            }
            case 11:
                if (auto node = table.extract(key)) table.insert(std::move(node));
                break;
            case 12:
                if (below(60) == 0) table.clear();
                break;
            case 13:
                if (below(60) == 0) Table{value, element(3, &value), element(90, &value)}.swap(table);
                break;
        }
        extra(table, key, digest);
        for (const auto& entry : table) digest.add(number(entry));
    }
    std::printf("%s: %zu elements, %lx\n", name, table.size(), digest.value);
}

int main() {
    auto ordered = [](auto& table, int key, Digest& digest) {
        digest.add(std::distance(table.begin(), table.lower_bound(key)));
        digest.add(std::distance(table.upper_bound(key), table.end()));
        if (!table.empty()) digest.add(number(*table.rbegin()));
        auto hint = std::next(table.begin(), below(table.size() + 1));
        if (below(4) == 0) table.insert(hint, element(key, (typename std::decay_t<decltype(table)>::pointer) nullptr));
    };
    auto hashed = [](auto& table, int key, Digest& digest) {
        if (below(200) == 0) table.reserve(below(500));
        digest.add(table.bucket_count());
        digest.add(table.bucket_size(table.bucket(key)));
    };
    auto by_key = [](auto& table, int key) {
        if (below(5) == 0) table[key + 2] = key;
        if (below(5) == 0) table.try_emplace(key, 4);
        if (below(5) == 0) table.insert_or_assign(key, 5);
    };
    exercise<std::set<int>>("set", ordered);
    exercise<std::multiset<int, std::greater<>>>("multiset", ordered);
    exercise<std::map<int, Tracked<true>>>("map", [&](auto& t, int k, Digest& d) { ordered(t, k, d), by_key(t, k); });
    exercise<std::multimap<int, Tracked<true>>>("multimap", ordered);
    exercise<std::unordered_set<int>>("unordered_set", hashed);
    exercise<std::unordered_multiset<int>>("unordered_multiset", hashed);
    exercise<std::unordered_map<int, Tracked<true>>>("unordered_map",
                                                     [&](auto& t, int k, Digest& d) { hashed(t, k, d), by_key(t, k); });
    exercise<std::unordered_multimap<int, Tracked<true>>>("unordered_multimap", hashed);
    std::printf("alive: %d\n", Tracked<true>::alive);

    std::unordered_map<std::string, double> prices = {{"tea", 2.5}, {"coffee", 3}, {"water", 0}, {"juice", 4}};
    for (const auto& [name, price] : prices) std::printf("%s %g\n", name.c_str(), price);
}
