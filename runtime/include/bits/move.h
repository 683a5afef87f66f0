// Moving, forwarding and swapping.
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

template <class T>
constexpr enable_if_t<__is_constructible(T, T&&) && __is_assignable(T&, T&&)> swap(T& a, T& b) noexcept(
    __is_nothrow_constructible(T, T&&) && __is_nothrow_assignable(T&, T&&)) {
    T saved(static_cast<T&&>(a));
    a = static_cast<T&&>(b);
    b = static_cast<T&&>(saved);
}

template <class T, size_t N>
constexpr void swap(T (&a)[N], T (&b)[N]) {
    for (size_t i = 0; i < N; ++i) swap(a[i], b[i]);
}

namespace detail {
template <class T, class U, class = void>
struct swapping {
    static constexpr bool valid = false;
    static constexpr bool nothrow = false;
};
template <class T, class U>
struct swapping<T, U, void_t<decltype(swap(std::declval<T>(), std::declval<U>()))>> {
    static constexpr bool valid = true;
    static constexpr bool nothrow = noexcept(swap(std::declval<T>(), std::declval<U>()));
};
}  // namespace detail

template <class T, class U>
inline constexpr bool is_swappable_with_v = detail::swapping<T, U>::valid;
template <class T, class U> struct is_swappable_with : bool_constant<is_swappable_with_v<T, U>> {};
template <class T>
inline constexpr bool is_swappable_v = detail::swapping<add_lvalue_reference_t<T>, add_lvalue_reference_t<T>>::valid;
template <class T> struct is_swappable : bool_constant<is_swappable_v<T>> {};
template <class T>
inline constexpr bool is_nothrow_swappable_v =
    detail::swapping<add_lvalue_reference_t<T>, add_lvalue_reference_t<T>>::nothrow;
template <class T> struct is_nothrow_swappable : bool_constant<is_nothrow_swappable_v<T>> {};
template <class T, class U> inline constexpr bool is_nothrow_swappable_with_v = detail::swapping<T, U>::nothrow;
template <class T, class U> struct is_nothrow_swappable_with : bool_constant<is_nothrow_swappable_with_v<T, U>> {};

}  // namespace std
