// A consteval call inside another need not be a constant by itself.
#include <cstdio>

struct Builder {
    int total = 0;
    consteval Builder& add(int n) { total += n; return *this; }
    consteval int build() const { return total; }
};

struct Cursor {
    int cells[2];
    int* at;
    consteval Cursor() : cells{1, 2}, at(cells) {}
};
constinit Cursor cursor;

int main() { std::printf("%d %d\n", Builder{}.add(1).add(2).build(), cursor.at == cursor.cells); }
