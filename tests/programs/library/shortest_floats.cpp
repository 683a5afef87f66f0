// A number is printed with the fewest digits that read back as it, and of those with the nearest.
#include <charconv>
#include <cmath>
#include <print>
#include <random>

template <class Real>
bool reads_back(Real value) {
    char text[64];
    Real parsed;
    std::from_chars(text, std::to_chars(text, text + sizeof text, value).ptr, parsed);
    return parsed == value;
}

int main() {
    std::println("{} {} {} {} {} {}", 0.0, -0.0, 0.1, 0.1 + 0.2, 1.0 / 3, -2.5);
    std::println("{} {} {} {} {} {}", 1e-4, 1.5e-5, 1e4, 1e5, 123456789.0, 1e15);
    std::println("{} {} {} {}", 0.1f, 1.0f / 3, 16777215.0f, 3e10f);
    // The gap below a power of two is half of that above it.
    std::println("{} {} {}", std::ldexp(1.0, -25), std::ldexp(1.0, -44), std::ldexp(1.0, 89));

    char text[16];
    std::println("{}", std::string(text, std::to_chars(text, text + 16, 1.0, std::chars_format::fixed, -1).ptr));

    std::mt19937_64 random(1);
    int failures = 0;
    for (int round = 0; round < 2000; ++round) {
        double value = std::ldexp(double(random() >> 11), -int(random() % 100));
        failures += !reads_back(value) + !reads_back(float(value));
    }
    std::println("{} failures", failures);
}
