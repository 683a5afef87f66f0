// Every class of System V argument, as parameter and result, also once the registers have run out.
#include <cstdarg>
#include <cstdio>
#include <cstdlib>

template <class... Members> struct Record;
template <class A> struct Record<A> { A a; };
template <class A, class B> struct Record<A, B> { A a; B b; };
template <class A, class B, class C> struct Record<A, B, C> { A a; B b; C c; };
template <int size> struct Bytes { unsigned char bytes[size]; };
struct __attribute__((packed)) Packed { char a; long b; };
union Mixed { float real; int whole; };
struct Empty {};

template <class T> void fill(T& value, int& seed) { value = ++seed; }
template <class A> void fill(Record<A>& value, int& seed) { fill(value.a, seed); }
template <class A, class B> void fill(Record<A, B>& value, int& seed) { fill(value.a, seed), fill(value.b, seed); }
template <class A, class B, class C> void fill(Record<A, B, C>& value, int& seed) {
    fill(value.a, seed), fill(value.b, seed), fill(value.c, seed);
}
template <int size> void fill(Bytes<size>& value, int& seed) { for (auto& byte : value.bytes) byte = ++seed; }
void fill(Packed& value, int& seed) { value.a = ++seed, value.b = ++seed; }
void fill(Mixed& value, int& seed) { value.whole = ++seed; }
void fill(Empty&, int&) {}

template <class T> long sum(const T& value) { return value; }
template <class A> long sum(const Record<A>& value) { return sum(value.a); }
template <class A, class B> long sum(const Record<A, B>& value) { return 3 * sum(value.a) + sum(value.b); }
template <class A, class B, class C> long sum(const Record<A, B, C>& value) {
    return 9 * sum(value.a) + 3 * sum(value.b) + sum(value.c);
}
template <int size> long sum(const Bytes<size>& value) {
    long total = 0;
    for (auto byte : value.bytes) total = 2 * total + byte;
    return total;
}
long sum(const Packed& value) { return 3 * value.a + value.b; }
long sum(const Mixed& value) { return value.whole; }
long sum(const Empty&) { return 0; }

template <class T> __attribute__((noinline)) T make(int seed) {
    T value;
    fill(value, seed);
    return value;
}

template <class T> __attribute__((noinline)) long crowded(int a, int b, int c, int d, int e, T first, double f, T second,
                                                          short g, T third, T fourth, T fifth, float h) {
    return a + b + c + d + e + g + long(f + h) + sum(first) + 2 * sum(second) + 3 * sum(third) + 4 * sum(fourth) +
           5 * sum(fifth);
}

template <class T> long variadic(int count, ...) {
    va_list arguments, again;
    va_start(arguments, count);
    va_copy(again, arguments);
    long total = sum(va_arg(again, T));
    while (count--) total = 2 * total + sum(va_arg(arguments, T)), total += va_arg(arguments, int);
    va_end(again);
    va_end(arguments);
    return total;
}

template <class T> void check(const char* name) {
    T a = make<T>(10), b = make<T>(20);
    std::printf("%s: %ld %ld %ld\n", name, sum(a), crowded(1, 2, 3, 4, 5, a, 6, b, -7, make<T>(30), a, b, 8),
                variadic<T>(5, a, 1, b, 2, a, 3, b, 4, a, 5));
}

#define CHECK(...) check<__VA_ARGS__>(#__VA_ARGS__)

int main() {
    CHECK(long);
    CHECK(double);
    CHECK(long double);
    CHECK(__int128);
    CHECK(Record<float>);
    CHECK(Record<float, float>);
    CHECK(Record<float, float, float>);
    CHECK(Record<double, double>);
    CHECK(Record<int, float>);
    CHECK(Record<double, int>);
    CHECK(Record<char, double>);
    CHECK(Record<long, long>);
    CHECK(Record<int, int, int>);
    CHECK(Record<long, long, long>);
    CHECK(Record<long double>);
    CHECK(Record<Empty, double>);
    CHECK(Bytes<1>);
    CHECK(Bytes<3>);
    CHECK(Bytes<7>);
    CHECK(Bytes<13>);
    CHECK(Bytes<17>);
    CHECK(Packed);
    CHECK(Mixed);
    CHECK(Empty);
    std::div_t small = std::div(17, 5);
    std::ldiv_t large = std::ldiv(-17, 5);
    std::printf("%d %d %ld %ld %.2Lf\n", small.quot, small.rem, large.quot, large.rem, std::strtold("2.25", nullptr));
}
