// Handing a container's allocator on to elements that want one.
#pragma once
#include <type_traits>

namespace std {

struct allocator_arg_t {
    explicit allocator_arg_t() = default;
};
inline constexpr allocator_arg_t allocator_arg = allocator_arg_t();

namespace detail {
template <class T, class Allocator, class = void> inline constexpr bool accepts_allocator = false;
template <class T, class Allocator>
inline constexpr bool accepts_allocator<T, Allocator, void_t<typename T::allocator_type>> =
    __is_convertible(Allocator, typename T::allocator_type);
}  // namespace detail

template <class T, class Allocator> struct uses_allocator : bool_constant<detail::accepts_allocator<T, Allocator>> {};
template <class T, class Allocator> inline constexpr bool uses_allocator_v = uses_allocator<T, Allocator>::value;

namespace detail {

enum allocator_position { no_allocator, allocator_first, allocator_last };

// Where a T that is built from Args takes an Allocator.
template <class T, class Allocator, class... Args>
constexpr allocator_position position_of_allocator() {
    if constexpr (!uses_allocator_v<__remove_cv(T), Allocator>) return no_allocator;
    else if constexpr (__is_constructible(T, allocator_arg_t, const Allocator&, Args...)) return allocator_first;
    else return allocator_last;
}

template <class T, class Allocator> using if_uses_allocator = enable_if_t<uses_allocator_v<T, Allocator>, int>;

}  // namespace detail
}  // namespace std
