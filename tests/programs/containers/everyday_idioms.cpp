// The ways in which programs lean on the library: reusing its names, deriving, specialising and deducing.
#include <bits/stdc++.h>
using namespace std;

template <class A, class B>
ostream& operator<<(ostream& out, const pair<A, B>& both) {
    return out << both.first << ':' << both.second;
}
template <class T>
ostream& operator<<(ostream& out, const vector<T>& elements) {
    for (const T& element : elements) out << element << ',';
    return out << ';';
}

// The library has helpers and private members with each of these names.
namespace detail {
int length = 40;
}
using detail::length;
int elements = 2;
int locate(int key) { return -key; }
template <class Iterator> void destroy_elements(Iterator, Iterator) { cout << "mine "; }

struct Scores : vector<int> {
    using vector::vector;
    int total() const { return accumulate(begin(), end(), elements); }
};
struct Route : list<int> {
    int remaining() const { return length - size(); }
};
struct Index : map<string, int> {
    int opposite(const string& word) { return locate(++(*this)[word]); }
};
struct OpenHeap : priority_queue<int> {
    const vector<int>& layout() const { return c; }
};

void derive_and_reuse_names() {
    Scores listed{1, 2, 3}, repeated(3, 4);
    destroy_elements(listed.begin(), listed.end());
    OpenHeap heap;
    heap.push(1), heap.push(4);
    cout << listed.total() << (listed < repeated) << Route().remaining() << Index().opposite("a") << heap.layout()
         << '\n';
}

struct Point {
    int x, y;
    bool operator<(const Point& other) { return x < other.x; }
    bool operator==(const Point& other) const { return x == other.x && y == other.y; }
};
template <> struct std::hash<Point> {
    size_t operator()(const Point& point) const { return hash<int>()(point.x) ^ hash<int>{}(point.y); }
};
template <> struct std::less<Point> {
    bool operator()(Point a, Point b) const { return a.y < b.y; }
};

void specialise() {
    vector<Point> points{{3, 1}, {1, 2}, {3, 1}};
    sort(points.begin(), points.end());
    cout << points[0].x << unordered_set<Point>(points.begin(), points.end()).size()
         << set<Point>(points.begin(), points.end()).begin()->x << '\n';
}

struct Trie {
    map<char, unique_ptr<Trie>> children;
    unordered_map<int, Trie> variants;
    function<void(Trie&)> on_visit;
};
struct Hidden;
struct Facade {
    Facade();
    ~Facade();
    unique_ptr<Hidden> hidden;
};
struct Hidden {
    int secret = 3;
};
Facade::Facade() : hidden(new Hidden) {}
Facade::~Facade() = default;

void hold_incomplete_types() {
    Trie root;
    root.variants[1].children['a'] = make_unique<Trie>();
    cout << root.variants.size() << Facade().hidden->secret << '\n';
}

void nest_braces() {
    const map<string, vector<pair<int, string>>> table = {{"a", {{1, "x"}, {2, "y"}}}, {"b", {}}};
    vector<vector<string>> rows{{"a", "b"}, {"c"}};
    vector<vector<int>> grid(2, vector<int>(2, -1));
    grid[0] = {};
    grid.insert(grid.begin(), {7, 8});
    vector<tuple<int, string>> ranked{{2, "second"}};
    ranked.push_back({1, "first"});
    cout << table.at("a") << rows << grid << get<1>(*min_element(ranked.begin(), ranked.end())) << '\n';
}

void deduce_arguments() {
    vector halves{0.5, 1.5};
    vector copy(halves.begin(), halves.end());
    pair labelled{1, "x"s};
    map squares{pair{2, 4}};
    cout << copy << labelled << squares[2] << array{1, 2, 3}.size() << *optional{3} << '\n';
}

void write_null_the_old_way() {
    shared_ptr<int> shared = NULL;
    unique_ptr<int> unique = NULL;
    function<void()> callback = NULL;
    pair<int*, int> link(NULL, 0);
    link = {NULL, 2};
    cout << (shared == NULL) << (unique == 0) << !callback << map<int*, int>().count(NULL) << '\n';
}

int main() {
    derive_and_reuse_names();
    specialise();
    hold_incomplete_types();
    nest_braces();
    deduce_arguments();
    write_null_the_old_way();
}
