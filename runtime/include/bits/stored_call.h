// A function and copies of its arguments, to be called once, later or in another thread.
#pragma once
#include <tuple>

namespace std::detail {

template <class Indices, class... Parts> struct indexed_call;
template <size_t... I, class... Parts>
struct indexed_call<index_sequence<I...>, Parts...> {
    tuple_leaves<index_sequence<I...>, Parts...> parts;

    template <class... Args> explicit indexed_call(in_place_t, Args&&... args)
        : parts(in_place, static_cast<Args&&>(args)...) {}

    decltype(auto) operator()() { return detail::invoke(static_cast<Parts&&>(detail::tuple_value<I>(parts))...); }
};

template <class... Parts> using stored_call = indexed_call<index_sequence_for<Parts...>, __decay(Parts)...>;

}  // namespace std::detail
