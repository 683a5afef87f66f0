#include <chrono>
#include <cstdio>
#include <functional>

struct Meters { explicit Meters(double value) : value(value) {} double value; };
struct Feet { explicit operator Meters() const { return Meters(0.5); } };

struct Cell {
    int content = 7;
    operator int&() { return content; }
};
const char* kind(int&) { return "lvalue"; }
const char* kind(int&&) { return "rvalue"; }
const char* widened(long&&) { return "temporary"; }

int main() {
    std::printf("%g\n", Meters{Feet{}}.value);
    using namespace std::chrono;
    std::printf("%d\n", int(local_days{year{1970} / February / 1}.time_since_epoch().count()));

    Cell cell;
    std::reference_wrapper<int> content(cell);
    ++content.get();
    std::printf("%s %s %d\n", kind(cell), widened(cell), cell.content);
}
