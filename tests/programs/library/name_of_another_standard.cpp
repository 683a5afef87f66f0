// flags: -std=c++17
// A name that the chosen standard lacks is refused with the standard that has it.
#include <cstdio>
#include <vector>

int main() {
    std::vector<int> marks{1, 2};
    std::erase(marks, 1);  // error
    char line[8];
    std::gets(line);  // error
}
