// A call through a null pointer stops with the call stack, after the output so far.
// flags: --checked
#include <cstdio>

struct Shape {
    virtual int sides() const { return 0; }
};

int count(const Shape* shape) { return shape->sides(); }

int main() {
    Shape shape;
    std::printf("%d\n", count(&shape));
    std::printf("%d\n", count(nullptr));
}
