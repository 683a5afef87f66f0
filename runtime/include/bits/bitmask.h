// The operators of enumerations whose values are sets of flags, such as ios::openmode.
#pragma once
#include <bits/type_transforms.h>

namespace std {
namespace detail {
// Each such enumeration specialises this.
template <class Enum> inline constexpr bool is_bitmask = false;
template <class Enum> using if_bitmask = enable_if_t<is_bitmask<Enum>, Enum>;
}  // namespace detail

template <class E> constexpr detail::if_bitmask<E> operator|(E a, E b) noexcept { return E(unsigned(a) | unsigned(b)); }
template <class E> constexpr detail::if_bitmask<E> operator&(E a, E b) noexcept { return E(unsigned(a) & unsigned(b)); }
template <class E> constexpr detail::if_bitmask<E> operator^(E a, E b) noexcept { return E(unsigned(a) ^ unsigned(b)); }
template <class E> constexpr detail::if_bitmask<E> operator~(E a) noexcept { return E(~unsigned(a)); }
template <class E> constexpr detail::if_bitmask<E>& operator|=(E& a, E b) noexcept { return a = a | b; }
template <class E> constexpr detail::if_bitmask<E>& operator&=(E& a, E b) noexcept { return a = a & b; }
template <class E> constexpr detail::if_bitmask<E>& operator^=(E& a, E b) noexcept { return a = a ^ b; }

}  // namespace std
