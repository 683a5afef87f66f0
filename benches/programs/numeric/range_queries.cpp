// Contest data structures: a lazy segment tree, a Fenwick tree and binary searches, on global arrays.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

const int SIZE = 1 << 15;
long long sum[4 * SIZE], pending[4 * SIZE];
int fenwick[SIZE + 1];

unsigned long long state = 88172645463325252ULL;
int nextRandom(int bound) {
    state ^= state << 7;
    state ^= state >> 9;
    return state % bound;
}

void apply(int node, int length, long long amount) {
    sum[node] += amount * length;
    pending[node] += amount;
}

void pushDown(int node, int low, int middle, int high) {
    if (!pending[node]) return;
    apply(2 * node, middle - low + 1, pending[node]);
    apply(2 * node + 1, high - middle, pending[node]);
    pending[node] = 0;
}

void add(int node, int low, int high, int from, int to, int amount) {
    if (to < low || high < from) return;
    if (from <= low && high <= to) return apply(node, high - low + 1, amount);
    int middle = (low + high) / 2;
    pushDown(node, low, middle, high);
    add(2 * node, low, middle, from, to, amount);
    add(2 * node + 1, middle + 1, high, from, to, amount);
    sum[node] = sum[2 * node] + sum[2 * node + 1];
}

long long query(int node, int low, int high, int from, int to) {
    if (to < low || high < from) return 0;
    if (from <= low && high <= to) return sum[node];
    int middle = (low + high) / 2;
    pushDown(node, low, middle, high);
    return query(2 * node, low, middle, from, to) + query(2 * node + 1, middle + 1, high, from, to);
}

int main() {
    long long answers = 0, inversions = 0;
    for (int step = 0; step < 200000; step++) {
        int from = nextRandom(SIZE), to = nextRandom(SIZE);
        if (from > to) swap(from, to);
        if (step % 2) add(1, 0, SIZE - 1, from, to, nextRandom(100));
        else answers ^= query(1, 0, SIZE - 1, from, to);
    }
    vector<int> rising;
    for (int step = 0; step < 700000; step++) {
        int value = nextRandom(SIZE) + 1;
        inversions += step;
        for (int i = value; i > 0; i -= i & -i) inversions -= fenwick[i];
        for (int i = value; i <= SIZE; i += i & -i) fenwick[i]++;
        auto place = lower_bound(rising.begin(), rising.end(), value);
        if (place == rising.end()) rising.push_back(value);
        else *place = value;
    }
    printf("answers %lld\ninversions %lld\nrising %zu\n", answers, inversions, rising.size());
}
