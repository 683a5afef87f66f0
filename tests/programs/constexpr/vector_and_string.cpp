// flags: -std=c++23
// Vectors, strings and unique_ptr work in constant expressions as they do at run time.
#include <algorithm>
#include <cstdio>
#include <memory>
#include <numeric>
#include <ranges>
#include <string>
#include <vector>

constexpr int count_primes(int limit) {
    std::vector<bool> is_composite(limit);
    std::vector<int> primes;
    for (int n = 2; n < limit; ++n) {
        if (is_composite[n]) continue;
        primes.push_back(n);
        for (int multiple = n * n; multiple < limit; multiple += n) is_composite[multiple] = true;
    }
    return primes.size();
}

constexpr int edit_numbers() {
    std::vector<int> numbers{5, 3, 8};
    numbers.insert(numbers.begin() + 1, 3, 7);
    numbers.append_range(std::views::iota(0, 4));
    numbers.resize(12);
    std::ranges::sort(numbers);
    std::erase(numbers, 0);
    std::vector<std::vector<int>> table(2, numbers);
    table.emplace_back(std::move(numbers));
    table.shrink_to_fit();
    return std::accumulate(table[2].begin(), table[2].end(), 0) + (table[0] == table[1]);
}

constexpr bool edit_text() {
    std::string text = "short";
    text += " and then too long to stay inside";
    text.replace(0, 5, text, 6, 3);
    text.insert(0, 2, '>');
    std::string other = text.substr(2, 7) + '!';
    other.swap(text);
    other.erase(9);
    other.shrink_to_fit();
    std::vector<std::string> words{text, other};
    words.insert(words.begin(), std::string(20, 'x'));
    return words[1] == "and and!" && words[2] == ">>and and" && words[0].find('y') == std::string::npos;
}

constexpr int own() {
    auto first = std::make_unique<int>(4);
    auto second = std::move(first);
    return first == nullptr ? *second : 0;
}

static_assert(count_primes(100) == 25 && edit_numbers() == 44 && edit_text() && own() == 4);

std::string greeting = "hello";
std::vector<int> large(1000000, 1);

int main() {
    greeting += ", and more than fits";
    std::printf("%d %d %d %d\n", count_primes(100), edit_numbers(), edit_text(), own());
    std::printf("%s %zu\n", greeting.c_str(), large.size());
}
