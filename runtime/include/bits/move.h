// Moving and forwarding.
#pragma once
#include <bits/type_transforms.h>

namespace std {

template <class T>
constexpr __remove_reference_t(T)&& move(T&& value) noexcept {
    return static_cast<__remove_reference_t(T)&&>(value);
}

template <class T>
constexpr T&& forward(__remove_reference_t(T)& value) noexcept {
    return static_cast<T&&>(value);
}
template <class T>
constexpr T&& forward(__remove_reference_t(T)&& value) noexcept {
    return static_cast<T&&>(value);
}

namespace detail {
// A move that may throw would leave the source half emptied, so a copy is taken where possible.
template <class T>
using safely_moved =
    conditional_t<!__is_nothrow_constructible(T, T&&) && __is_constructible(T, const T&), const T&, T&&>;
}  // namespace detail

template <class T>
constexpr detail::safely_moved<T> move_if_noexcept(T& value) noexcept {
    return static_cast<T&&>(value);
}

template <class T>
constexpr T* addressof(T& object) noexcept {
    return __builtin_addressof(object);
}
template <class T> const T* addressof(const T&&) = delete;

}  // namespace std
