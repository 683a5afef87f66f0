// Euclid's algorithm, under the name by which many programs call g++'s.
#pragma once

namespace std {

template <class T>
constexpr T __gcd(T a, T b) {
    while (b != 0) {
        T remainder = a % b;
        a = b;
        b = remainder;
    }
    return a;
}

}  // namespace std
