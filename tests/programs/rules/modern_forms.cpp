#include <compare>

struct Point { int x, y; };
struct Solid : Point { int z; };
bool operator==(const Point&, const Point&) = default;  // error: friend

struct Shape { virtual void draw(); };
struct Circle : Shape { void draw(this Circle&); };  // error: 'this' parameter
struct Square { void scale(int, this Square&); };  // error: first parameter

consteval int square(int n) { return n * n; }
int apply(int (*function)(int));
consteval int twice();
constexpr int twice() { return 2; }  // error: consteval

template <class T> concept Any = true;
template <Any T> struct Box;
template <class T> struct Box {};  // error: other template parameters

auto global = [&] { return 1; };  // error: nothing to capture
constexpr double huge = 1e308 * 10;  // error: too large

int main() {
    int row[2]{}, other[2]{}, n = 0;
    Point mixed{1, .y = 2};  // error: either all
    auto [z] = Solid{};  // error: one plain class
    auto order = row <=> other;  // error
    apply(square);  // error: consteval
    [n](int n) {};  // error: both captured
    [n](this auto&&) mutable {};  // error: mutable
    for (constexpr int cell : row) {}  // error: constexpr
    return requires { n.size(); };  // error
}
