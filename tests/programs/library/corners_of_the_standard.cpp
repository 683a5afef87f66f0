// Rules of the library that few programs meet.
// flags: -std=c++23
#include <algorithm>
#include <bitset>
#include <compare>
#include <cwchar>
#include <filesystem>
#include <format>
#include <limits>
#include <locale>
#include <memory>
#include <print>
#include <valarray>
#include <variant>

static_assert(std::is_same_v<std::decay_t<int() const>, int() const>);
static_assert(!std::is_constructible_v<std::filesystem::path, int*>);
static_assert(std::has_unique_object_representations_v<int>);
static_assert(std::is_layout_compatible_v<int, const int> && !std::is_layout_compatible_v<int, unsigned>);
static_assert(std::variant<int, std::string>("text").index() == 1);

struct Padded {
    Padded(short wide, char narrow) : wide(wide), narrow(narrow) {}
    short wide;
    char narrow;
};
struct Filled : Padded {
    char extra;
};

struct Grouped : std::numpunct<char> {
    char do_thousands_sep() const override { return '\''; }
    std::string do_grouping() const override { return "\3"; }
};

int main() {
    Filled source{{1, 'a'}, 's'}, target{{2, 'b'}, 't'};
    Padded* base = &source;
    std::copy(base, base + 1, static_cast<Padded*>(&target));
    std::println("{} {} {}", target.wide, target.narrow, target.extra);

    try {
        std::bitset<2> bits("10x");
    } catch (const std::invalid_argument&) {
        std::println("every digit is checked, and the first ones count: {}", std::bitset<2>("1001").to_string());
    }

    using limits = std::numeric_limits<double>;
    std::println("{}", std::strong_order(limits::signaling_NaN(), limits::quiet_NaN()) < 0);

    long values[] = {3, 4};
    std::println("{}", std::valarray(values, 2).sum());
    std::println("{}", std::make_shared<int[][2]>(3, {8, 9})[2][1]);
    std::println("{}", std::format(std::locale(std::locale(), new Grouped), "{:L}", 1234567));
    std::println("{}", std::wcstoll(std::format(L"{:x}", 255).c_str(), nullptr, 16));
}
