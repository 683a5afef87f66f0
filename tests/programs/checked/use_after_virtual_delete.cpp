// flags: --checked
struct Shape {
    virtual ~Shape() {}
    virtual int sides() { return 0; }
};

int main() {
    Shape* shape = new Shape;
    delete shape;
    return shape->sides();
}
