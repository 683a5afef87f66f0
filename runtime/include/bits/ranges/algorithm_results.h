// What the algorithms of `ranges` return, and what they share.
#pragma once
#include <bits/order_checks.h>
#include <bits/ranges/subrange.h>

#if __cplusplus >= 202002L
namespace std {

namespace ranges {

template <class In, class Fun>
struct in_fun_result {
    [[no_unique_address]] In in;
    [[no_unique_address]] Fun fun;

    template <class OtherIn, class OtherFun>
        requires(convertible_to<const In&, OtherIn> && convertible_to<const Fun&, OtherFun>)
    constexpr operator in_fun_result<OtherIn, OtherFun>() const& {
        return {in, fun};
    }
    template <class OtherIn, class OtherFun>
        requires(convertible_to<In, OtherIn> && convertible_to<Fun, OtherFun>)
    constexpr operator in_fun_result<OtherIn, OtherFun>() && {
        return {std::move(in), std::move(fun)};
    }
};

template <class In1, class In2>
struct in_in_result {
    [[no_unique_address]] In1 in1;
    [[no_unique_address]] In2 in2;

    template <class OtherIn1, class OtherIn2>
        requires(convertible_to<const In1&, OtherIn1> && convertible_to<const In2&, OtherIn2>)
    constexpr operator in_in_result<OtherIn1, OtherIn2>() const& {
        return {in1, in2};
    }
    template <class OtherIn1, class OtherIn2>
        requires(convertible_to<In1, OtherIn1> && convertible_to<In2, OtherIn2>)
    constexpr operator in_in_result<OtherIn1, OtherIn2>() && {
        return {std::move(in1), std::move(in2)};
    }
};

template <class In, class Out>
struct in_out_result {
    [[no_unique_address]] In in;
    [[no_unique_address]] Out out;

    template <class OtherIn, class OtherOut>
        requires(convertible_to<const In&, OtherIn> && convertible_to<const Out&, OtherOut>)
    constexpr operator in_out_result<OtherIn, OtherOut>() const& {
        return {in, out};
    }
    template <class OtherIn, class OtherOut>
        requires(convertible_to<In, OtherIn> && convertible_to<Out, OtherOut>)
    constexpr operator in_out_result<OtherIn, OtherOut>() && {
        return {std::move(in), std::move(out)};
    }
};

template <class In1, class In2, class Out>
struct in_in_out_result {
    [[no_unique_address]] In1 in1;
    [[no_unique_address]] In2 in2;
    [[no_unique_address]] Out out;

    template <class OtherIn1, class OtherIn2, class OtherOut>
        requires(convertible_to<const In1&, OtherIn1> &&
                 convertible_to<const In2&, OtherIn2> &&
                 convertible_to<const Out&, OtherOut>)
    constexpr operator in_in_out_result<OtherIn1, OtherIn2, OtherOut>() const& {
        return {in1, in2, out};
    }
    template <class OtherIn1, class OtherIn2, class OtherOut>
        requires(convertible_to<In1, OtherIn1> && convertible_to<In2, OtherIn2> && convertible_to<Out, OtherOut>)
    constexpr operator in_in_out_result<OtherIn1, OtherIn2, OtherOut>() && {
        return {std::move(in1), std::move(in2), std::move(out)};
    }
};

template <class In, class Out1, class Out2>
struct in_out_out_result {
    [[no_unique_address]] In in;
    [[no_unique_address]] Out1 out1;
    [[no_unique_address]] Out2 out2;

    template <class OtherIn, class OtherOut1, class OtherOut2>
        requires(convertible_to<const In&, OtherIn> &&
                 convertible_to<const Out1&, OtherOut1> &&
                 convertible_to<const Out2&, OtherOut2>)
    constexpr operator in_out_out_result<OtherIn, OtherOut1, OtherOut2>() const& {
        return {in, out1, out2};
    }
    template <class OtherIn, class OtherOut1, class OtherOut2>
        requires(convertible_to<In, OtherIn> && convertible_to<Out1, OtherOut1> && convertible_to<Out2, OtherOut2>)
    constexpr operator in_out_out_result<OtherIn, OtherOut1, OtherOut2>() && {
        return {std::move(in), std::move(out1), std::move(out2)};
    }
};

template <class In>
struct in_found_result {
    [[no_unique_address]] In in;
    bool found;

    template <class OtherIn>
        requires(convertible_to<const In&, OtherIn>)
    constexpr operator in_found_result<OtherIn>() const& {
        return {in, found};
    }
    template <class OtherIn>
        requires(convertible_to<In, OtherIn>)
    constexpr operator in_found_result<OtherIn>() && {
        return {std::move(in), found};
    }
};

template <class In, class Value>
struct in_value_result {
    [[no_unique_address]] In in;
    [[no_unique_address]] Value value;

