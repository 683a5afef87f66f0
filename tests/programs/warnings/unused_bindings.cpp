// flags: -Wall
#include <map>
#include <string>
#include <utility>

struct Point { int x, y; };
struct Guard { int id; ~Guard() {} };

int main(int, const char* const*, char**) {
    Point point{1, 2};
    int numbers[2] = {3, 4};
    std::map<std::string, int> ages;
    auto [x, y] = point;                                    // warning: none of these names is ever used
    auto& [left, right] = numbers;                          // warning: [-Wunused-variable]
    auto [low, high] = std::pair(1, 2);                     // warning: none of these names is ever used
    for (const auto& [name, age] : ages) {}                 // warning: none of these names is ever used

    auto [width, height] = point;
    auto [measured, ignored] = point;
    auto& [changed, kept] = point;
    [[maybe_unused]] auto [row, column] = point;
    auto [id] = Guard{1};
    changed = sizeof measured;
    return height;
}
