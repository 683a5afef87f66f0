// After any inserts and erases, a search in a red-black tree of n keys visits at most 2 log2(n + 1) nodes.
#include <cmath>
#include <set>

#include "tracked.h"

int comparisons = 0;

struct CountingLess {
    bool operator()(int a, int b) const { return ++comparisons, a < b; }
};
using Keys = std::set<int, CountingLess>;

bool is_balanced(const Keys& keys) {
    for (int key : keys) {
        comparisons = 0;
        keys.lower_bound(key);
        if (comparisons > 2 * std::log2(keys.size() + 1)) return false;
    }
    return true;
}

template <class Step>
void exercise(const char* name, Step step) {
    Keys keys;
    for (int key = 0; key < 2000; ++key) keys.insert(key);
    bool balanced = true;
    for (int turn = 0; turn < 20000; ++turn) {
        step(keys, turn);
        if (turn % 200 == 0 || keys.size() < 100) balanced = balanced && is_balanced(keys);
    }
    std::printf("%s: %s\n", name, balanced ? "balanced" : "LOPSIDED");
}

int main() {
    exercise("sliding window", [](Keys& keys, int turn) { keys.erase(keys.begin()), keys.insert(2000 + turn); });
    exercise("random churn", [](Keys& keys, int) { keys.erase(below(3000)), keys.insert(below(3000)); });
    exercise("thinning out", [](Keys& keys, int) {
        int key = below(2000);
        if (key & (key - 1)) keys.erase(key);
    });
}
