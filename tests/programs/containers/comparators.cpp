// Ordered containers take any kind of comparison: constant, a reference, a pointer, or one without `const`.
#include <cstdio>
#include <map>
#include <queue>
#include <set>

struct Descending {
    bool operator()(int a, int b) const { return a > b; }
};
struct Counting {
    int calls = 0;
    bool operator()(int a, int b) { return ++calls, a < b; }
};
bool by_last_digit(int a, int b) { return a % 10 < b % 10; }

int main() {
    const auto descending = [](int a, int b) { return a > b; };
    const std::set<int, decltype(descending)> constant({1, 3, 2}, descending);
    std::priority_queue<int, std::vector<int>, const Descending> smallest;
    for (int n : constant) smallest.push(n);

    Counting counter;
    std::set<int, Counting&> counted(counter);
    counted.insert(1);
    counted.insert(2);

    std::map<int, char, decltype(&by_last_digit)> digits({{19, 'a'}, {21, 'b'}, {9, 'c'}}, by_last_digit);
    std::printf("%d %zu %d ", *constant.begin(), constant.count(2), smallest.top());
    std::printf("%d %zu %c\n", counter.calls > 0, digits.size(), digits.begin()->second);
}
