// A failed conversion says what was probably meant.
#include <string>

struct Shape {
    virtual ~Shape();
};
struct Circle : Shape {
    explicit Circle(double radius);
};
enum Day { monday };

void convert(Shape *shape, std::string name, const int limit, void *memory) {
    char letter = "a";             // error
    Circle round = new Circle(1);  // error
    Circle plain = 2.0;            // error
    Circle *down = shape;          // error
    const char *text = name;       // error
    int *changing = &limit;        // error
    int *numbers = memory;         // error
    Day day = 0;                   // error
    name = "to " + "do";           // error
    name = name + 1;               // error
    limit = 5.5;                   // error
}

int main() {}
