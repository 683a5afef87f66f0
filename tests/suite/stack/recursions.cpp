// Prints how many bytes of stack each level of some everyday recursions takes.
#include <algorithm>
#include <cstdio>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>
using namespace std;

const int levels = 3000;
unsigned long deepest;

__attribute__((noinline)) int probe() {
    volatile char here = 0;
    deepest = min(deepest, (unsigned long)&here);
    return here;
}

template <class Run> void measure(const char* name, Run run) {
    deepest = -1;
    probe();
    unsigned long top = deepest;
    run();
    printf("%s %lu\n", name, (top - deepest) / levels);
}

int count_down(int n) { return n == 0 ? probe() : (count_down(n - 1) ^ n) + 1; }

vector<int> parent;
int find_root(int x) { return parent[x] == x ? probe() : parent[x] = find_root(parent[x]); }

vector<long long> memo;
long long ways(int n) {
    if (n < 2) return n == 1 ? probe() + 1 : 1;
    if (memo[n]) return memo[n];
    return memo[n] = (ways(n - 1) + ways(n - 2)) % 1000000007;
}

bool seen[2][levels + 1];
int flood(int r, int c) {
    if (r < 0 || c < 0 || r >= 1 || c > levels || seen[r][c]) return 0;
    seen[r][c] = true;
    if (c == levels) probe();
    return 1 + flood(r + 1, c) + flood(r - 1, c) + flood(r, c + 1) + flood(r, c - 1);
}

vector<string> maze;
const int dr[] = {1, -1, 0, 0}, dc[] = {0, 0, 1, -1};
void explore(int r, int c) {
    maze[r][c] = '#';
    if (c == levels) probe();
    for (int d = 0; d < 4; d++) {
        int y = r + dr[d], x = c + dc[d];
        if (y >= 0 && y < (int)maze.size() && x >= 0 && x <= levels && maze[y][x] == '.') explore(y, x);
    }
}

vector<vector<int>> edges;
vector<int> order, sizes;
void visit(int node, int from) {
    sizes[node] = 1;
    if (node == levels) probe();
    for (int next : edges[node]) {
        if (next == from) continue;
        visit(next, node);
        sizes[node] += sizes[next];
    }
    order.push_back(node);
}

map<int, long> table;
long looked_up(int n) {
    if (n == 0) return probe();
    if (table.count(n)) return table[n];
    long value = looked_up(n - 1) + n;
    return table[n] = value;
}

void sort_range(vector<int>& values, int low, int high) {
    if (low >= high) return void(low == 0 && probe());
    int pivot = values[high], i = low;
    for (int j = low; j < high; j++)
        if (values[j] < pivot) swap(values[i++], values[j]);
    swap(values[i], values[high]);
    sort_range(values, low, i - 1);
    sort_range(values, i + 1, high);
}

struct Term {
    virtual long value() const { return probe(); }
    virtual ~Term() {}
};
struct Sum : Term {
    unique_ptr<Term> rest;
    explicit Sum(unique_ptr<Term> rest) : rest(std::move(rest)) {}
    long value() const override { return rest->value() * 3 % 1001; }
};

bool is_odd(unsigned n);
bool is_even(unsigned n) { return n == 0 ? !probe() : !is_odd(n - 1) ^ (n > levels); }
bool is_odd(unsigned n) { return n == 0 ? probe() : !is_even(n - 1) ^ (n > levels); }

int main() {
    edges.resize(levels + 1);
    for (int i = 0; i <= levels; i++) parent.push_back(max(i - 1, 0));
    for (int i = 0; i < levels; i++) edges[i].push_back(i + 1), edges[i + 1].push_back(i);
    memo.resize(levels + 1), sizes.resize(levels + 1), maze.emplace_back(levels + 1, '.');
    vector<int> ascending(levels + 1);
    for (int i = 0; i <= levels; i++) ascending[i] = i;
    unique_ptr<Term> term = make_unique<Term>();
    for (int i = 0; i < levels; i++) term = make_unique<Sum>(std::move(term));
    function<int(int)> lambda = [&](int n) { return n == 0 ? probe() : (lambda(n - 1) ^ sizes[n]) + 1; };

    measure("count_down", [] { count_down(levels); });
    measure("find_root", [] { find_root(levels); });
    measure("ways", [] { ways(levels); });
    measure("flood", [] { flood(0, 0); });
    measure("explore", [] { explore(0, 0); });
    measure("visit", [] { visit(0, -1); });
    measure("looked_up", [] { looked_up(levels); });
    measure("sort_range", [&] { sort_range(ascending, 0, levels); });
    measure("virtual", [&] { term->value(); });
    measure("mutual", [] { is_even(levels); });
    measure("function", [&] { lambda(levels); });
}
