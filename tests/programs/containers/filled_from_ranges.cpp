// flags: -std=c++23
// Every container takes the elements of a range, and raw storage does too.
#include <deque>
#include <forward_list>
#include <list>
#include <memory>
#include <print>
#include <queue>
#include <ranges>
#include <set>
#include <stack>
#include <string>
#include <unordered_set>
#include <valarray>
#include <vector>

template <class Sequence>
void fill_both_ends(auto numbers) {
    Sequence sequence(std::from_range, numbers);
    sequence.prepend_range(numbers | std::views::reverse);
    std::println("{}", sequence);
}

int main() {
    auto numbers = std::views::iota(1, 4);
    std::vector vector(std::from_range, numbers);
    vector.insert_range(vector.begin() + 1, numbers);
    std::println("{}", vector);
    fill_both_ends<std::deque<int>>(numbers);
    fill_both_ends<std::list<int>>(numbers);
    fill_both_ends<std::forward_list<int>>(numbers);

    std::set<int, std::greater<>> set(std::from_range, vector);
    std::unordered_set<int> table(std::from_range, vector);
    std::stack<int> stack(std::from_range, numbers);
    std::priority_queue<int> heap;
    heap.push_range(numbers);
    std::println("{} {} {} {}", set, table.size(), stack.top(), heap.top());

    std::string text(std::from_range, std::views::iota('a', 'd'));
    text.append_range(std::string(text) | std::views::reverse);
    std::println("{}", text);

    std::allocator<std::string> source;
    std::ranges::subrange storage(std::counted_iterator(source.allocate(2), 2), std::default_sentinel);
    std::ranges::uninitialized_copy(std::views::repeat(text), storage);
    std::println("{}", storage);
    std::ranges::destroy(storage);
    source.deallocate(storage.begin().base(), 2);

    std::valarray<int> grid(0, 9);
    grid[std::gslice(1, {2, 2}, {3, 1})] = 1;
    std::println("{} {}", std::span(&grid[0], 9), std::lerp(2, 4, 0.25));
}
