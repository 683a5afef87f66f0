// Exchanging two values, and the traits that tell whether that can be done.
#pragma once
#include <bits/move.h>

namespace std {

template <class T> struct is_swappable;
template <class T> struct is_nothrow_swappable;

template <class T>
constexpr enable_if_t<__is_constructible(T, T&&) && __is_assignable(T&, T&&)> swap(T& a, T& b) noexcept(
    __is_nothrow_constructible(T, T&&) && __is_nothrow_assignable(T&, T&&)) {
    T saved(static_cast<T&&>(a));
    a = static_cast<T&&>(b);
    b = static_cast<T&&>(saved);
}

template <class T, size_t N>
constexpr enable_if_t<is_swappable<T>::value> swap(T (&a)[N], T (&b)[N]) noexcept(is_nothrow_swappable<T>::value) {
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
template <class T> using self_swapping = swapping<add_lvalue_reference_t<T>, add_lvalue_reference_t<T>>;
}  // namespace detail

template <class T> inline constexpr bool is_swappable_v = detail::self_swapping<T>::valid;
template <class T> struct is_swappable : bool_constant<is_swappable_v<T>> {};
template <class T> inline constexpr bool is_nothrow_swappable_v = detail::self_swapping<T>::nothrow;
template <class T> struct is_nothrow_swappable : bool_constant<is_nothrow_swappable_v<T>> {};

template <class T, class U>
inline constexpr bool is_swappable_with_v = detail::swapping<T, U>::valid && detail::swapping<U, T>::valid;
template <class T, class U> struct is_swappable_with : bool_constant<is_swappable_with_v<T, U>> {};
template <class T, class U>
inline constexpr bool is_nothrow_swappable_with_v = detail::swapping<T, U>::nothrow && detail::swapping<U, T>::nothrow;
template <class T, class U> struct is_nothrow_swappable_with : bool_constant<is_nothrow_swappable_with_v<T, U>> {};

}  // namespace std
