// flags: -Wall -Wextra
// What a template holds has no body until it is instantiated, but is not undefined for that.
namespace {
template <class T> struct Hidden {
    friend bool operator==(Hidden, Hidden) { return true; }
    friend int weight(const Hidden*) { return 1; }
    inline int later() const;
    int size() const { return 0; }
    struct Inner { int get() { return 1; } };
    int total() { return size() + later() + Inner().get(); }
};
template <class T> int Hidden<T>::later() const { return 2; }
template <int N> int constant() { return N; }
struct Plain {
    template <class T> int pick() { return 1; }
    template <class T> int again() { return pick<T>() + pick<int>(); }
};
}  // namespace

template <class T> static int never_used() { return constant<1>(); }
template <class T> inline int declared_only();

template <class T> int apply(T value) {
    struct Local { int one() { return 1; } };
    auto twice = [](int number) { return 2 * number; };
    return twice(Local().one()) + value;
}

int main() {
    Hidden<int> hidden;
    return hidden.total() + weight(&hidden) + (hidden == hidden) + Plain().again<char>() + apply(0) - 9;
}
