// What a program sees when its elements print from their constructors, assignments and destructors.
#include <algorithm>
#include <array>
#include <cstdio>
#include <deque>
#include <forward_list>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <queue>
#include <set>
#include <stack>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>
using namespace std;

struct Loud {
    int id;
    Loud(int id = 0) : id(id) { printf(" +%d", id); }
    Loud(const Loud& other) : id(other.id) { printf(" c%d", id); }
    Loud(Loud&& other) noexcept : id(other.id) { printf(" m%d", id), other.id = -id; }
    Loud& operator=(const Loud& other) { return printf(" %d=c%d", id, other.id), id = other.id, *this; }
    Loud& operator=(Loud&& other) noexcept { return printf(" %d=m%d", id, other.id), id = other.id, *this; }
    ~Loud() { printf(" ~%d", id); }
    bool operator<(const Loud& other) const { return id < other.id; }
    bool operator==(const Loud& other) const { return id == other.id; }
    void operator()() const {}
};
struct Hash {
    size_t operator()(const Loud& key) const { return key.id; }
};
void take(Loud, Loud) {}
Loud a(1), b(2), c(3);

#define SHOW(...) (printf("\n%s\n   ", #__VA_ARGS__), [] { __VA_ARGS__; printf(" |"); }())

int main() {
    SHOW(tuple<Loud, Loud, Loud> t(1, 2, 3); auto u = t; auto v = move(t); u = v; u = move(v); swap(u, v));
    SHOW(auto t = make_tuple(a, b); tuple<Loud, Loud> u; u = tie(a, b); u = make_pair(b, a));
    SHOW(auto t = tuple_cat(tie(a), make_tuple(b), tuple<Loud>(4)));
    SHOW(tuple<Loud, Loud> t(a, b); apply(take, t); auto [x, y] = t; tie(x, y) = t);
    SHOW(pair<Loud, Loud> p(1, 2); auto q = make_pair(a, b); p = q; swap(p, q); p = {a, b});
    SHOW(pair<Loud, Loud> p(piecewise_construct, forward_as_tuple(a), make_tuple(5)));
    SHOW(optional<Loud> x = a, y; y = b; swap(x, y); x.reset(); x.swap(y); y = x; y.emplace(4); y.value_or(5));
    SHOW(optional<Loud> x = make_optional(a); x = 7; x = optional<int>(8); optional<Loud> y(optional<int>(9)); x = {});
    SHOW(variant<int, Loud> x = a, y; y = x; y = x; y = 1; y = b; y = c; swap(x, y); y = 1; swap(x, y); x = move(y));
    SHOW(variant<int, Loud> x(in_place_index<1>, 4), y; x.swap(y); x.emplace<Loud>(5); auto z = x; auto w = move(x));
    SHOW(function<void()> f = a; auto g = f; auto h = move(f); f = b; g = h; f.swap(g); f = Loud(4); f = nullptr);
    SHOW(function<void(Loud, Loud)> f = take; f(a, b); f(Loud(4), 5));
    SHOW(Loud x(4); function<void()> f = [x] {}; f());
    SHOW(auto f = bind(take, a, Loud(5)); f(); auto g = f; function<void()> h = f);
    SHOW(auto f = bind(take, placeholders::_1, ref(a)); f(b); f(Loud(4)));
    SHOW(auto p = make_shared<Loud>(a); auto q = make_unique<Loud>(4); p = move(q); p.reset(new Loud(5)));
    SHOW(map<Loud, Loud> m; m[a] = b; m.insert({b, c}); m.insert(make_pair(c, a)); m.emplace(4, 5); m.emplace(a, b));
    SHOW(map<int, Loud> m; m.insert(pair<int, Loud>(1, a)); m.insert(make_pair(1, b)); m.insert({1, c}); m.emplace(1, 4));
    SHOW(map<int, Loud> m; m.try_emplace(1, 4); m.try_emplace(1, 5); m.insert_or_assign(1, a); m.insert_or_assign(2, 6));
    SHOW(map<int, Loud> m{{1, a}, {2, b}, {3, c}}; auto n = m; m.erase(2); m.clear());
    SHOW(set<Loud> s; for (int i : {4, 2, 6, 1, 3, 5, 7, 8, 9, 4}) s.insert(i));
    SHOW(set<Loud> s; for (int i = 1; i < 8; i++) s.emplace(i); s.insert(a); s.emplace(a); auto t = s; s.erase(b));
    SHOW(multiset<Loud> s{a, b, a}; s.insert(b); s.erase(a));
    SHOW(unordered_map<int, Loud> m; m[1] = a; m.insert({2, b}); m.insert(make_pair(2, c)); m.emplace(3, 4); auto n = m);
    SHOW(unordered_map<Loud, int, Hash> m; m[a]; m[Loud(4)]; m.emplace(a, 1); m.erase(a));
    SHOW(list<Loud> l{a, b}; l.push_front(c); l.insert(l.end(), 2, a); auto k = l; l.pop_back(); k = l; l.remove(a));
    SHOW(list<Loud> l(2); l.resize(3, a); l.assign(2, b); l = {a, a, c}; l.unique(); l.sort(); l.resize(1));
    SHOW(forward_list<Loud> l{a, b}; l.push_front(c); auto k = l; k = l; l.remove(a); l.resize(3));
    SHOW(deque<Loud> d{a, b}; d.push_front(c); d.emplace_back(4); auto e = d; d.pop_front(); e = d; d.clear());
    SHOW(deque<Loud> d{a, b, c}; d.insert(d.begin() + 1, 4); d.insert(d.end() - 1, a); d.erase(d.begin() + 1); d.erase(d.end() - 2));
    SHOW(deque<Loud> d(2); d.resize(4, a); d.resize(1); d.assign(2, b));
    SHOW(vector<Loud> v{a, b}; v.insert(v.begin(), c); v.emplace(v.begin(), 4); v.erase(v.begin()); v.assign(2, a); v.shrink_to_fit());
    SHOW(array<Loud, 2> x{a, b}, y; x.swap(y); x.fill(c));
    SHOW(stack<Loud> s; queue<Loud> q; s.push(a); s.push(4); q.push(b); q.emplace(5); s.pop(); q.pop());
    SHOW(priority_queue<Loud> q; q.push(b); q.push(a); q.push(c); q.pop(); q.pop());
    SHOW(Loud x[] = {4, 2, 5, 1, 3}; sort(x, x + 5));
    SHOW(Loud x[] = {4, 2, 5, 1}; make_heap(x, x + 4); sort_heap(x, x + 4));
    SHOW(Loud x[] = {4, 2, 5, 1, 3}; reverse(x, x + 5); swap_ranges(x, x + 2, x + 2));
    SHOW(Loud x[] = {1, 2, 2, 1, 3}; unique(x, x + 5); remove(x, x + 5, a); partition(x, x + 5, [](auto& e) { return e.id > 2; }));
    SHOW(Loud x(4); exchange(x, 5); swap(x, x); max({a, b}); minmax({a, b}));
    SHOW(optional<Loud> x = a, y = b; x.swap(y); swap(x, y); variant<int, Loud> v = a, w = b; v.swap(w));
    SHOW(list<Loud> l{a, b, c}; l.resize(1); deque<Loud> d{a, b, c}; d.erase(d.begin() + 1, d.end()));
    SHOW(set<Loud> s; for (int i = 1; i < 20; i++) s.emplace(i * 7 % 20); s.erase(a); auto t = s; t.emplace(30); auto u = t);
    SHOW(vector<int> v; long steps = 0; for (int i = 0; i < 999; i++) v.push_back(i * i % 211); auto w = v, x = v;
         auto counted = [&](int p, int q) { return steps = steps * 31 % 1000003 + p - q, p < q; };
         sort(v.begin(), v.end(), counted); printf(" %ld", steps);
         nth_element(w.begin(), w.begin() + 300, w.end(), counted); printf(" %ld", steps);
         partial_sort(x.begin(), x.begin() + 30, x.end(), counted); printf(" %ld", steps));
    puts("");
}
