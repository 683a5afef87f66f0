// The three types that `<=>` yields. Their values are those of g++, so they can cross to its code.
#pragma once
#include <bits/size_types.h>

#if __cplusplus >= 202002L
namespace std {

namespace detail {
enum class order_value : signed char { less = -1, equal, greater, unordered };
// Only a literal 0 converts to a pointer.
struct zero {
    constexpr zero(zero*) noexcept {}
};
}  // namespace detail

class partial_ordering {
    signed char value;

public:
    constexpr explicit partial_ordering(detail::order_value given) noexcept : value(static_cast<signed char>(given)) {}

    static const partial_ordering less, equivalent, greater, unordered;

    friend constexpr bool operator==(partial_ordering a, partial_ordering b) noexcept { return a.value == b.value; }
    friend constexpr bool operator==(partial_ordering a, detail::zero) noexcept { return a.value == 0; }
    friend constexpr bool operator<(partial_ordering a, detail::zero) noexcept { return a.value == -1; }
    friend constexpr bool operator>(partial_ordering a, detail::zero) noexcept { return a.value == 1; }
    friend constexpr bool operator<=(partial_ordering a, detail::zero) noexcept { return a.value <= 0; }
    friend constexpr bool operator>=(partial_ordering a, detail::zero) noexcept { return a.value == 0 || a.value == 1; }
    friend constexpr bool operator<(detail::zero, partial_ordering a) noexcept { return a.value == 1; }
    friend constexpr bool operator>(detail::zero, partial_ordering a) noexcept { return a.value == -1; }
    friend constexpr bool operator<=(detail::zero, partial_ordering a) noexcept { return a.value == 0 || a.value == 1; }
    friend constexpr bool operator>=(detail::zero, partial_ordering a) noexcept { return a.value <= 0; }
    friend constexpr partial_ordering operator<=>(partial_ordering a, detail::zero) noexcept { return a; }
    friend constexpr partial_ordering operator<=>(detail::zero, partial_ordering a) noexcept {
        return a.value == 2 ? a : partial_ordering(detail::order_value(-a.value));
    }
};

inline constexpr partial_ordering partial_ordering::less{detail::order_value::less};
inline constexpr partial_ordering partial_ordering::equivalent{detail::order_value::equal};
inline constexpr partial_ordering partial_ordering::greater{detail::order_value::greater};
inline constexpr partial_ordering partial_ordering::unordered{detail::order_value::unordered};

class weak_ordering {
    signed char value;

public:
    constexpr explicit weak_ordering(detail::order_value given) noexcept : value(static_cast<signed char>(given)) {}

    static const weak_ordering less, equivalent, greater;

    constexpr operator partial_ordering() const noexcept { return partial_ordering(detail::order_value(value)); }

    friend constexpr bool operator==(weak_ordering a, weak_ordering b) noexcept { return a.value == b.value; }
    friend constexpr bool operator==(weak_ordering a, detail::zero) noexcept { return a.value == 0; }
    friend constexpr bool operator<(weak_ordering a, detail::zero) noexcept { return a.value == -1; }
    friend constexpr bool operator>(weak_ordering a, detail::zero) noexcept { return a.value == 1; }
    friend constexpr bool operator<=(weak_ordering a, detail::zero) noexcept { return a.value <= 0; }
    friend constexpr bool operator>=(weak_ordering a, detail::zero) noexcept { return a.value == 0 || a.value == 1; }
    friend constexpr bool operator<(detail::zero, weak_ordering a) noexcept { return a.value == 1; }
    friend constexpr bool operator>(detail::zero, weak_ordering a) noexcept { return a.value == -1; }
    friend constexpr bool operator<=(detail::zero, weak_ordering a) noexcept { return a.value == 0 || a.value == 1; }
    friend constexpr bool operator>=(detail::zero, weak_ordering a) noexcept { return a.value <= 0; }
    friend constexpr weak_ordering operator<=>(weak_ordering a, detail::zero) noexcept { return a; }
    friend constexpr weak_ordering operator<=>(detail::zero, weak_ordering a) noexcept {
        return weak_ordering(detail::order_value(-a.value));
    }
};

inline constexpr weak_ordering weak_ordering::less{detail::order_value::less};
inline constexpr weak_ordering weak_ordering::equivalent{detail::order_value::equal};
inline constexpr weak_ordering weak_ordering::greater{detail::order_value::greater};

class strong_ordering {
    signed char value;

public:
    constexpr explicit strong_ordering(detail::order_value given) noexcept : value(static_cast<signed char>(given)) {}

    static const strong_ordering less, equivalent, greater, equal;

    constexpr operator partial_ordering() const noexcept { return partial_ordering(detail::order_value(value)); }
    constexpr operator weak_ordering() const noexcept { return weak_ordering(detail::order_value(value)); }

    friend constexpr bool operator==(strong_ordering a, strong_ordering b) noexcept { return a.value == b.value; }
    friend constexpr bool operator==(strong_ordering a, detail::zero) noexcept { return a.value == 0; }
    friend constexpr bool operator<(strong_ordering a, detail::zero) noexcept { return a.value == -1; }
    friend constexpr bool operator>(strong_ordering a, detail::zero) noexcept { return a.value == 1; }
    friend constexpr bool operator<=(strong_ordering a, detail::zero) noexcept { return a.value <= 0; }
    friend constexpr bool operator>=(strong_ordering a, detail::zero) noexcept { return a.value == 0 || a.value == 1; }
    friend constexpr bool operator<(detail::zero, strong_ordering a) noexcept { return a.value == 1; }
    friend constexpr bool operator>(detail::zero, strong_ordering a) noexcept { return a.value == -1; }
    friend constexpr bool operator<=(detail::zero, strong_ordering a) noexcept { return a.value == 0 || a.value == 1; }
    friend constexpr bool operator>=(detail::zero, strong_ordering a) noexcept { return a.value <= 0; }
    friend constexpr strong_ordering operator<=>(strong_ordering a, detail::zero) noexcept { return a; }
    friend constexpr strong_ordering operator<=>(detail::zero, strong_ordering a) noexcept {
        return strong_ordering(detail::order_value(-a.value));
    }
};

inline constexpr strong_ordering strong_ordering::less{detail::order_value::less};
inline constexpr strong_ordering strong_ordering::equivalent{detail::order_value::equal};
inline constexpr strong_ordering strong_ordering::greater{detail::order_value::greater};
inline constexpr strong_ordering strong_ordering::equal{detail::order_value::equal};

constexpr bool is_eq(partial_ordering order) noexcept { return order == 0; }
constexpr bool is_neq(partial_ordering order) noexcept { return order != 0; }
constexpr bool is_lt(partial_ordering order) noexcept { return order < 0; }
constexpr bool is_lteq(partial_ordering order) noexcept { return order <= 0; }
constexpr bool is_gt(partial_ordering order) noexcept { return order > 0; }
constexpr bool is_gteq(partial_ordering order) noexcept { return order >= 0; }

}  // namespace std
#endif
