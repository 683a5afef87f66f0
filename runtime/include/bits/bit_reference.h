// What stands in for a `bool&` to a single bit of a vector<bool> or a bitset.
#pragma once
#include <bits/type_transforms.h>

namespace std {
namespace detail {

// The base class makes argument-dependent lookup search `std`, where `swap` is.
struct bit_reference : remove_cv<bool> {
    unsigned long* word;
    unsigned long mask;

    constexpr bit_reference(unsigned long* words, size_t index) noexcept
        : word(words + index / 64), mask(1UL << index % 64) {}
    bit_reference(const bit_reference&) = default;

    constexpr operator bool() const noexcept { return (*word & mask) != 0; }
    constexpr bool operator~() const noexcept { return (*word & mask) == 0; }

    constexpr bit_reference& operator=(bool value) noexcept {
        *word = value ? *word | mask : *word & ~mask;
        return *this;
    }
    constexpr bit_reference& operator=(const bit_reference& other) noexcept { return *this = bool(other); }
    constexpr const bit_reference& operator=(bool value) const noexcept {
        bit_reference(*this) = value;
        return *this;
    }
    constexpr bit_reference& flip() noexcept {
        *word ^= mask;
        return *this;
    }
};

}  // namespace detail

constexpr void swap(detail::bit_reference a, detail::bit_reference b) noexcept {
    bool saved = a;
    a = b;
    b = saved;
}
constexpr void swap(detail::bit_reference a, bool& b) noexcept {
    bool saved = a;
    a = b;
    b = saved;
}
constexpr void swap(bool& a, detail::bit_reference b) noexcept { std::swap(b, a); }

}  // namespace std
