// Computed noexcept in types, members defined out of line, empty packs around lambdas, and deduction from values.
#include <cstdio>
#include <type_traits>

template <class T> using Callback = void (*)(T) noexcept(sizeof(T) > 1);
static_assert(std::is_same_v<Callback<int>, void (*)(int) noexcept> && std::is_same_v<Callback<char>, void (*)(char)>);

template <class T> struct Box {
    enum Size : int;
    ~Box();
};
template <class T> enum Box<T>::Size : int { small, large };
template <class T> Box<T>::~Box<T>() { std::puts("gone"); }

template <class... T> void each(T... values) {
    ([&] { std::printf("%d ", values); }(), ...);
    std::puts("end");
}

template <class T> auto next(T first) -> decltype(first + 1);
template <class U> auto next(U second) -> decltype(second + 1) { return second + 1; }

template <class T, class = void> constexpr bool takes_double = false;
template <class T> constexpr bool takes_double<T, std::void_t<decltype(T{std::declval<double>()})>> = true;

template <auto Method> struct Result;
template <class C, class R, R (C::*Method)()> struct Result<Method> { using type = R; };
struct Flags {
    int low : 3;
    char name() { return 'f'; }
};

int main() {
    Box<int> box;
    each();
    each(1, 2);
    Flags flags{1};
    auto& [low] = flags;
    low = 3;
    std::printf("%d %d %d %d\n", Box<int>::Size::large, next(4), takes_double<int>, takes_double<double>);
    std::printf("%zu %d\n", sizeof(Result<&Flags::name>::type), flags.low);
}
