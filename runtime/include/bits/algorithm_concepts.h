// What the algorithms of `ranges` ask of the functions that they call, and of iterators that they move elements
// between.
#pragma once
#include <bits/iterator_concepts.h>

#if __cplusplus >= 202002L
namespace std {

template <class F, class... Is> using indirect_result_t = invoke_result_t<F, iter_reference_t<Is>...>;

template <class F, class I>
concept indirectly_unary_invocable =
    indirectly_readable<I> && copy_constructible<F> && invocable<F&, iter_reference_t<I>>;
template <class F, class I> concept indirectly_regular_unary_invocable = indirectly_unary_invocable<F, I>;
template <class F, class I>
concept indirect_unary_predicate =
    indirectly_readable<I> && copy_constructible<F> && predicate<F&, iter_reference_t<I>>;
template <class F, class A, class B>
concept indirect_binary_predicate = indirectly_readable<A> && indirectly_readable<B> && copy_constructible<F> &&
                                    predicate<F&, iter_reference_t<A>, iter_reference_t<B>>;
template <class F, class A, class B = A>
concept indirect_equivalence_relation = indirectly_readable<A> && indirectly_readable<B> && copy_constructible<F> &&
                      equivalence_relation<F&, iter_reference_t<A>, iter_reference_t<B>>;
template <class F, class A, class B = A>
concept indirect_strict_weak_order = indirectly_readable<A> && indirectly_readable<B> && copy_constructible<F> &&
                      strict_weak_order<F&, iter_reference_t<A>, iter_reference_t<B>>;

// Stands for an iterator whose elements have been through a projection.
template <indirectly_readable I, indirectly_regular_unary_invocable<I> Projection>
struct projected {
    using value_type = __remove_cvref(indirect_result_t<Projection&, I>);
    using difference_type = detail::member_or<iter_difference_t, I, void>;
    indirect_result_t<Projection&, I> operator*() const;
};

template <class In, class Out>
concept indirectly_movable = indirectly_readable<In> && indirectly_writable<Out, iter_rvalue_reference_t<In>>;
template <class In, class Out>
concept indirectly_movable_storable =
    indirectly_movable<In, Out> && indirectly_writable<Out, iter_value_t<In>> && movable<iter_value_t<In>> &&
    constructible_from<iter_value_t<In>, iter_rvalue_reference_t<In>>;
template <class In, class Out> concept indirectly_copyable =
    indirectly_readable<In> && indirectly_writable<Out, iter_reference_t<In>>;
template <class In, class Out>
concept indirectly_copyable_storable =
    indirectly_copyable<In, Out> && indirectly_writable<Out, const iter_value_t<In>&> && copyable<iter_value_t<In>> &&
    constructible_from<iter_value_t<In>, iter_reference_t<In>>;

namespace detail::exchange_access {

template <class A, class B> void iter_swap(A, B) = delete;
template <class A, class B> concept has_own =
    requires(A&& a, B&& b) { iter_swap(static_cast<A&&>(a), static_cast<B&&>(b)); };
template <class A, class B> concept has_swappable_elements = requires(A& a, B& b) { ranges::swap(*a, *b); };

struct dispatcher {
    template <class A, class B>
    constexpr void operator()(A&& a, B&& b) const
        requires(has_own<A, B> || has_swappable_elements<A, B> ||
                 (indirectly_movable_storable<A, B> && indirectly_movable_storable<B, A>)) {
        if constexpr (has_own<A, B>) {
            iter_swap(static_cast<A&&>(a), static_cast<B&&>(b));
        } else if constexpr (has_swappable_elements<A, B>) {
            ranges::swap(*a, *b);
        } else {
            iter_value_t<B> saved(ranges::iter_move(b));
            *b = ranges::iter_move(a);
            *a = std::move(saved);
        }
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
    constexpr bool operator()(T&& a, U&& b) const noexcept(noexcept(bool(a == b))) {
        return a == b;
    }
};

struct not_equal_to {
    using is_transparent = void;
    template <class T, equality_comparable_with<T> U>
    constexpr bool operator()(T&& a, U&& b) const noexcept(noexcept(bool(!(a == b)))) {
        return !(a == b);
    }
};

struct less {
    using is_transparent = void;
    template <class T, totally_ordered_with<T> U>
    constexpr bool operator()(T&& a, U&& b) const noexcept(noexcept(bool(a < b))) {
        return a < b;
    }
};

struct greater {
    using is_transparent = void;
    template <class T, totally_ordered_with<T> U>
    constexpr bool operator()(T&& a, U&& b) const noexcept(noexcept(bool(b < a))) {
        return b < a;
    }
};

struct less_equal {
    using is_transparent = void;
    template <class T, totally_ordered_with<T> U>
    constexpr bool operator()(T&& a, U&& b) const noexcept(noexcept(bool(!(b < a)))) {
        return !(b < a);
    }
};

struct greater_equal {
    using is_transparent = void;
    template <class T, totally_ordered_with<T> U>
    constexpr bool operator()(T&& a, U&& b) const noexcept(noexcept(bool(!(a < b)))) {
        return !(a < b);
    }
};

}  // namespace ranges

template <class A, class B = A>
concept indirectly_swappable =
    indirectly_readable<A> && indirectly_readable<B> && requires(const A a, const B b) { ranges::iter_swap(a, b); };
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
