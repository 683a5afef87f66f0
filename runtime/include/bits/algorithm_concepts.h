// What the algorithms of `ranges` ask of the functions that they call, and of iterators that they move elements
// between.
#pragma once
#include <bits/iterator_concepts.h>

#if __cplusplus >= 202002L
namespace std {

template <class F, indirectly_readable... Is> using indirect_result_t = invoke_result_t<F, iter_reference_t<Is>...>;

namespace detail {
// Algorithms may call a function with a saved value too. Few iterators make that a second type to try.
template <class I>
concept yields_values = __is_same(__remove_cvref(iter_reference_t<I>), iter_value_t<I>);
template <class F, class I>
concept takes_saved_values =
    invocable<F&, iter_value_t<I>&> &&
    common_reference_with<invoke_result_t<F&, iter_value_t<I>&>, invoke_result_t<F&, iter_reference_t<I>>>;
}  // namespace detail

template <class F, class I>
concept indirectly_unary_invocable = indirectly_readable<I> && copy_constructible<F> &&
                                     invocable<F&, iter_reference_t<I>> &&
                                     (detail::yields_values<I> || detail::takes_saved_values<F, I>);
template <class F, class I> concept indirectly_regular_unary_invocable = indirectly_unary_invocable<F, I>;
template <class F, class I>
concept indirect_unary_predicate = indirectly_readable<I> && copy_constructible<F> &&
                                   predicate<F&, iter_reference_t<I>> &&
                                   (detail::yields_values<I> || predicate<F&, iter_value_t<I>&>);
template <class F, class A, class B>
concept indirect_binary_predicate =
    indirectly_readable<A> && indirectly_readable<B> && copy_constructible<F> &&
    predicate<F&, iter_reference_t<A>, iter_reference_t<B>> &&
    ((detail::yields_values<A> && detail::yields_values<B>) ||
     (predicate<F&, iter_value_t<A>&, iter_value_t<B>&> && predicate<F&, iter_value_t<A>&, iter_reference_t<B>> &&
      predicate<F&, iter_reference_t<A>, iter_value_t<B>&>));
template <class F, class A, class B = A>
concept indirect_equivalence_relation =
    indirect_binary_predicate<F, A, B> &&
    (__is_same(A, B) ||
     (indirect_binary_predicate<F, B, A> && indirect_binary_predicate<F, A, A> && indirect_binary_predicate<F, B, B>));
template <class F, class A, class B = A> concept indirect_strict_weak_order = indirect_equivalence_relation<F, A, B>;

// Stands for an iterator whose elements have been through a projection.
template <indirectly_readable I, indirectly_regular_unary_invocable<I> Projection>
struct projected {
    using value_type = __remove_cvref(indirect_result_t<Projection&, I>);
    indirect_result_t<Projection&, I> operator*() const;
};
template <weakly_incrementable I, class Projection>
struct incrementable_traits<projected<I, Projection>> {
    using difference_type = iter_difference_t<I>;
};

template <class In, class Out>
concept indirectly_movable = indirectly_readable<In> && indirectly_writable<Out, iter_rvalue_reference_t<In>>;
template <class In, class Out>
concept indirectly_movable_storable =
    indirectly_movable<In, Out> && indirectly_writable<Out, iter_value_t<In>> && movable<iter_value_t<In>> &&
    constructible_from<iter_value_t<In>, iter_rvalue_reference_t<In>> &&
    assignable_from<iter_value_t<In>&, iter_rvalue_reference_t<In>>;
template <class In, class Out> concept indirectly_copyable =
    indirectly_readable<In> && indirectly_writable<Out, iter_reference_t<In>>;
template <class In, class Out>
concept indirectly_copyable_storable =
    indirectly_copyable<In, Out> && indirectly_writable<Out, iter_value_t<In>&> &&
    indirectly_writable<Out, const iter_value_t<In>&> && indirectly_writable<Out, iter_value_t<In>&&> &&
    indirectly_writable<Out, const iter_value_t<In>&&> && copyable<iter_value_t<In>> &&
    constructible_from<iter_value_t<In>, iter_reference_t<In>> &&
    assignable_from<iter_value_t<In>&, iter_reference_t<In>>;

namespace detail::exchange_access {

template <class A, class B> void iter_swap(A, B) = delete;
template <class A, class B> concept has_own =
    (class_or_enum<A> || class_or_enum<B>) && requires(A&& a, B&& b) { iter_swap(static_cast<A&&>(a), static_cast<B&&>(b)); };
template <class A, class B>
concept has_swappable_elements =
    indirectly_readable<A> && indirectly_readable<B> && swappable_with<iter_reference_t<A>, iter_reference_t<B>>;

struct dispatcher {
    template <class A, class B> requires has_own<A, B>
    constexpr void operator()(A&& a, B&& b) const
        noexcept(noexcept(iter_swap(static_cast<A&&>(a), static_cast<B&&>(b)))) {
        (void)iter_swap(static_cast<A&&>(a), static_cast<B&&>(b));
    }
    template <class A, class B> requires(!has_own<A, B> && has_swappable_elements<A, B>)
    constexpr void operator()(A&& a, B&& b) const noexcept(noexcept(ranges::swap(*a, *b))) {
        ranges::swap(*a, *b);
    }
    template <class A, class B>
        requires(!has_own<A, B> && !has_swappable_elements<A, B> && indirectly_movable_storable<A, B> &&
                 indirectly_movable_storable<B, A>)
    constexpr void operator()(A&& a, B&& b) const
        noexcept(noexcept(iter_value_t<B>(ranges::iter_move(b)), *b = ranges::iter_move(a),
                          *a = std::declval<iter_value_t<B>>())) {
        iter_value_t<B> saved(ranges::iter_move(b));
        *b = ranges::iter_move(a);
        *a = std::move(saved);
    }
};

}  // namespace detail::exchange_access

namespace ranges {

inline namespace objects {
inline constexpr detail::exchange_access::dispatcher iter_swap = {};
}

struct equal_to {
    using is_transparent = void;
    template <class T, equality_comparable_with<T> U>
    constexpr bool operator()(T&& a, U&& b) const
        noexcept(noexcept(bool(std::declval<T>() == std::declval<U>()))) {
        return static_cast<T&&>(a) == static_cast<U&&>(b);
    }
};

struct not_equal_to {
    using is_transparent = void;
    template <class T, equality_comparable_with<T> U>
    constexpr bool operator()(T&& a, U&& b) const
        noexcept(noexcept(bool(!(std::declval<T>() == std::declval<U>())))) {
        return !(static_cast<T&&>(a) == static_cast<U&&>(b));
    }
};

struct less {
    using is_transparent = void;
    template <class T, totally_ordered_with<T> U>
    constexpr bool operator()(T&& a, U&& b) const
        noexcept(noexcept(bool(std::declval<T>() < std::declval<U>()))) {
        return static_cast<T&&>(a) < static_cast<U&&>(b);
    }
};

struct greater {
    using is_transparent = void;
    template <class T, totally_ordered_with<T> U>
    constexpr bool operator()(T&& a, U&& b) const
        noexcept(noexcept(bool(std::declval<U>() < std::declval<T>()))) {
        return static_cast<U&&>(b) < static_cast<T&&>(a);
    }
};

struct less_equal {
    using is_transparent = void;
    template <class T, totally_ordered_with<T> U>
    constexpr bool operator()(T&& a, U&& b) const
        noexcept(noexcept(bool(!(std::declval<U>() < std::declval<T>())))) {
        return !(static_cast<U&&>(b) < static_cast<T&&>(a));
    }
};

struct greater_equal {
    using is_transparent = void;
    template <class T, totally_ordered_with<T> U>
    constexpr bool operator()(T&& a, U&& b) const
        noexcept(noexcept(bool(!(std::declval<T>() < std::declval<U>())))) {
        return !(static_cast<T&&>(a) < static_cast<U&&>(b));
    }
};

}  // namespace ranges

template <class A, class B = A>
concept indirectly_swappable =
    indirectly_readable<A> && indirectly_readable<B> && requires(const A a, const B b) {
        ranges::iter_swap(a, a);
        ranges::iter_swap(b, b);
        ranges::iter_swap(a, b);
        ranges::iter_swap(b, a);
    };
template <class A, class B, class Relation, class P = identity, class Q = identity>
concept indirectly_comparable = indirect_binary_predicate<Relation, projected<A, P>, projected<B, Q>>;
template <class I> concept permutable =
    forward_iterator<I> && indirectly_movable_storable<I, I> && indirectly_swappable<I, I>;
template <class A, class B, class Out, class Relation = ranges::less, class P = identity, class Q = identity>
concept mergeable =
    input_iterator<A> && input_iterator<B> && weakly_incrementable<Out> && indirectly_copyable<A, Out> &&
    indirectly_copyable<B, Out> && indirect_strict_weak_order<Relation, projected<A, P>, projected<B, Q>>;
template <class I, class Relation = ranges::less, class P = identity>
concept sortable = permutable<I> && indirect_strict_weak_order<Relation, projected<I, P>>;

}  // namespace std
#endif
