// The parts of C++20's library that need no new language.
#include <bit>
#include <forward_list>
#include <iostream>
#include <list>
#include <map>
#include <span>
#include <unordered_set>
#include <vector>

int total(std::span<const int> numbers) { return numbers.empty() ? 0 : numbers.front() + total(numbers.subspan(1)); }

int main() {
    std::vector<int> v = {1, 2, 3, 2, 5};
    std::list<int> l(v.begin(), v.end());
    std::forward_list<int> f(v.begin(), v.end());
    std::map<int, char> m = {{1, 'a'}, {2, 'b'}};
    std::unordered_set<int> u(v.begin(), v.end());
    auto odd = [](int n) { return n % 2; };
    std::cout << std::erase(v, 2) << std::erase_if(l, odd) << std::erase(f, 5) << std::erase_if(u, odd)
              << std::erase_if(m, [](auto& entry) { return entry.second == 'a'; }) << m.contains(2) << u.contains(1)
              << std::ssize(v) << '\n';

    int raw[] = {10, 20, 30};
    std::span view(raw);
    view.back() = 40;
    std::cout << total(v) << ' ' << total(raw) << ' ' << total(view.first<2>()) << ' '
              << total({v.begin() + 1, v.end()}) << ' ' << view.extent << total(std::to_array({1, 2})) << '\n';
    std::cout << std::popcount(0xf1u) << std::bit_ceil(33u) << std::countl_zero((unsigned char)3)
              << std::countr_one(7ul) << ' ' << std::rotr(1u, 1) << ' ' << std::bit_cast<unsigned>(1.0f) << '\n';
}
