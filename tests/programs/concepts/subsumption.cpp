// Of two declarations that both fit, the one whose constraints imply the other's is chosen.
#include <cstdio>

template <class T> concept Walks = requires(T t) { t.walk(); };
template <class T> concept Swims = requires(T t) { t.swim(); };
template <class T> concept Moves = Walks<T> || Swims<T>;
template <class T> concept Amphibious = Walks<T> && Swims<T>;

struct Stone {};
struct Fish { void swim(); };
struct Cat { void walk(); };
struct Frog : Fish, Cat {};

template <class T> const char* travel(T) { return "stays"; }
template <Moves T> const char* travel(T) { return "moves"; }
template <class T> requires Walks<T> const char* travel(T) { return "walks"; }
template <class T> const char* travel(T) requires Amphibious<T> { return "does both"; }

template <class T> struct Pen { static constexpr const char* kind = "shelf"; };
template <Swims T> struct Pen<T> { static constexpr const char* kind = "tank"; };
template <Amphibious T> struct Pen<T> { static constexpr const char* kind = "pond"; };

template <class T> struct Keeper {
    const char* job() { return "rests"; }
    const char* job() requires Walks<T>;
    ~Keeper() = default;
    ~Keeper() requires Swims<T> { std::puts("  drains the water"); }
};
template <class T> const char* Keeper<T>::job() requires Walks<T> { return "holds the lead"; }
static_assert(__is_trivially_copyable(Keeper<Cat>) && !__is_trivially_copyable(Keeper<Fish>));

template <class T> void show(T animal) {
    std::printf("%s, %s, %s\n", travel(animal), Pen<T>::kind, Keeper<T>().job());
}

int main() {
    show(Stone{});
    show(Fish{});
    show(Cat{});
    show(Frog{});
}
