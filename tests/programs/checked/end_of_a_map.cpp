// flags: --checked
#include <cstdio>
#include <map>

int main() {
    std::map<int, int> squares{{1, 1}, {2, 4}, {3, 9}};
    for (int key = 1; key <= 4; key++) std::printf("%d\n", squares.find(key)->second);
}
