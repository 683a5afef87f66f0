// flags: --checked
// `reserve` makes room but no elements, so there is nothing to assign to.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    std::vector<int> prices = {3, 5, 8}, doubled;
    doubled.reserve(prices.size());
    std::transform(prices.begin(), prices.end(), doubled.begin(), [](int price) { return 2 * price; }); // fault
    std::printf("%zu\n", doubled.size());
}
