// Templates that differ only in their constraints, or in a namespace, are different functions.
#include <concepts>
#include <cstdio>

template <class T> int kind(T) { return 1; }
int before() { return kind(1); }
template <std::integral T> int kind(T) { return 2; }
int between() { return kind(1); }
template <std::integral T> int kind(T) requires(sizeof(T) == 4) { return 3; }

template <std::integral auto N> int value() { return 4; }
template <std::floating_point auto N> int value() { return 5; }

template <class T> struct Box {
    int size() { return 6; }
    int size() requires(sizeof(T) > 1) { return 7; }
};

int main() {
    auto deduced = &Box<int>::size;
    int (Box<int>::*named)() = &Box<int>::size;
    Box<int> box;
    std::printf("%d %d %d\n", before(), between(), kind('c'));
    std::printf("%d %d\n", value<1>(), value<1.5>());
    std::printf("%d %d\n", (box.*deduced)(), (box.*named)());
}
