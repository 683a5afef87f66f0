// One `==` and one `<=>` serve every comparison, with the operands either way round.
#include <cstdio>

struct Length {
    int metres;
    bool operator==(int other) const {
        std::printf("%d == %d: ", metres, other);
        return metres == other;
    }
    int operator<=>(int other) const {
        std::printf("%d <=> %d: ", metres, other);
        return metres - other;
    }
};

// An operator that is written for the purpose beats one that is rewritten.
bool operator>=(const Length&, int) {
    std::printf("its own >=: ");
    return false;
}

struct Point {
    int x, y;
    bool operator==(const Point&) const = default;
};

int main() {
    Length length{3};
    std::printf("%d\n", length != 4);
    std::printf("%d\n", 3 == length);
    std::printf("%d\n", length < 4);
    std::printf("%d\n", 4 < length);
    std::printf("%d\n", 4 >= length);
    std::printf("%d\n", length >= 1);
    std::printf("%d %d\n", Point{1, 2} == Point{1, 2}, Point{1, 2} != Point{1, 3});
}
