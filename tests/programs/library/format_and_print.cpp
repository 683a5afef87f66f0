// std::format's specifications, a program's own formatters, and std::print.
#include <format>
#include <iostream>
#include <limits>
#include <numbers>
#include <print>

struct Point {
    int x, y;
};

template <>
struct std::formatter<Point> {
    bool is_short = false;

    constexpr auto parse(std::format_parse_context& context) {
        auto next = context.begin();
        if (next != context.end() && *next == 's') is_short = true, ++next;
        return next;
    }
    auto format(const Point& point, std::format_context& context) const {
        if (is_short) return std::format_to(context.out(), "{},{}", point.x, point.y);
        return std::format_to(context.out(), "({}, {})", point.x, point.y);
    }
};

enum class Suit { hearts, spades };

template <>
struct std::formatter<Suit> : std::formatter<std::string_view> {
    template <class Context>
    auto format(Suit suit, Context& context) const {
        return std::formatter<std::string_view>::format(suit == Suit::hearts ? "hearts" : "spades", context);
    }
};

template <class... Args>
void note(std::format_string<Args...> text, Args&&... args) {
    std::cout << "note: " << std::vformat(text.get(), std::make_format_args(args...)) << '\n';
}

int main() {
    std::println("{} {} {} {} {} {{{}}}", 1, -2L, 'c', true, "text", std::string("string"));
    std::println("{1}{0}{1}", 'a', 'b');
    std::println("[{:6}] [{:6}] [{:*<6}] [{:*^6}] [{:>6}] [{:é^5}]", 42, 'x', 42, "abc", false, "ü");
    std::println("{:+} {: } {:06} {:#x} {:#06X} {:#b} {:#o} {:d} {:c}", 1, 1, -42, 255, 255, 5u, 8, 'a', 97);
    std::println("{} {} {} {} {} {}", 0.1, 0.1f, 1e21, 100000.0, 1.0 / 3, std::numbers::pi);
    std::println("{:.2f} {:e} {:G} {:.3} {:a} {:#} {:#g} {:+010.1f}", 2.675, 1234.5, 1e-10, 1234.5, 1.5, 2.0, 0.5,
                 3.14);
    std::println("{:06} {:F}", std::numeric_limits<double>::infinity(), std::numeric_limits<double>::quiet_NaN());
    std::println("[{:{}.{}f}] [{:.3}] {} {}", 3.14159, 8, 2, "truncated", nullptr, (void*)0xbeef);
    std::println(stdout, "{} {:s} [{:>8}]", Point{1, 2}, Point{3, 4}, Suit::spades);
    std::println(std::cout, "{}", std::formatted_size("{:10}", 1));
    note("{} of {}", 3, Suit::hearts);

    char four[5] = {};
    auto size = std::format_to_n(four, 4, "{}", 1234567).size;
    std::print("{} of {}\n", four, size);

    for (const char* text : {"{", "}", "{} {}", "{0} {}", "{:s}", "{:.2}", "{:q}"}) {
        try {
            int one = 1;
            (void)std::vformat(text, std::make_format_args(one));
        } catch (const std::format_error&) {
            std::print("refused ");
        }
    }
    std::println();
}
