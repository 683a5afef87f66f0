// The four kinds of requirement. One that cannot be formed is false, and no error.
#include <cstdio>

template <class T, class U> constexpr bool is_same = false;
template <class T> constexpr bool is_same<T, T> = true;
template <class T, class U> concept Same = is_same<T, U>;

template <class T> concept Addable = requires(T a, T b) { a + b; };
template <class T> concept HasUnit = requires { typename T::Unit; };
template <class T> concept Sized = requires(const T& t) { { t.size() } noexcept -> Same<int>; };
template <class T> concept Small = requires { requires sizeof(T) <= 4; };

struct Bag {
    using Unit = char;
    long items;
    int size() const noexcept;
};
struct MayThrow { int size() const; };
struct OtherResult { long size() const noexcept; };
class Secretive { int size() const noexcept; };

template <class T> void report(const char* name) {
    std::printf("%s: %d %d %d %d\n", name, Addable<T>, HasUnit<T>, Sized<T>, Small<T>);
}

// The right operand is not even formed unless the left one holds.
template <class T> struct Refuses { static_assert(sizeof(T) == 0); };
template <class T> concept Guarded = HasUnit<T> && Refuses<T>::value;
static_assert(!Guarded<int>);

template <class T> const char* measure(T thing) {
    if constexpr (requires { thing.items; }) return "has items";
    else return "has none";
}

int main() {
    report<int>("int");
    report<void>("void");
    report<Bag>("Bag");
    report<MayThrow>("MayThrow");
    report<OtherResult>("OtherResult");
    report<Secretive>("Secretive");
    std::printf("%s, %s\n", measure(Bag{}), measure(1));
}
