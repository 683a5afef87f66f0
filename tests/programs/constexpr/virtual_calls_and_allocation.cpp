// Virtual calls, casts, `new` and destructors give the same results in a constant as in a run.
#include <cstdio>

struct Log {
    long digits = 0;
    constexpr void add(int digit) { digits = digits * 10 + digit; }
};

struct Shape {
    Log& log;
    constexpr Shape(Log& log) : log(log) { log.add(sides()); }
    constexpr virtual ~Shape() { log.add(sides()); }
    constexpr virtual int sides() const { return 1; }
};
struct Named {
    constexpr virtual int letters() const = 0;
};
struct Square : Shape, Named {
    using Shape::Shape;
    constexpr ~Square() override { log.add(9); }
    constexpr int sides() const override { return 4; }
    constexpr int letters() const override { return 6; }
};

constexpr long life() {
    Log log;
    Shape* shape = new Square(log);
    log.add(shape->sides());
    delete shape;
    {
        Square local(log);
        Shape& base = local;
        log.add(dynamic_cast<Named&>(base).letters());
    }
    return log.digits;
}

constexpr int triangle(int rows) {
    int* widths = new int[rows]{};
    for (int row = 1; row < rows; row++) widths[row] = widths[row - 1] + row;
    int last = widths[rows - 1];
    delete[] widths;
    return last;
}

int main(int count, char**) {
    constexpr long folded = life();
    constexpr int sum = triangle(5);
    long (*volatile run)() = life;
    std::printf("%ld %ld %d %d\n", folded, run(), sum, triangle(4 + count));
}
