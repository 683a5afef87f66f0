#include <algorithm>
#include <bitset>
#include <iostream>
#include <iterator>
#include <list>
#include <map>
#include <queue>
#include <set>
#include <sstream>
#include <stack>

template <class Range>
void show(const Range& range) {
    std::copy(std::begin(range), std::end(range), std::ostream_iterator<typename Range::value_type>(std::cout, " "));
    std::cout << '\n';
}

template <class Action>
void attempt(Action action) {
    try {
        action();
    } catch (const std::exception& error) {
        std::cout << error.what() << '\n';
    }
}

template <class T>
struct Counting {
    using value_type = T;
    int* blocks;
    Counting(int* counter) : blocks(counter) {}
    template <class U> Counting(const Counting<U>& other) : blocks(other.blocks) {}
    T* allocate(std::size_t count) { return ++*blocks, std::allocator<T>().allocate(count); }
    void deallocate(T* storage, std::size_t count) { --*blocks, std::allocator<T>().deallocate(storage, count); }
};

// Containers of a type that is still incomplete.
struct Folder {
    std::vector<Folder> children;
    std::map<std::string, Folder> by_name;
    std::list<Folder> recent;
};

// A program's own comparison of vectors wins over the library's.
bool operator<(const std::vector<char>& a, const std::vector<char>& b) { return a.size() < b.size(); }

int main() {
    std::istringstream input("5 3 8 x rest");
    std::vector<int> v{std::istream_iterator<int>(input), {}};
    input.clear();
    std::cout << std::string(std::istreambuf_iterator<char>(input), {}) << '\n';
    sort(v.rbegin(), v.rend());
    std::deque<int> d;
    copy(v.begin(), v.end(), front_inserter(d));
    copy(v.cbegin(), --v.cend(), inserter(d, d.begin() + 1));
    show(d);
    std::vector<std::string> words = {"moved", "away"};
    std::set taken(make_move_iterator(words.begin()), make_move_iterator(words.end()));
    show(taken);
    std::vector<int>::const_iterator first = v.begin();
    std::cout << (first == v.begin()) << v.end() - first << *(1 + first) << v.rbegin()[1] << (v.crend() == v.rend())
              << std::size(v) << '\n';

    std::stack<int> stack(d);
    std::queue<int, std::list<int>> queue;
    std::priority_queue<std::pair<int, char>, std::vector<std::pair<int, char>>, std::greater<>> smallest;
    for (; !stack.empty(); stack.pop()) queue.push(stack.top()), smallest.emplace(stack.top(), 'a' + stack.size());
    std::cout << queue.front() << queue.back() << smallest.top().second << (stack == std::stack<int>()) << '\n';

    auto longer = [](const std::string& a, const std::string& b) { return a.size() > b.size(); };
    std::set<std::string, decltype(longer)> by_length({"a", "ccc", "bb", "dd"}, longer);
    std::set<std::string, std::less<>> transparent = {"a", "z"};
    transparent.merge(by_length);
    show(transparent);
    std::cout << transparent.count("bb") << by_length.size() << (std::vector<char>{'z'} < std::vector<char>{'a', 'a'})
              << '\n';
    Folder root;
    root.by_name["a"].children.resize(2);
    root.recent.push_back(root);

    int blocks = 0;
    {
        std::vector<int, Counting<int>> counted(3, 1, &blocks);
        std::list<int, Counting<int>> nodes(counted.begin(), counted.end(), &blocks);
        counted.push_back(2);
        std::cout << blocks;
    }
    std::cout << blocks << '\n';

    std::vector<bool> flags = {true, false, true, false};
    std::sort(flags.begin(), flags.end());
    swap(flags[0], flags[3]);
    show(flags);
    std::bitset<70> bits(0b1011);
    bits = (bits << 65 | bits) ^ std::bitset<70>("110");
    bits[4] = bits[0];
    std::cout << bits << ' ' << bits.count() << ' ' << (bits >> 64).to_ulong() << (~bits).test(69)
              << std::bitset<4>(255).all() << '\n';
    std::cout << bits._Find_first() << ' ' << bits._Find_next(4) << ' ' << bits._Find_next(68) << '\n';
    std::istringstream(" 1012") >> bits;
    std::cout << bits.to_ullong() << std::bitset<3>(5).to_string('.', '#') << '\n';

    attempt([&] { v.at(3); });
    attempt([&] { d.at(9); });
    attempt([&] { flags.at(4); });
    attempt([&] { root.by_name.at("b"); });
    attempt([&] { bits.set(70); });
    attempt([&] { v.reserve(-1); });
    attempt([&] { std::vector<int> huge(-1); });
}
