// Algorithms on ranges that are already sorted: binary search, merging and set operations.
#pragma once
#include <bits/algorithm_base.h>

namespace std {

template <class Iterator, class Predicate>
constexpr Iterator partition_point(Iterator first, Iterator last, Predicate holds) {
    return std::lower_bound(first, last, 0, [&](auto&& element, int) { return holds(element); });
}

template <class Iterator, class T, class Compare = detail::by_less>
constexpr Iterator upper_bound(Iterator first, Iterator last, const T& value, Compare less = Compare()) {
    if constexpr (detail::checked) detail::check_partitioned<true>(first, last, value, less);
    return std::lower_bound(first, last, value, [&](auto&& element, const T& bound) { return !less(bound, element); });
}

template <class Iterator, class T, class Compare = detail::by_less>
constexpr pair<Iterator, Iterator> equal_range(Iterator first, Iterator last, const T& value,
                                               Compare less = Compare()) {
    if constexpr (detail::checked) detail::check_partitioned<true>(first, last, value, less);
    first = std::lower_bound(first, last, value, less);
    return {first, std::upper_bound(first, last, value, less)};
}

template <class Iterator, class T, class Compare = detail::by_less>
constexpr bool binary_search(Iterator first, Iterator last, const T& value, Compare less = Compare()) {
    if constexpr (detail::checked) detail::check_partitioned<true>(first, last, value, less);
    first = std::lower_bound(first, last, value, less);
    return first != last && !less(value, *first);
}

template <class A, class B, class Output, class Compare = detail::by_less>
constexpr Output merge(A a, A a_end, B b, B b_end, Output out, Compare less = Compare()) {
    if constexpr (detail::checked) detail::check_sorted(a, a_end, less), detail::check_sorted(b, b_end, less);
    for (; a != a_end && b != b_end; ++out) {
        if (less(*b, *a)) *out = *b, (void)++b;
        else *out = *a, (void)++a;
    }
    return std::copy(b, b_end, std::copy(a, a_end, out));
}

template <class A, class B, class Compare = detail::by_less>
constexpr bool includes(A a, A a_end, B b, B b_end, Compare less = Compare()) {
    if constexpr (detail::checked) detail::check_sorted(a, a_end, less), detail::check_sorted(b, b_end, less);
    for (; b != b_end; ++a) {
        if (a == a_end || less(*b, *a)) return false;
        if (!less(*a, *b)) ++b;
    }
    return true;
}

namespace detail {

// Every set operation is the same walk. They differ in which elements they keep: those only in
// the first range, those only in the second, and those in both.
template <bool OnlyA, bool OnlyB, bool Both, class A, class B, class Output, class Compare>
constexpr Output combine_sorted(A a, A a_end, B b, B b_end, Output out, Compare& less) {
    if constexpr (detail::checked) detail::check_sorted(a, a_end, less), detail::check_sorted(b, b_end, less);
    while (a != a_end && b != b_end) {
        if (less(*a, *b)) {
            if constexpr (OnlyA) *out = *a, (void)++out;
            ++a;
        } else if (less(*b, *a)) {
            if constexpr (OnlyB) *out = *b, (void)++out;
            ++b;
        } else {
            if constexpr (Both) *out = *a, (void)++out;
            ++a;
            ++b;
        }
    }
    if constexpr (OnlyB) return std::copy(b, b_end, std::copy(a, a_end, out));
    else if constexpr (OnlyA) return std::copy(a, a_end, out);
    else return out;
}

}  // namespace detail

template <class A, class B, class Output, class Compare = detail::by_less>
constexpr Output set_union(A a, A a_end, B b, B b_end, Output out, Compare less = Compare()) {
    return detail::combine_sorted<true, true, true>(a, a_end, b, b_end, out, less);
}

template <class A, class B, class Output, class Compare = detail::by_less>
constexpr Output set_intersection(A a, A a_end, B b, B b_end, Output out, Compare less = Compare()) {
    return detail::combine_sorted<false, false, true>(a, a_end, b, b_end, out, less);
}

template <class A, class B, class Output, class Compare = detail::by_less>
constexpr Output set_difference(A a, A a_end, B b, B b_end, Output out, Compare less = Compare()) {
    return detail::combine_sorted<true, false, false>(a, a_end, b, b_end, out, less);
}

template <class A, class B, class Output, class Compare = detail::by_less>
constexpr Output set_symmetric_difference(A a, A a_end, B b, B b_end, Output out, Compare less = Compare()) {
    return detail::combine_sorted<true, true, false>(a, a_end, b, b_end, out, less);
}

}  // namespace std
