// flags: --checked
// The end of a vector that has room to spare is memory that may be read, but holds no element.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    std::vector<int> scores = {3, 5, 8};
    scores.pop_back();
    std::printf("%d\n", *std::find(scores.begin(), scores.end(), 8)); // fault
}
