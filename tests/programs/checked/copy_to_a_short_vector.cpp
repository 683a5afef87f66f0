// flags: --checked
#include <algorithm>
#include <vector>

int main() {
    std::vector<int> all(9), same(9), few(5);
    std::copy(all.begin(), all.end(), same.begin());
    std::copy(all.begin(), all.end(), few.begin());
}
