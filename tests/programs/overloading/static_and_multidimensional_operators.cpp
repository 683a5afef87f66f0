// flags: -std=c++23
// `[]` takes any number of indices. It and `()` may be static, and the object is still evaluated.
#include <cstdio>

struct Grid {
    int cells[6] = {};
    int& operator[](int row, int column) { return cells[row * 3 + column]; }
    int operator[]() const { return 6; }
};

struct Sum {
    static int operator()(int a, int b) { return a + b; }
    static int operator[](auto... terms) { return (terms + ... + 0); }
};
Sum make() {
    std::puts("made");
    return {};
}

int main() {
    Grid grid;
    grid[1, 2] = 7;
    std::printf("%d %d\n", grid.cells[5], grid[]);
    std::printf("%d\n", make()(1, 2));
    std::printf("%d\n", make()[1, 2, 3]);
    int (*plain)(int, int) = &Sum::operator();
    auto twice = [](int n) static { return 2 * n; };
    std::printf("%d\n", twice(plain(2, 3)));
}
