// Slicing, and deleting through a base, where the library makes the copy or does the deleting.
#include <memory>
#include <sstream>
#include <vector>

struct Shape {
    virtual int sides() const { return 0; }
};

struct Square : Shape {
    int sides() const override { return 4; }
};

void mistakes(Square square) {
    std::vector<Shape> shapes;
    shapes.push_back(square);  // warning: slices a 'Square'
    shapes.insert(shapes.begin(), Square());  // warning: slices a 'Square'
    std::unique_ptr<Shape> first(new Square);  // warning: does not destroy a 'Square'
    std::vector<std::unique_ptr<Shape>> owners;
    owners.push_back(std::make_unique<Square>());  // warning: does not destroy a 'Square'
}

void correct(Square square, void (*destroy)(Shape*)) {
    std::vector<Shape*> shapes;
    shapes.push_back(&square);
    std::vector<std::reference_wrapper<Shape>> references;
    references.push_back(square);
    std::shared_ptr<Shape> shared = std::make_unique<Square>();
    std::unique_ptr<Shape> exact(new Shape), moved = std::move(exact);
    std::unique_ptr<Shape, void (*)(Shape*)> custom(new Square, destroy);
    std::unique_ptr<std::ostream> stream = std::make_unique<std::ostringstream>();
}

int main() {}
