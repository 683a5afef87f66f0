// flags: -std=c++23
// <complex.h> leaves std::complex alone, and a pointer to volatile prints as an address.
#include <complex.h>
#include <math.h>
#include <tgmath.h>

#include <iostream>

int main() {
    std::complex<double> number(3, 4);
    std::cout << abs(number) << ' ' << sizeof scalbln(1.0f, 2L) << '\n';
    std::cout << reinterpret_cast<volatile int*>(16) << ' ' << reinterpret_cast<int*>(32) << '\n';
}
