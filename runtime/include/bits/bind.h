// Fixing some of a function's arguments.
#pragma once
#include <bits/reference_wrapper.h>
#include <tuple>

namespace std {

// The base class makes argument-dependent lookup find `bind`, as it does with g++.
namespace detail {
template <int N> struct placeholder : integral_constant<int, N> {};
template <class R, class F, class Indices, class... Bound> struct binder;
// Stands for the result type when the call decides it.
struct deduced_result;
}  // namespace detail

namespace placeholders {
inline constexpr detail::placeholder<1> _1 = {};
inline constexpr detail::placeholder<2> _2 = {};
inline constexpr detail::placeholder<3> _3 = {};
inline constexpr detail::placeholder<4> _4 = {};
inline constexpr detail::placeholder<5> _5 = {};
inline constexpr detail::placeholder<6> _6 = {};
inline constexpr detail::placeholder<7> _7 = {};
inline constexpr detail::placeholder<8> _8 = {};
inline constexpr detail::placeholder<9> _9 = {};
inline constexpr detail::placeholder<10> _10 = {};
inline constexpr detail::placeholder<11> _11 = {};
inline constexpr detail::placeholder<12> _12 = {};
inline constexpr detail::placeholder<13> _13 = {};
inline constexpr detail::placeholder<14> _14 = {};
inline constexpr detail::placeholder<15> _15 = {};
inline constexpr detail::placeholder<16> _16 = {};
inline constexpr detail::placeholder<17> _17 = {};
inline constexpr detail::placeholder<18> _18 = {};
inline constexpr detail::placeholder<19> _19 = {};
inline constexpr detail::placeholder<20> _20 = {};
}  // namespace placeholders

template <class T> struct is_placeholder : integral_constant<int, 0> {};
template <class T> struct is_placeholder<const T> : is_placeholder<T> {};
template <int N> struct is_placeholder<detail::placeholder<N>> : integral_constant<int, N> {};
template <class T> inline constexpr int is_placeholder_v = is_placeholder<T>::value;

template <class T> struct is_bind_expression : false_type {};
template <class T> struct is_bind_expression<const T> : is_bind_expression<T> {};
template <class R, class F, class Indices, class... Bound>
struct is_bind_expression<detail::binder<R, F, Indices, Bound...>> : true_type {};
template <class T> inline constexpr bool is_bind_expression_v = is_bind_expression<T>::value;

namespace detail {

// What a bound argument becomes in a call with `args`.
template <class Bound, class... Args,
          enable_if_t<!is_bind_expression<Bound>::value && is_placeholder<Bound>::value <= sizeof...(Args), int> = 0>
constexpr decltype(auto) resolve_bound(Bound& bound, Args&&... args) {
    if constexpr (is_placeholder<Bound>::value > 0) {
        return std::get<is_placeholder<Bound>::value - 1>(tuple<Args&&...>(static_cast<Args&&>(args)...));
    } else if constexpr (!__is_same(stored_as<Bound>, __remove_cv(Bound))) {
        return bound.get();
    } else {
        return bound;
    }
}
template <class Bound, class... Args, enable_if_t<is_bind_expression<Bound>::value, long> = 0>
constexpr call_result<Bound&, Args...> resolve_bound(Bound& bound, Args&&... args) {
    return bound(static_cast<Args&&>(args)...);
}

template <class Bound, class... Args>
using resolved_bound = decltype(detail::resolve_bound(std::declval<Bound&>(), std::declval<Args>()...));

template <class R, class F, size_t... I, class... Bound>
struct binder<R, F, index_sequence<I...>, Bound...> {
    F f;
    tuple<Bound...> bound;

    // The result type is written out, so that a call which does not fit is no error in overload resolution.
    template <class Target, class... Args>
    using result = conditional_t<__is_same(R, deduced_result), call_result<Target, Args...>, R>;

    template <class... Args>
    constexpr result<postponed<F, type_list<Args...>>&, resolved_bound<Bound, Args...>...> operator()(Args&&... args) {
        return finish(f, detail::resolve_bound(std::get<I>(bound), static_cast<Args&&>(args)...)...);
    }
    template <class... Args>
    constexpr result<const postponed<F, type_list<Args...>>&, resolved_bound<const Bound, Args...>...> operator()(
        Args&&... args) const {
        return finish(f, detail::resolve_bound(std::get<I>(bound), static_cast<Args&&>(args)...)...);
    }

    template <class Target, class... Args>
    static constexpr result<Target, Args...> finish(Target&& target, Args&&... args) {
        return static_cast<result<Target, Args...>>(detail::invoke(target, static_cast<Args&&>(args)...));
    }
};

}  // namespace detail

template <class R = detail::deduced_result, class F, class... Bound>
constexpr detail::binder<R, __decay(F), index_sequence_for<Bound...>, __decay(Bound)...> bind(F&& f, Bound&&... bound) {
    return {static_cast<F&&>(f), tuple<__decay(Bound)...>(static_cast<Bound&&>(bound)...)};
}

}  // namespace std
