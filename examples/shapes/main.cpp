// A hierarchy in today's style. `minicpp run main.cpp` finds the two modules beside this file.
import figures;
import std;

static_assert(ConcreteShape<Square> && !ConcreteShape<Shape> && !ConcreteShape<int>);

int main() {
    Drawing drawing;
    drawing.add(Rectangle(2, 8));
    drawing.add(Circle(1));
    drawing.add(Square(3));
    drawing.list_by_area();

    std::println("a circle of radius 1 is smaller than a square of side 2: {}", Circle(1) < Square(2));
    std::println("a 2 by 8 rectangle differs from a square of side 4: {}", Rectangle(2, 8) != Square(4));
}
