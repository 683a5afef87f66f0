// What pair, tuple and array share so that structured bindings and `apply` treat them alike.
#pragma once
#include <bits/type_transforms.h>

namespace std {

template <class T, T... Values>
struct integer_sequence {
    using value_type = T;
    static constexpr size_t size() noexcept { return sizeof...(Values); }
};
template <size_t... Indices> using index_sequence = integer_sequence<size_t, Indices...>;
template <class T, T N> using make_integer_sequence = __make_integer_seq<integer_sequence, T, N>;
template <size_t N> using make_index_sequence = __make_integer_seq<integer_sequence, size_t, N>;
template <class... Types> using index_sequence_for = make_index_sequence<sizeof...(Types)>;

inline namespace __minicpp {
template <class... Types> class tuple;
template <class First, class Second> struct pair;
template <class T, size_t N> struct array;
}  // namespace __minicpp

template <class T> struct tuple_size;

namespace detail {
// Each element of a tuple is a base class of its own, told apart by its index.
template <size_t I, class T> struct tuple_leaf;
template <size_t I, class T> constexpr T& tuple_value(tuple_leaf<I, T>& leaf) noexcept { return leaf.value; }

template <class T> concept has_tuple_size = requires { tuple_size<T>::value; };

// The position of the only T among Types, or their number if there is not exactly one.
template <class T, class... Types>
constexpr size_t unique_position_of() {
    const bool matches[] = {__is_same(T, Types)..., false};
    size_t found = sizeof...(Types);
    for (size_t i = 0; i < sizeof...(Types); ++i) {
        if (!matches[i]) continue;
        if (found != sizeof...(Types)) return sizeof...(Types);
        found = i;
    }
    return found;
}
}  // namespace detail

template <detail::has_tuple_size T>
struct tuple_size<const T> : integral_constant<size_t, tuple_size<T>::value> {};
template <detail::has_tuple_size T>
struct tuple_size<volatile T> : integral_constant<size_t, tuple_size<T>::value> {};
template <detail::has_tuple_size T>
struct tuple_size<const volatile T> : integral_constant<size_t, tuple_size<T>::value> {};
template <class T> inline constexpr size_t tuple_size_v = tuple_size<T>::value;

template <size_t I, class T> struct tuple_element;
template <size_t I, class T>
struct tuple_element<I, const T> {
    using type = const typename tuple_element<I, T>::type;
};
template <size_t I, class T>
struct tuple_element<I, volatile T> {
    using type = volatile typename tuple_element<I, T>::type;
};
template <size_t I, class T>
struct tuple_element<I, const volatile T> {
    using type = const volatile typename tuple_element<I, T>::type;
};
template <size_t I, class T> using tuple_element_t = typename tuple_element<I, T>::type;

}  // namespace std
