// flags: --trace
// A dynamic type is spelled as the source spells it, not as its symbol does.
#include <string>

namespace {
struct Shape {
    virtual void draw() {}
};
}  // namespace

template <class T>
struct Labelled : Shape {
    void draw() override {}
};

int main() {
    struct Local : Labelled<std::string> {} local;
    Shape& shape = local;
    shape.draw();
}
