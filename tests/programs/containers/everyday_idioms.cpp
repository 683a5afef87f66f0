// The ways in which programs lean on the containers: deriving, overloading, specialising and deducing.
#include <bits/stdc++.h>
using namespace std;
namespace detail {
int helper() { return 1; }
}  // namespace detail
template <class It> void rotate_elements(It a, It b, It c) { cout << "mine\n"; }
template <class It> void destroy_elements(It a, It b) { cout << "mine\n"; }
template <class It> void check(It a, const char* b) { cout << "mine\n"; }
struct P {
    int x, y;
    bool operator<(const P& o) { return x < o.x; }
    bool operator==(const P& o) const { return x == o.x && y == o.y; }
};
namespace std {
template <> struct hash<P> {
    size_t operator()(const P& p) const { return hash<int>()(p.x) ^ hash<int>{}(p.y); }
};
}  // namespace std
struct Q {
    int v;
};
template <> struct std::less<Q> {
    bool operator()(Q a, Q b) const { return a.v < b.v; }
};
struct Node {
    int v;
    vector<Node> kids;
    map<char, unique_ptr<Node>> m;
    shared_ptr<Node> next;
    function<void(Node&)> f;
    optional<int> o;
    unordered_map<int, Node*> u;
};
class Impl;
class Pimpl {
    unique_ptr<Impl> p;

public:
    Pimpl();
    ~Pimpl();
};
class Impl {
public:
    int a = 3;
};
Pimpl::Pimpl() : p(new Impl) {}
Pimpl::~Pimpl() = default;
struct MyVec : vector<int> {
    using vector<int>::vector;
    int sum() const { return accumulate(begin(), end(), 0); }
};
struct MyMap : map<string, int> {
    MyMap() : map() {}
};
struct PQ : priority_queue<int> {
    void dump() {
        for (int x : c) cout << x;
    }
};
template <class T, template <class, class> class C> struct Wrap {
    C<T, allocator<T>> c;
};
template <class A, class B> ostream& operator<<(ostream& o, const pair<A, B>& v) {
    return o << v.first << ':' << v.second;
}
template <class T> ostream& operator<<(ostream& o, const vector<T>& v) {
    o << '[';
    for (auto& x : v) o << x << ',';
    return o << ']';
}
template <class T, class = void> struct iterable : false_type {};
template <class T> struct iterable<T, void_t<decltype(begin(declval<T>()))>> : true_type {};
enum class Color { R, G };
const map<string, vector<pair<int, string>>> table = {{"a", {{1, "x"}, {2, "y"}}}, {"b", {}}};
static vector<vector<int>> grid(3, vector<int>(4, -1));
constexpr array<string_view, 2> names{"a", "b"};
struct Cmp {
    bool operator()(const pair<int, int>& a, const pair<int, int>& b) { return a.second > b.second; }
};
int main() {
    vector<P> v{{3, 1}, {1, 2}};
    sort(v.begin(), v.end());
    rotate_elements(v.begin(), v.begin(), v.end());
    destroy_elements(v.begin(), v.end());
    check(v.begin(), "x");
    unordered_set<P> us(v.begin(), v.end());
    set<Q> sq{{2}, {1}};
    cout << detail::helper() << us.size() << sq.begin()->v << '\n';
    Node n;
    n.kids.resize(2);
    n.kids[0].m['a'] = make_unique<Node>();
    Pimpl p;
    MyVec mv{1, 2, 3};
    MyVec m2(3, 4);
    cout << mv.sum() << m2.sum() << (mv < m2) << '\n';
    MyMap mm;
    mm["a"]++;
    PQ pq;
    pq.push(1);
    pq.push(4);
    pq.dump();
    Wrap<int, vector> w;
    Wrap<int, deque> w2;
    cout << table.at("a") << grid << iterable<vector<int>>::value << iterable<int>::value << names[1] << '\n';
    map<Color, string> cm{{Color::R, "r"}};
    unordered_map<Color, int> uc;
    uc[Color::G] = 2;
    priority_queue<pair<int, int>, vector<pair<int, int>>, Cmp> q;
    q.push({1, 2});
    q.emplace(3, 1);
    cout << q.top() << '\n';
    auto cmp = [](int a, int b) { return a > b; };
    priority_queue<int, vector<int>, decltype(cmp)> q2(cmp);
    q2.push(2);
    priority_queue<int, vector<int>, function<bool(int, int)>> q3(cmp);
    q3.push(1);
    vector<string> vs = {"b", "a"};
    vector<string> one{"x"};
    vector<vector<string>> vv{{"a", "b"}, {"c"}};
    cout << vv << '\n';
    string s = "Hello World";
    transform(s.begin(), s.end(), s.begin(), ::toupper);
    s.erase(remove(s.begin(), s.end(), ' '), s.end());
    reverse(s.begin(), s.end());
    sort(s.rbegin(), s.rend());
    cout << s << count_if(s.begin(), s.end(), ::isalpha) << '\n';
    cout << max({1, 5, 3}) << min(1.0, 2.0) << max<long>(1, 2L) << __gcd(12, 18)
         << *max_element(begin(grid[0]), end(grid[0])) << '\n';
    int arr[5] = {5, 3, 1};
    sort(arr, arr + 5, greater<int>());
    fill(arr, arr + 2, 0);
    for_each(begin(arr), end(arr), [](int x) { cout << x; });
    map<int, vector<int>>::iterator it;
    map<int, int> mi;
    mi.insert(pair<int, int>(1, 2));
    mi.insert(map<int, int>::value_type(2, 3));
    for (map<int, int>::reverse_iterator r = mi.rbegin(); r != mi.rend(); ++r) cout << r->first;
    for (auto i = mi.begin(); i != mi.end();)
        if (i->first == 1) mi.erase(i++);
        else ++i;
    vector<bool> sieve(10, true);
    sieve[0] = sieve[1] = false;
    if (!sieve[0] && sieve[2])
        cout << count(sieve.begin(), sieve.end(), true) << sieve[3] + 1 << (sieve[0] == sieve[1])
             << (sieve[2] ? "y" : "n");
    for (auto&& b : sieve) b = !b;
    sieve[2] = sieve[0] || sieve[1];
    sieve[3] = sieve[2] & sieve[1];
    vector<tuple<int, int, string>> vt;
    vt.emplace_back(1, 2, "x");
    vt.push_back({0, 1, "y"});
    sort(vt.begin(), vt.end());
    auto [a, b, c] = vt[0];
    cout << a << b << c << '\n';
    vector d{1.0, 2.0};
    pair pr{1, "x"s};
    array ar{1, 2, 3};
    tuple tp{1, 2.0};
    optional op{3};
    map dm{pair{1, 2}};
    vector cp(d.begin(), d.end());
    cout << cp << pr << '\n';
    map<string, function<double(double, double)>> ops{{"+", plus<double>()},
                                                      {"*", [](double a, double b) { return a * b; }},
                                                      {"p", static_cast<double (*)(double, double)>(pow)}};
    cout << ops["p"](2, 3);
    list<int> li{3, 1, 2};
    li.sort(greater<int>());
    li.remove_if([](int x) { return x == 2; });
    advance(it = {}, 0);
    stack<char, vector<char>> st;
    st.push('a');
    queue<pair<int, int>> qq({{1, 2}});
    cout << accumulate(vs.begin(), vs.end(), string{}) << accumulate(d.begin(), d.end(), 1.0, multiplies<>())
         << numeric_limits<streamsize>::max() << bitset<8>(5) << '\n';
    auto t0 = chrono::high_resolution_clock::now();
    chrono::duration<double, milli> el = chrono::high_resolution_clock::now() - t0;
    mt19937 g(chrono::steady_clock::now().time_since_epoch().count());
    auto dice = bind(uniform_int_distribution<>(1, 6), g);
    dice();
    swap(vs, one);
    vs.swap(one);
    vector<int>().swap(grid[0]);
    grid = {{1}, {2, 3}};
    grid[0] = {};
    mi = {};
    grid.push_back({});
    grid.insert(grid.begin(), {7, 8});
    cout << grid << '\n';
    shared_ptr<int> sp = NULL;
    sp = 0;
    if (sp == NULL && sp == 0) cout << "null";
    unique_ptr<int> up = NULL;
    function<void()> fn = NULL;
    fn = nullptr;
    map<int*, int> pm;
    pm.count(NULL);
    pair<Node*, int> pn(NULL, 0);
    pn = make_pair(nullptr, 1);
    pn = {NULL, 2};
    multiset<int> ms{1, 1, 2};
    ms.erase(ms.find(1));
    cout << *prev(ms.end()) << *--ms.end() << distance(ms.begin(), ms.end()) << sizeof(vector<int>)
         << sizeof(unique_ptr<int>) << sizeof(shared_ptr<int>) << sizeof(function<void()>) << sizeof(optional<int>)
         << sizeof(pair<char, int>) << '\n';
}
