// merge() leaves unordered containers in the order that g++'s does.
#include <iostream>
#include <unordered_set>

unsigned next_number() {
    static unsigned state = 7;
    return (state = state * 1103515245 + 12345) >> 16;
}

template <class Target, class Source>
void merge_at_random() {
    unsigned long digest = 0;
    for (int round = 0; round < 200; ++round) {
        Target target;
        Source source;
        for (int left = next_number() % 40; left > 0; --left) target.insert(next_number() % 150);
        for (int left = next_number() % 90; left > 0; --left) source.insert(next_number() % 150);
        target.merge(source);
        digest = digest * 31 + target.bucket_count();
        for (int key : target) digest = digest * 31 + key;
        for (int key : source) digest = digest * 31 + key;
    }
    std::cout << digest << '\n';
}

int main() {
    merge_at_random<std::unordered_set<int>, std::unordered_set<int>>();
    merge_at_random<std::unordered_set<int>, std::unordered_multiset<int>>();
    merge_at_random<std::unordered_multiset<int>, std::unordered_set<int>>();
    merge_at_random<std::unordered_multiset<int>, std::unordered_multiset<int>>();
}
