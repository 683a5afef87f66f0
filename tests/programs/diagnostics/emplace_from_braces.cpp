// A braced list has no type for `emplace_back` to forward.
#include <utility>
#include <vector>

int main() {
    std::vector<std::pair<int, int>> points;
    points.emplace_back({1, 2});  // error: cannot be deduced from this braced list
}
