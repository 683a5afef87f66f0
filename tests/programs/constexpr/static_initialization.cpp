// Constant initialisation happens before any dynamic initialisation, whatever the order of the definitions.
#include <cstdio>

struct Guard {
    int level;
    constexpr Guard(int level) : level(level) {}
    ~Guard() { std::printf("guard %d ends\n", level); }
};
struct Shape {
    int sides;
    constexpr Shape(int sides) : sides(sides) {}
    virtual int corners() const { return sides; }
};

extern Guard guard;
extern Shape shape;
extern int *middle;
extern int late;

int early = std::printf("%d %d %d\n", guard.level, shape.corners(), *middle);

Guard guard(7);
Shape shape(4);
int values[] = {1, 2, 3};
int *middle = values + 1;
int huge[100000000] = {};
int late = late + 1;

int main() { std::printf("%d %d\n", huge[99999999], late); }
