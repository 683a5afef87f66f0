// flags: --checked
// Remembers the best score while later scores are added.
#include <algorithm>
#include <iostream>
#include <vector>

volatile int lateEntries = 5;

int main() {
    std::vector<int> scores = {41, 87, 63};
    auto best = std::max_element(scores.begin(), scores.end());
    for (int i = 0; i < lateEntries; ++i) {
        scores.push_back(50 + i);
    }
    std::cout << "best score: " << *best << '\n';
    return 0;
}
