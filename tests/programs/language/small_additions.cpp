// flags: -std=c++23
// Some of the smaller things that C++20 and C++23 added.
#include <cstdio>
#include <type_traits>

struct Noisy { ~Noisy() { std::puts("~Noisy"); } };
struct Viewer { const Noisy& seen; };

constexpr int width = 5;
struct Bits { int low : 4 {1}; int high : width {2}; int cast : int{3} = 3; };

template <class T> struct Base { Base(T) {} };
template <class T> struct Heir : Base<T> {
    using Base<T>::Base;
    template <class U = void> Heir(T, T) : Base<T>(T{}) {}
};
static_assert(std::is_same_v<decltype(Heir(1.5)), Heir<double>>);
static_assert(std::is_same_v<decltype(Heir('a', 'b')), Heir<char>>);

struct Meters {
    int value;
    template <class Self> operator int(this Self&& self) { return self.value; }
};

struct MoveOnly { MoveOnly() = default; MoveOnly(MoveOnly&&) = default; };
void hurl(MoveOnly thing) { throw thing; }

struct Pair { int first; char second; };
struct Twin { const int one; char other; };
static_assert(__is_layout_compatible(Pair, Twin) && !__is_layout_compatible(Pair, Meters));

auto sum = []<int A = 3, int B = 4>() { return A + B; };

int main() {
    // Unlike braces, parentheses do not keep the temporary alive.
    [[maybe_unused]] Viewer viewer(Noisy{});
    std::puts("after the viewer");

    Bits bits;
    int distance = Meters{7};
    int numbers[3] = {1, 2, 3};
    int (*unbounded)[] = &numbers;
    std::printf("%d %d %d %d %d %d\n", bits.low, bits.high, bits.cast, distance, (*unbounded)[2], sum());
    std::puts("\N{GREEK SMALL LETTER PI}");
    try { hurl({}); } catch (MoveOnly&) { std::puts("moved"); }
}
