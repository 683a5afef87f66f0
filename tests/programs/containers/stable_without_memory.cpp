// The stable algorithms give the same results when no buffer can be had.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <list>
#include <vector>

bool is_full = false;
void* operator new(std::size_t size) {
    if (void* block = is_full ? nullptr : std::malloc(size)) return block;
    throw std::bad_alloc();
}
void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t) noexcept { std::free(block); }

template <class Container, class Change>
bool agrees(const Container& start, Change change) {
    Container with = start, without = start;
    change(with);
    is_full = true;
    change(without);
    is_full = false;
    return with == without;
}

int main() {
    auto by_tens = [](int a, int b) { return a / 10 < b / 10; };
    int agreements = 0;
    for (int size = 0; size < 150; ++size) {
        std::vector<int> numbers;
        for (int i = 0; i < size; ++i) numbers.push_back((i * 7919 + size * 31) % 97);
        agreements += agrees(numbers, [&](auto& all) { std::stable_sort(all.begin(), all.end(), by_tens); });
        agreements += agrees(numbers, [](auto& all) {
            std::stable_partition(all.begin(), all.end(), [](int number) { return number % 3 == 0; });
        });
        std::stable_sort(numbers.begin(), numbers.begin() + size / 3, by_tens);
        std::stable_sort(numbers.begin() + size / 3, numbers.end(), by_tens);
        agreements += agrees(std::list<int>(numbers.begin(), numbers.end()), [&](auto& all) {
            std::inplace_merge(all.begin(), std::next(all.begin(), size / 3), all.end(), by_tens);
        });
    }
    std::cout << agreements << '\n';
}
