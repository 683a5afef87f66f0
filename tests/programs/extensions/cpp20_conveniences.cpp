// flags: -std=c++20
// Rewritten equality, aggregates from parentheses, and closures that can be default-constructed.
#include <cstdio>
#include <set>
#include <vector>

struct Point {
    int x;
    double y;
    bool operator==(const Point& other) const { return x == other.x; }
    bool operator==(int value) const { return x == value; }
};

int main() {
    std::vector<Point> points;
    points.emplace_back(1, 2);
    Point narrowed(2.9, 1);
    std::printf("%d %d %d %g\n", points[0] != narrowed, 2 == narrowed, 1 != points[0], points[0].y);
    std::set<int, decltype([](int a, int b) { return a > b; })> falling{1, 3, 2};
    std::printf("%d\n", *falling.begin());
}
