// Arithmetic, functions and streaming of complex numbers.
#include <complex>
#include <iomanip>
#include <iostream>

using namespace std::complex_literals;

int main() {
    constexpr std::complex<double> a(3, 4), b = 2.0;
    std::complex<float> narrow(a);
    std::cout << a + b << a - 1.0 << 1.0 - a << a * a << a / (1.0 - 2i) << 2.0 / a << -narrow << (a == 3.0) << '\n';
    std::cout << abs(a) << ' ' << arg(a) << ' ' << norm(a) << conj(a) << std::polar(2.0, 0.5) << '\n';
    std::cout << sqrt(-4.0 + 0i) << exp(M_PI * 1i) << log(a) << log10(a) << sin(a) << acosh(narrow) << '\n';
    std::cout << pow(1i, 2) << pow(1i, 2.0) << pow(a, -3) << pow(a, a) << pow(2.0, a) << '\n';
    std::cout << std::fixed << std::setprecision(1) << std::setw(12) << a << std::complex<int>(7, 1) / 2 << '\n';

    std::istringstream in("(1,2) (3) 4 (5;6)");
    for (std::complex<double> z; in >> z;) std::cout << z;
    std::cout << '\n';
}
