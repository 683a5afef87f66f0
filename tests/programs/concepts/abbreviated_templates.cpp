// Each `auto` parameter is a template parameter of its own, after those that are written.
#include <cstdio>

template <class T> concept Pointer = requires(T t) { *t; };
template <class T, int Bytes> concept Fits = sizeof(T) <= Bytes;

auto add(auto a, auto b) { return a + b; }
int count(const auto&... items) { return sizeof...(items); }
template <class Result> Result convert(auto value) { return Result(value); }

const char* kind(auto) { return "value"; }
const char* kind(Pointer auto) { return "pointer"; }
const char* width(Fits<2> auto...) { return "narrow"; }
const char* width(auto...) { return "wide"; }

Pointer auto first(auto& array) { return &array[0]; }
template <Fits<1> auto Letter> char letter() { return Letter; }

struct Total {
    double sum;
    Total(auto start) : sum(start) {}
    void add(auto amount);
};
void Total::add(auto amount) { sum += amount; }

int main() {
    int numbers[] = {7, 8};
    Pointer auto start = first(numbers);
    std::printf("%g %d %d %d\n", add(1, 0.5), add<int, int>(1.9, 1.9), count(1, "a", 2.0), convert<int>(2.7));
    std::printf("%s %s %s %s\n", kind(*start), kind(start), width('a', short(1)), width('a', 1));
    Total total = 1;
    total.add(0.25f);
    std::printf("%c %g\n", letter<'q'>(), total.sum);
}
