// The tags that ask for a value to be built where it will live.
#pragma once
#include <bits/size_types.h>

namespace std {

struct in_place_t {
    explicit in_place_t() = default;
};
inline constexpr in_place_t in_place = in_place_t();

template <class T>
struct in_place_type_t {
    explicit in_place_type_t() = default;
};
template <class T> inline constexpr in_place_type_t<T> in_place_type = in_place_type_t<T>();

template <size_t I>
struct in_place_index_t {
    explicit in_place_index_t() = default;
};
template <size_t I> inline constexpr in_place_index_t<I> in_place_index = in_place_index_t<I>();

namespace detail {
template <class T> inline constexpr bool is_in_place_tag = false;
template <class T> inline constexpr bool is_in_place_tag<in_place_type_t<T>> = true;
template <size_t I> inline constexpr bool is_in_place_tag<in_place_index_t<I>> = true;
}  // namespace detail

}  // namespace std
