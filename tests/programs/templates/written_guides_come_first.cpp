// Written deduction guides compete with copying and with default arguments.
#include <type_traits>
#include <utility>

template <class T> struct Wrapper {
    Wrapper(T) {}
};
template <class T> Wrapper(Wrapper<T>) -> Wrapper<Wrapper<T>>;

template <class T = int> struct Empty {};
Empty() -> Empty<char>;

template <class T> struct Holder {
    Holder(T) {}
};
template <class T> explicit Holder(T*) -> Holder<T* const>;
struct Derived : Holder<int> {};

int main() {
    Wrapper inner(1);
    Wrapper outer(inner);
    static_assert(std::is_same_v<decltype(outer), Wrapper<Wrapper<int>>>);
    Empty empty;
    static_assert(std::is_same_v<decltype(empty), Empty<char>>);
    int number = 0;
    Holder copied = &number;
    static_assert(std::is_same_v<decltype(copied), Holder<int*>>);
    std::pair<int, int> pairs[1] = {{number, 0}};
    for (std::pair pair : pairs) return pair.first;
}
