// `explicit(condition)` is decided for each specialisation.
#include <cstdio>

template <class Held> struct Number {
    template <class From> explicit(sizeof(From) > sizeof(Held)) Number(From) {}
    explicit(sizeof(Held) > 1) operator bool() const { return true; }
};

template <class To> void accept(To);
template <class From, class To> void report() {
    std::printf("implicit %d, explicit %d\n", requires(From from) { accept<To>(from); }, requires(From from) { To(from); });
}

int main() {
    report<short, Number<int>>();
    report<long, Number<int>>();
    report<Number<char>, bool>();
    report<Number<int>, bool>();
}
