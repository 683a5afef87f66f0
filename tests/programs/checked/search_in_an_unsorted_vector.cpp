// flags: --checked
// A binary search needs the smaller elements before the others, and no more than that.
#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

int main() {
    std::vector<std::string> fruit = {"fig", "apple", "lime", "plum", "pear"};
    std::printf("%d\n", std::binary_search(fruit.begin(), fruit.end(), std::string("lime")));
    std::printf("%d\n", std::binary_search(fruit.begin(), fruit.end(), "apple")); // fault
}
