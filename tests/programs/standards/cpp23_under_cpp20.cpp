// flags: -std=c++20
// A feature of C++23 names the flag that it needs.
struct Grid {
    int operator[](int row, int column);                       // error: -std=c++23
};
constexpr int next(int n) {
    static int calls = 0;                                      // error: -std=c++23
    return n;
}
