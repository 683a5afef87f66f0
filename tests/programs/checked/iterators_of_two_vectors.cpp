// flags: --checked
// Valid uses of iterators around changes, and then a loop that ends at another vector's end.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    std::vector<int> odd = {1, 2, 3, 4, 5, 6}, even = {2, 4};
    auto first = odd.begin();
    for (auto it = odd.begin(); it != odd.end();) it = *it % 2 ? it + 1 : odd.erase(it);
    odd.push_back(7);
    odd.insert(odd.end() - 1, 6);
    odd.erase(std::remove(odd.begin(), odd.end(), 6), odd.end());
    odd.swap(even);
    std::printf("%d %d\n", *first, int(even.end() - first));
    for (auto it = odd.begin(); it != even.end(); ++it) std::printf("%d\n", *it); // fault
}
