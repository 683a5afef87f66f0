// Division by a constant becomes a multiplication, which must agree with the processor's division at every edge.
#include <cstdio>
#include <limits>

static int checks, failures;

template <class T, T Divisor> void check_one(T dividend) {
    volatile T divisor = Divisor;
    ++checks;
    if (dividend / Divisor != dividend / divisor || dividend % Divisor != dividend % divisor) ++failures;
}

template <class T, T Divisor> void check_divisor() {
    const T least = std::numeric_limits<T>::min(), most = std::numeric_limits<T>::max();
    for (T step = 0; step < 3; ++step) {
        check_one<T, Divisor>(step);
        check_one<T, Divisor>(-step);
        check_one<T, Divisor>(least + step);
        check_one<T, Divisor>(most - step);
        check_one<T, Divisor>(most / Divisor * Divisor - step);
        check_one<T, Divisor>(least / Divisor * Divisor + step);
    }
    unsigned long state = Divisor;
    for (int round = 0; round < 200; ++round) {
        state = state * 6364136223846793005 + 1;
        check_one<T, Divisor>(T(state >> round % 40));
    }
}

template <class T, T... Divisors> void check() { (check_divisor<T, Divisors>(), ...); }

template <class T> void check_type() {
    const T most = std::numeric_limits<T>::max();
    check<T, 2, 3, 5, 6, 7, 10, 19, 64, 641, 1000000007, most / 2, most / 2 + 1, most / 2 + 2, most - 1, most>();
}

int main() {
    check_type<int>();
    check_type<unsigned>();
    check_type<long>();
    check_type<unsigned long>();
    std::printf("%d checks, %d failures\n", checks, failures);
}
