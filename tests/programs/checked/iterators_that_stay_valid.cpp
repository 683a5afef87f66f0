// flags: --checked
// What the standard lets an iterator survive, and storage that changes hands. None of it is a fault.
#include <algorithm>
#include <cstdio>
#include <deque>
#include <list>
#include <memory_resource>
#include <string>
#include <unordered_map>
#include <vector>

void rows_that_move() {
    std::vector<std::vector<int>> rows(1);
    rows[0].reserve(4);
    rows[0].push_back(1);
    auto first = rows[0].begin();
    rows.resize(100);
    rows[0].push_back(2);
    std::printf("%d\n", first[1]);
}

void deque_shrinks_at_both_ends() {
    std::deque<int> numbers(200, 5), other;
    auto middle = numbers.begin() + 100;
    while (numbers.size() > 2) {
        numbers.pop_front();
        numbers.erase(numbers.end() - 1);
    }
    numbers.swap(other);
    std::printf("%d %d\n", *middle, int(other.end() - middle));
}

void list_is_moved() {
    std::list<std::string> words = {"one", "two"};
    auto word = words.begin();
    std::list<std::string> taken = std::move(words);
    std::printf("%s\n", (++word)->c_str());
}

void table_is_emptied_in_a_loop() {
    std::unordered_map<int, int> squares;
    for (int number = 0; number < 50; ++number) squares[number] = number * number;
    for (auto entry = squares.begin(); entry != squares.end();) {
        if (entry->second > 10) squares.erase(entry++);
        else ++entry;
    }
    std::printf("%zu\n", squares.size());
}

// The end of the first is the beginning of the second.
void neighbours_in_an_arena() {
    std::pmr::monotonic_buffer_resource arena(1024);
    std::pmr::vector<int> first({1, 2, 3, 4}, &arena), second(&arena);
    second.reserve(4);
    for (int number : first) second.push_back(number);
    auto start = second.begin();
    first.pop_back();
    std::printf("%d\n", *start);
}

int main() {
    rows_that_move();
    deque_shrinks_at_both_ends();
    list_is_moved();
    table_is_emptied_in_a_loop();
    neighbours_in_an_arena();
}
