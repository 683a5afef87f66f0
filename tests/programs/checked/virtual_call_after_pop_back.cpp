// flags: --checked
#include <vector>

struct Shape {
    virtual ~Shape() {}
    virtual int sides() const { return 0; }
};

int main() {
    std::vector<Shape> shapes(2);
    Shape* last = &shapes.back();
    shapes.pop_back();
    return last->sides();
}
