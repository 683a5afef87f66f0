// An element throws at every possible point. Nothing leaks, and strong guarantees hold.
#include <cstdio>
#include <deque>
#include <list>
#include <map>
#include <memory>
#include <set>
#include <unordered_map>
#include <vector>

int fuse = -1, alive = 0;

void tick() {
    if (fuse >= 0 && fuse-- == 0) throw 0;
}

struct Fragile {
    int number;
    Fragile(int n = 0) : number(n) { tick(), ++alive; }
    Fragile(const Fragile& other) : Fragile(other.number) {}
    Fragile& operator=(const Fragile& other) { return tick(), number = other.number, *this; }
    ~Fragile() { --alive; }
    bool operator<(const Fragile& other) const { return tick(), number < other.number; }
    bool operator==(const Fragile& other) const { return number == other.number; }
};

template <class Container, class Operation>
void sweep(const char* name, const Container& original, Operation operation, bool strong = true) {
    bool sound = true, threw = true;
    int points = 0, alive_before = alive;
    for (; threw; ++points) {
        Container c = original;
        fuse = points;
        try {
            operation(c);
            threw = false;
        } catch (int) {
            sound = sound && (strong ? c == original : c.size() == std::size_t(std::distance(c.begin(), c.end())));
        }
        fuse = -1;
    }
    std::printf("%s: %s\n", name, sound && points > 1 && alive == alive_before ? "sound" : "BROKEN");
}

int main() {
    std::vector<Fragile> v = {4, 2, 3, 1};
    sweep("vector push_back", v, [](auto& c) { c.push_back(c[1]); });
    sweep("vector resize", v, [](auto& c) { c.resize(9); });
    sweep("vector reserve", v, [](auto& c) { c.reserve(9); });
    sweep("vector copy", v, [](auto& c) { auto copy = c; });
    sweep("vector insert", v, [&](auto& c) { c.insert(c.begin() + 1, v.begin(), v.end()); }, false);
    sweep("vector fill", v, [](auto& c) { c.reserve(20), c.insert(c.begin() + 2, 3, c[0]); }, false);
    std::deque<Fragile> d(64);
    sweep("deque push_back", d, [](auto& c) { c.push_back(1); });
    sweep("deque push_front", d, [](auto& c) { c.emplace_front(1); });
    sweep("deque copy", d, [](auto& c) { auto copy = c; });
    std::list<Fragile> l(v.begin(), v.end());
    sweep("list insert", l, [](auto& c) { c.insert(c.begin(), 3, 9); });
    sweep("list sort", l, [](auto& c) { c.sort(); }, false);
    std::set<Fragile> s(v.begin(), v.end());
    sweep("set insert", s, [](auto& c) { c.insert(7); });
    sweep("set emplace", s, [](auto& c) { c.emplace(0); });
    sweep("set copy", s, [](auto& c) { auto copy = c; });
    std::unordered_map<int, Fragile> u = {{1, 1}, {2, 2}};
    sweep("unordered_map []", u, [](auto& c) { c[5]; });
    sweep("unordered_map copy", u, [](auto& c) { auto copy = c; });
    sweep("make_shared", v, [](auto& c) { std::make_shared<Fragile>(c[0]); });
}
