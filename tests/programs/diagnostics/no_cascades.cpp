// One slip gives one error, however much of the program depends on what it broke.
struct Shape {
    Shape(doubel size);                 // error: unknown type name 'doubel'
    virtual double area() cosnt = 0;    // error: 'cosnt' is not declared
    Shape operatr+(const Shape &other); // error
};
struct Square : Shape {
    Square() : Shape(2) {}
    double area() const override { return 4; }
};

auto twice(int n) {
    return 2 * n // error: expected ';'
}

template <class T> T half(T n) { return n.half; } // error: has no member 'half'

int limit();
constexpr int size = limit(); // error: 'limit' is not constexpr
int table[size];

int main() {
    Square a, b;
    a + b;
    half(1), half(2.0);
    return twice(1) + table[0];
}
