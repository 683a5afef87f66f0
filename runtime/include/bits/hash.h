// std::hash for numbers, enumerations and pointers. The values are those of g++'s library, so
// unordered containers iterate in the same order.
#pragma once
#include <type_traits>

namespace std {
namespace detail {

size_t hash_bytes(const void* bytes, size_t length) noexcept asm("__minicpp_hash_bytes");

// A type without a hash gets one that cannot be constructed.
template <class T, bool IsScalar>
struct scalar_hash {
    scalar_hash() = delete;
    scalar_hash(const scalar_hash&) = delete;
    scalar_hash& operator=(const scalar_hash&) = delete;
};

template <class T>
struct scalar_hash<T, true> {
    using argument_type = T;
    using result_type = size_t;

    size_t operator()(T value) const noexcept {
        if constexpr (__is_same(T, long double)) {
            return scalar_hash<double, true>()(double(value));
        } else if constexpr (__is_floating_point(T)) {
            // Both zeros are equal, so they must hash alike.
            return value == 0 ? 0 : detail::hash_bytes(&value, sizeof value);
        } else {
            return (size_t)value;
        }
    }
};

}  // namespace detail

template <class T>
struct hash : detail::scalar_hash<T, __is_scalar(T) && !__is_member_pointer(T)> {};

namespace detail {
template <class T> inline constexpr bool has_hash = __is_constructible(hash<__remove_cv(T)>);
}  // namespace detail

}  // namespace std
