// A type with just one value, for an alternative that holds nothing.
#pragma once
#include <bits/hash.h>
#include <compare>

namespace std {

struct monostate {
    constexpr bool operator==(monostate) const noexcept { return true; }
    constexpr bool operator!=(monostate) const noexcept { return false; }
    constexpr bool operator<(monostate) const noexcept { return false; }
    constexpr bool operator>(monostate) const noexcept { return false; }
    constexpr bool operator<=(monostate) const noexcept { return true; }
    constexpr bool operator>=(monostate) const noexcept { return true; }
};

template <>
struct hash<monostate> {
    size_t operator()(monostate) const noexcept { return size_t(-7777); }
};

#if __cplusplus >= 202002L
constexpr strong_ordering operator<=>(monostate, monostate) noexcept { return strong_ordering::equal; }
#endif

}  // namespace std
