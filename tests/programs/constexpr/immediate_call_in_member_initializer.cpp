// flags: -std=c++23
// A default member initialiser may hand another member to a consteval function, if the object is a constant.
#include <cstdio>

consteval int square(int side) { return side * side; }

struct Tile {
    int side = 3;
    int area = square(side);
};

class Floor {
    int side = 4;

public:
    int area = square(side);
};

int main() {
    constexpr Tile tile{5};
    Floor floor;
    std::printf("%d %d\n", tile.area, floor.area);
}
