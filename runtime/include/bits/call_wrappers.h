// `invoke`, and the small adaptors built on it. Each call fails softly, and cannot throw if its target's cannot.
#pragma once
#include <tuple>

namespace std {

#if __cplusplus >= 201703L
template <class F, class... Args>
constexpr detail::call_result<F, Args...> invoke(F&& f, Args&&... args) noexcept(detail::is_nothrow_call<F, Args...>) {
    return detail::invoke(static_cast<F&&>(f), static_cast<Args&&>(args)...);
}
#endif

#if __cplusplus >= 202302L
template <class R, class F, class... Args>
constexpr enable_if_t<is_invocable_r_v<R, F, Args...>, R> invoke_r(F&& f, Args&&... args) noexcept(
    is_nothrow_invocable_r_v<R, F, Args...>) {
    if constexpr (__is_void(R)) detail::invoke(static_cast<F&&>(f), static_cast<Args&&>(args)...);
    else return detail::invoke(static_cast<F&&>(f), static_cast<Args&&>(args)...);
}
#endif

namespace detail {

// Holds some values, and passes them to Call before the arguments of each call, as const and as movable as it is
// itself.
template <class Call, class Indices, class... Held> struct call_wrapper;
template <class Call, size_t... I, class... Held>
struct call_wrapper<Call, index_sequence<I...>, Held...> {
    tuple<Held...> held;

    template <class... Args>
    constexpr call_result<Call, Held&..., Args...> operator()(Args&&... args) & noexcept(
        is_nothrow_call<Call, Held&..., Args...>) {
        return Call()(static_cast<Held&>(std::get<I>(held))..., static_cast<Args&&>(args)...);
    }

    template <class... Args>
    constexpr call_result<Call, const Held&..., Args...> operator()(Args&&... args) const& noexcept(
        is_nothrow_call<Call, const Held&..., Args...>) {
        return Call()(static_cast<const Held&>(std::get<I>(held))..., static_cast<Args&&>(args)...);
    }

    template <class... Args>
    constexpr call_result<Call, Held&&..., Args...> operator()(Args&&... args) && noexcept(
        is_nothrow_call<Call, Held&&..., Args...>) {
        return Call()(static_cast<Held&&>(std::get<I>(held))..., static_cast<Args&&>(args)...);
    }

    template <class... Args>
    constexpr call_result<Call, const Held&&..., Args...> operator()(Args&&... args) const&& noexcept(
        is_nothrow_call<Call, const Held&&..., Args...>) {
        return Call()(static_cast<const Held&&>(std::get<I>(held))..., static_cast<Args&&>(args)...);
    }

    // A call that cannot be made does not fall back on a more const one.
    template <class... Args> requires(!is_invocable_v<Call, Held&..., Args...>) void operator()(Args&&...) & = delete;
    template <class... Args> requires(!is_invocable_v<Call, Held&&..., Args...>) void operator()(Args&&...) && = delete;
    template <class... Args> requires(!is_invocable_v<Call, const Held&&..., Args...>)
    void operator()(Args&&...) const&& = delete;
};

template <class Call, class... Values>
constexpr auto wrap_call(Values&&... values) {
    using wrapper = call_wrapper<Call, index_sequence_for<Values...>, __decay(Values)...>;
    return wrapper{tuple<__decay(Values)...>(static_cast<Values&&>(values)...)};
}

struct plain_call {
    template <class... Args>
    constexpr auto operator()(Args&&... args) const
        noexcept(noexcept(detail::invoke(static_cast<Args&&>(args)...)))
            -> decltype(detail::invoke(static_cast<Args&&>(args)...)) {
        return detail::invoke(static_cast<Args&&>(args)...);
    }
};

struct negated_call {
    template <class... Args>
    constexpr auto operator()(Args&&... args) const
        noexcept(noexcept(!detail::invoke(static_cast<Args&&>(args)...)))
            -> decltype(!detail::invoke(static_cast<Args&&>(args)...)) {
        return !detail::invoke(static_cast<Args&&>(args)...);
    }
};

template <class Member>
struct member_call {
    Member member;

    template <class... Args>
    constexpr call_result<Member, Args...> operator()(Args&&... args) const noexcept(is_nothrow_call<Member, Args...>) {
        return detail::invoke(member, static_cast<Args&&>(args)...);
    }
};

}  // namespace detail

template <class Member, class Class>
constexpr detail::member_call<Member Class::*> mem_fn(Member Class::* member) noexcept {
    return {member};
}

template <class F> constexpr auto not_fn(F&& f) { return detail::wrap_call<detail::negated_call>(static_cast<F&&>(f)); }

#if __cplusplus >= 202002L
template <class F, class... Bound>
constexpr auto bind_front(F&& f, Bound&&... bound) {
    return detail::wrap_call<detail::plain_call>(static_cast<F&&>(f), static_cast<Bound&&>(bound)...);
}
#endif

#if __cplusplus >= 202302L
namespace detail {
// Calls a function with some arguments, and then the elements of a tuple.
template <class Indices> struct call_with_tail;
template <size_t... I>
struct call_with_tail<index_sequence<I...>> {
    template <class F, class Tail, class... Args>
    constexpr call_result<F, Args..., decltype(std::get<I>(std::declval<Tail>()))...> operator()(F&& f, Tail&& tail,
                                                                                                 Args&&... args) const {
        return detail::invoke(static_cast<F&&>(f), static_cast<Args&&>(args)...,
                                   std::get<I>(static_cast<Tail&&>(tail))...);
    }
};
}  // namespace detail

template <class F, class... Bound>
constexpr auto bind_back(F&& f, Bound&&... bound) {
    using call = detail::call_with_tail<index_sequence_for<Bound...>>;
    return detail::wrap_call<call>(static_cast<F&&>(f), tuple<__decay(Bound)...>(static_cast<Bound&&>(bound)...));
}
#endif

}  // namespace std