    template <class OtherIn, class OtherValue>
        requires(convertible_to<const In&, OtherIn> && convertible_to<const Value&, OtherValue>)
    constexpr operator in_value_result<OtherIn, OtherValue>() const& {
        return {in, value};
    }
    template <class OtherIn, class OtherValue>
        requires(convertible_to<In, OtherIn> && convertible_to<Value, OtherValue>)
    constexpr operator in_value_result<OtherIn, OtherValue>() && {
        return {std::move(in), std::move(value)};
    }
};

template <class Out, class Value>
struct out_value_result {
    [[no_unique_address]] Out out;
    [[no_unique_address]] Value value;

    template <class OtherOut, class OtherValue>
        requires(convertible_to<const Out&, OtherOut> && convertible_to<const Value&, OtherValue>)
    constexpr operator out_value_result<OtherOut, OtherValue>() const& {
        return {out, value};
    }
    template <class OtherOut, class OtherValue>
        requires(convertible_to<Out, OtherOut> && convertible_to<Value, OtherValue>)
    constexpr operator out_value_result<OtherOut, OtherValue>() && {
        return {std::move(out), std::move(value)};
    }
};

template <class T>
struct min_max_result {
    [[no_unique_address]] T min;
    [[no_unique_address]] T max;

    template <class OtherT>
        requires(convertible_to<const T&, OtherT>)
    constexpr operator min_max_result<OtherT>() const& {
        return {min, max};
    }
    template <class OtherT>
        requires(convertible_to<T, OtherT>)
    constexpr operator min_max_result<OtherT>() && {
        return {std::move(min), std::move(max)};
    }
};

template <class I, class F> using for_each_result = in_fun_result<I, F>;
template <class I, class F> using for_each_n_result = in_fun_result<I, F>;
template <class A, class B> using mismatch_result = in_in_result<A, B>;
template <class A, class B> using swap_ranges_result = in_in_result<A, B>;
template <class I, class O> using copy_result = in_out_result<I, O>;
template <class I, class O> using copy_n_result = in_out_result<I, O>;
template <class I, class O> using copy_if_result = in_out_result<I, O>;
template <class I, class O> using copy_backward_result = in_out_result<I, O>;
template <class I, class O> using move_result = in_out_result<I, O>;
template <class I, class O> using move_backward_result = in_out_result<I, O>;
template <class I, class O> using unary_transform_result = in_out_result<I, O>;
template <class I, class O> using replace_copy_result = in_out_result<I, O>;
template <class I, class O> using replace_copy_if_result = in_out_result<I, O>;
template <class I, class O> using remove_copy_result = in_out_result<I, O>;
template <class I, class O> using remove_copy_if_result = in_out_result<I, O>;
template <class I, class O> using unique_copy_result = in_out_result<I, O>;
template <class I, class O> using reverse_copy_result = in_out_result<I, O>;
template <class I, class O> using rotate_copy_result = in_out_result<I, O>;
template <class I, class O> using partial_sort_copy_result = in_out_result<I, O>;
template <class I, class O> using set_difference_result = in_out_result<I, O>;
template <class A, class B, class O> using binary_transform_result = in_in_out_result<A, B, O>;
template <class A, class B, class O> using merge_result = in_in_out_result<A, B, O>;
template <class A, class B, class O> using set_union_result = in_in_out_result<A, B, O>;
template <class A, class B, class O> using set_intersection_result = in_in_out_result<A, B, O>;
template <class A, class B, class O> using set_symmetric_difference_result = in_in_out_result<A, B, O>;
template <class I, class A, class B> using partition_copy_result = in_out_out_result<I, A, B>;
template <class T> using minmax_result = min_max_result<T>;
template <class T> using minmax_element_result = min_max_result<T>;
template <class I> using next_permutation_result = in_found_result<I>;
template <class I> using prev_permutation_result = in_found_result<I>;

}  // namespace ranges

namespace detail {

// A function of elements that first projects them, for handing to the older algorithms.
template <class F, class P>
struct projecting {
    F& function;
    P& projection;

    template <class... Args>
    constexpr decltype(auto) operator()(Args&&... args) const {
        if constexpr (__is_same(P, identity)) return detail::invoke(function, static_cast<Args&&>(args)...);
        else return detail::invoke(function, detail::invoke(projection, static_cast<Args&&>(args))...);
    }
};
template <class F, class P> constexpr projecting<F, P> through(F& function, P& projection) noexcept {
    return {function, projection};
}

template <> inline constexpr bool is_plain_order<ranges::less> = true;
template <> inline constexpr bool is_plain_order<ranges::greater> = true;
template <class F> inline constexpr bool is_plain_order<projecting<F, identity>> = is_plain_order<F>;

// The same for two elements, each with its own projection.
template <class F, class P, class Q>
constexpr auto through(F& function, P& first, Q& second) noexcept {
    return [&](auto&& a, auto&& b) -> decltype(auto) {
        return detail::invoke(function, detail::invoke(first, static_cast<decltype(a)>(a)),
                                   detail::invoke(second, static_cast<decltype(b)>(b)));
    };
}

template <class T, class P>
constexpr auto equals_value(const T& value, P& projection) noexcept {
    return [&](auto&& element) -> bool {
        return detail::invoke(projection, static_cast<decltype(element)>(element)) == value;
    };
}

}  // namespace detail

}  // namespace std
#endif
