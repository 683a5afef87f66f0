// The derived classes live in another module, and fill the slots of the same vtable.
export module figures;
export import shapes;
import std;

// Not exported, so no importer can name it.
double squared(double length) { return length * length; }

export class Circle final : public Shape {
public:
    explicit Circle(double radius) : radius(radius) {}
    std::string_view name() const override { return "circle"; }
    double area() const override { return std::numbers::pi * squared(radius); }

private:
    double radius;
};

export class Rectangle : public Shape {
public:
    Rectangle(double width, double height) : width(width), height(height) {}
    std::string_view name() const override { return "rectangle"; }
    double area() const override { return width * height; }

private:
    double width, height;
};

export class Square final : public Rectangle {
public:
    explicit Square(double side) : Rectangle(side, side) {}
    std::string_view name() const override { return "square"; }
};
