// The library's literal types work at compile time.
#include <algorithm>
#include <array>
#include <chrono>
#include <complex>
#include <cstdio>
#include <limits>
#include <optional>
#include <string_view>
#include <tuple>
#include <utility>
using namespace std::literals;

template <std::size_t N> constexpr std::array<bool, N> sieve() {
    std::array<bool, N> composite{};
    for (std::size_t i = 2; i * i < N; ++i)
        for (std::size_t j = i * i; j < N; j += i) composite[j] = true;
    return composite;
}
constexpr auto composite = sieve<5000>();
static_assert(composite[4998] && !composite[4999] && composite.size() == 5000 && *composite.rbegin() == false);

constexpr std::string_view path = "src/main.cpp";
static_assert(path.substr(path.find('/') + 1) == "main.cpp"sv && path.rfind('.') == 8 && path > "abc");

constexpr std::optional<int> half(int n) { return n % 2 ? std::nullopt : std::optional<int>(n / 2); }
static_assert(*half(8) == 4 && !half(3) && half(3).value_or(-1) == -1);

constexpr int unpacked() {
    auto [a, b] = std::pair{1, 2};
    return std::apply([](int x, int y, int z) { return x + y + z; }, std::make_tuple(a, b, 3));
}
static_assert(unpacked() == 6 && std::tuple{1, 'a'} < std::tuple{1, 'b'});

constexpr int marks[] = {4, 9, 2};
static_assert(std::max({1, 5, 3}) == 5 && std::clamp(7, 0, 5) == 5 && *std::min_element(marks, marks + 3) == 2);
static_assert(std::size(marks) == 3 && 2min + 30s == 150s);
static_assert(std::complex<double>(1, 2).imag() == 2);
static_assert(std::numeric_limits<double>::infinity() > std::numeric_limits<double>::max());
static_assert(std::numeric_limits<float>::quiet_NaN() != std::numeric_limits<float>::quiet_NaN());

int main() { std::printf("%td\n", std::count(composite.begin() + 2, composite.end(), false)); }
