// Algorithms on random ranges. Comparing by tens shows where equal elements end up.
#include <algorithm>
#include <forward_list>
#include <list>
#include <numeric>
#include <queue>
#include <vector>

#include "tracked.h"

using Numbers = std::vector<int>;

bool by_tens(int a, int b) { return a / 10 < b / 10; }
bool is_odd(int n) { return n % 2; }

Numbers random_numbers(std::size_t most, int range) {
    Numbers numbers(below(most));
    for (int& number : numbers) number = below(range);
    return numbers;
}

// The step gets a range and a position in it, and returns one more number to digest.
void check(const char* name, long (*step)(Numbers&, Numbers::iterator)) {
    Digest digest;
    for (int round = 0; round < 200; ++round) {
        Numbers v = round % 2 ? random_numbers(8, 4) : random_numbers(120, 300);
        digest.add(step(v, v.begin() + below(v.size() + 1)));
        digest.add_all(v);
    }
    std::printf("%s %lx\n", name, digest.value);
}

#define ALL v.begin(), v.end()
#define HALVES v.begin(), middle, middle, v.end()
#define SORT_HALVES std::sort(v.begin(), middle, by_tens), std::sort(middle, v.end(), by_tens)
#define CHECK(name, ...)                                           \
    check(name, [](Numbers& v, Numbers::iterator middle) -> long { \
        Numbers out;                                               \
        auto to = back_inserter(out);                              \
        __VA_ARGS__;                                               \
        return 0;                                                  \
    })

int main() {
    CHECK("sort", sort(ALL, by_tens));
    // Rising and then falling values defeat the median of three, so the heapsort takes over.
    CHECK("hostile sort", v.resize(v.size() * 20);
          for (std::size_t i = 0; i < v.size(); ++i) v[i] = std::min(i, v.size() - i) * 10 + below(10);
          sort(ALL, by_tens));
    CHECK("stable_sort", stable_sort(ALL, by_tens));
    CHECK("partial_sort", partial_sort(v.begin(), middle, v.end(), by_tens));
    CHECK("partial_sort_copy", out.resize(9);
          out.erase(partial_sort_copy(ALL, out.begin(), out.end(), by_tens), out.end()); v = out);
    CHECK("nth_element", nth_element(v.begin(), middle, v.end(), by_tens));
    CHECK("heap", make_heap(ALL, by_tens); v.push_back(77); push_heap(ALL, by_tens); pop_heap(ALL, by_tens);
          return is_heap_until(ALL) - v.begin());
    CHECK("sort_heap", make_heap(ALL, by_tens); sort_heap(ALL, by_tens));
    CHECK("priority_queue", std::priority_queue<int, Numbers, bool (*)(int, int)> q(by_tens); for (int n : v) q.push(n);
          for (int& n : v) n = q.top(), q.pop());
    CHECK("partition", return partition(ALL, is_odd) - v.begin());
    CHECK("stable_partition", auto cut = stable_partition(ALL, is_odd);
          return is_partitioned(ALL, is_odd) + (partition_point(ALL, is_odd) == cut));
    CHECK("rotate", return rotate(v.begin(), middle, v.end()) - v.begin());
    CHECK("forward rotate", std::forward_list<int> l(ALL);
          rotate(l.begin(), next(l.begin(), middle - v.begin()), l.end()); partition(l.begin(), l.end(), is_odd);
          v.assign(l.begin(), l.end()));
    CHECK("inplace_merge", SORT_HALVES; inplace_merge(v.begin(), middle, v.end(), by_tens));
    CHECK("merge", SORT_HALVES; merge(HALVES, to, by_tens); v = out);
    CHECK("sets", SORT_HALVES; set_union(HALVES, to, by_tens); set_intersection(HALVES, to, by_tens);
          set_difference(HALVES, to, by_tens); set_symmetric_difference(HALVES, to, by_tens);
          out.push_back(includes(HALVES, by_tens)); v = out);
    CHECK("bounds", sort(ALL); auto range = equal_range(ALL, 2); return (range.first - v.begin()) * 1000 +
                                                                        (upper_bound(ALL, 55, by_tens) - range.second) +
                                                                        binary_search(ALL, 3));
    CHECK("unique", unique_copy(ALL, to); v.erase(unique(ALL), v.end()); return v == out);
    CHECK("remove", remove_copy(ALL, to, 1); v.erase(remove_if(ALL, is_odd), v.end()); return out.size());
    CHECK("replace", replace_copy(ALL, to, 1, 9); v = out; replace_if(ALL, is_odd, -2); replace(ALL, 0, 5));
    CHECK("permutations", long steps = next_permutation(ALL); steps += next_permutation(ALL);
          return steps + prev_permutation(v.begin(), middle));
    CHECK("compare", return equal(HALVES) + 2 * lexicographical_compare(HALVES) + 4 * is_permutation(HALVES) +
                            8 * (mismatch(HALVES).first - v.begin()));
    CHECK("search", return (search(HALVES) - v.begin()) + 200 * (find_end(HALVES) - v.begin()) +
                           40000 * (find_first_of(HALVES) - v.begin()));
    CHECK("runs", return (search_n(ALL, 2, 1) - v.begin()) + 200 * (adjacent_find(ALL) - v.begin()) +
                         40000 * (is_sorted_until(ALL) - v.begin()));
    CHECK("extremes", auto both = minmax_element(ALL, by_tens);
          return (both.first - min_element(ALL)) * 1000 + (both.second - max_element(ALL, by_tens)));
    CHECK("counting", return count(ALL, 1) + count_if(ALL, is_odd) + all_of(ALL, is_odd) + any_of(ALL, is_odd) +
                             none_of(ALL, is_odd) + (find(ALL, 2) - middle));
    CHECK("copies", reverse_copy(ALL, to); rotate_copy(v.begin(), middle, v.end(), to); copy_if(ALL, to, is_odd);
          copy_n(v.begin(), v.size() / 2, to); v = out);
    CHECK("scans", partial_sum(ALL, to); adjacent_difference(ALL, to); exclusive_scan(ALL, to, 4);
          inclusive_scan(ALL, to); v = out);
    CHECK("folds", return accumulate(ALL, 1L) + inner_product(ALL, v.rbegin(), 0L) + reduce(ALL) +
                          std::gcd(v.size(), 12) + std::lcm(int(v.size()), -6));
}
