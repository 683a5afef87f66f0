// The base class, and what a class must offer to join the hierarchy.
export module shapes;
import std;

export class Shape {
public:
    virtual ~Shape() = default;
    virtual std::string_view name() const = 0;
    virtual double area() const = 0;

    // These two serve all six comparisons: `a < b` becomes `(a <=> b) < 0`.
    std::partial_ordering operator<=>(const Shape& other) const { return area() <=> other.area(); }
    bool operator==(const Shape& other) const { return area() == other.area(); }
};

// A concept is checked while compiling, and costs the object nothing. A virtual call is bound while running.
export template <class T>
concept ConcreteShape = std::derived_from<T, Shape> && !std::is_abstract_v<T>;

export class Drawing {
public:
    template <ConcreteShape T> void add(T shape) { shapes.push_back(std::make_unique<T>(std::move(shape))); }

    void list_by_area() {
        std::sort(shapes.begin(), shapes.end(), [](const auto& a, const auto& b) { return *a < *b; });
        for (const auto& shape : shapes) std::println("{:<10}{:6.2f}", shape->name(), shape->area());
    }

private:
    std::vector<std::unique_ptr<Shape>> shapes;
};
