// A missing ';' is reported on its own line, and nothing else is.
class Shape;
class Canvas           // error: expected ';'
class Brush;

class Shape {
public:
    int sides;
}                      // error: expected ';'
void draw(Shape shape) {}

struct Pen {
    using Ink = Pen    // error: expected ';'
    static int made;
    int width = 2      // error: expected ';'
    Pen(int) {}
};

int main() {
    int* first = new int(1) // error: expected ';'
    int* second = first;
    return *second;
}
