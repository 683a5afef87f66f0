// stoi and its kin, to_string, and the overloads of <cmath>.
#include <cmath>
#include <iostream>
#include <stdexcept>
#include <string>
#include <type_traits>

template <class Convert>
void attempt(const char* text, Convert convert) {
    size_t used = 0;
    try {
        std::cout << convert(text, &used) << " from " << used << " characters\n";
    } catch (const std::invalid_argument& error) {
        std::cout << "invalid_argument " << error.what() << '\n';
    } catch (const std::out_of_range& error) {
        std::cout << "out_of_range " << error.what() << '\n';
    }
}

static_assert(std::is_same_v<decltype(std::sqrt(2)), double>);
static_assert(std::is_same_v<decltype(std::sqrt(2.0f)), float>);
static_assert(std::is_same_v<decltype(std::pow(2.0f, 2)), double>);
static_assert(std::is_same_v<decltype(std::pow(2, 2.0L)), long double>);
static_assert(std::is_same_v<decltype(std::abs(2LL)), long long>);

int main() {
    for (long number : {0L, 9L, -10L, 999999999999999L, -99999999999999L, -100000000000000L, 1000000000000000L}) {
        std::cout << std::to_string(number) << '\n';
    }
    for (const char* text : {" 42abc", "-0x1f", "", "2147483648", "1e400"}) {
        attempt(text, [](const char* text, size_t* used) { return std::stoi(text, used); });
        attempt(text, [](const char* text, size_t* used) { return std::stoull(text, used, 0); });
        attempt(text, [](const char* text, size_t* used) { return std::stod(text, used); });
    }
    std::cout << std::to_string(-9223372036854775807L - 1) << ' ' << std::to_string(4000000000u) << ' '
              << std::to_string(0.0000005) << ' ' << std::to_string(1e20f) << ' ' << std::to_string(2.5L) << '\n';
    std::cout << std::pow(2, 10) << ' ' << std::abs(-1.5) << ' ' << std::hypot(3, 4.0f) << ' ' << std::lround(2.5)
              << ' ' << std::isnan(NAN) << std::isinf(-HUGE_VAL) << std::isfinite(1) << std::signbit(-0.0) << ' '
              << M_PI << '\n';
}
