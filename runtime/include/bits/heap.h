// Binary heaps. Elements are compared and moved in the same order as with g++.
#pragma once
#include <bits/algorithm_base.h>

namespace std {
namespace detail {
namespace heap {

// Puts `value` into the hole or, moving smaller ancestors down, above it but not above `top`.
template <class Iterator, class T, class Compare>
constexpr void sift_up(Iterator first, ptrdiff_t hole, ptrdiff_t top, T value, Compare& less) {
    while (hole > top) {
        ptrdiff_t parent = (hole - 1) >> 1;
        if (!less(first[parent], value)) break;
        first[hole] = detail::move_at(first + parent);
        hole = parent;
    }
    first[hole] = static_cast<T&&>(value);
}

// Fills the hole at `top` with `value`. Sinking the hole to a leaf and then sifting the value up
// takes about half the comparisons of sinking the value.
template <class Iterator, class T, class Compare>
constexpr void refill(Iterator first, ptrdiff_t top, ptrdiff_t size, T value, Compare& less) {
    ptrdiff_t hole = top;
    for (ptrdiff_t child = 2 * hole + 1; child < size; child = 2 * hole + 1) {
        if (child + 1 < size) child += !less(first[child + 1], first[child]);
        first[hole] = detail::move_at(first + child);
        hole = child;
    }
    heap::sift_up(first, hole, top, static_cast<T&&>(value), less);
}

template <class Iterator, class Compare>
constexpr void push(Iterator first, ptrdiff_t size, Compare& less) {
    if (size == 0) return;
    value_of<Iterator> value = detail::move_at(first + (size - 1));
    heap::sift_up(first, size - 1, 0, std::move(value), less);
}

// Moves the greatest of `size` elements to `outside`, whose value joins the heap instead.
template <class Iterator, class Compare>
constexpr void exchange_top(Iterator first, ptrdiff_t size, Iterator outside, Compare& less) {
    value_of<Iterator> value = detail::move_at(outside);
    *outside = detail::move_at(first);
    heap::refill(first, 0, size, std::move(value), less);
}

template <class Iterator, class Compare>
constexpr void pop(Iterator first, ptrdiff_t size, Compare& less) {
    if (size > 1) heap::exchange_top(first, size - 1, first + (size - 1), less);
}

template <class Iterator, class Compare>
constexpr void make(Iterator first, ptrdiff_t size, Compare& less) {
    for (ptrdiff_t parent = size / 2 - 1; parent >= 0; --parent) {
        value_of<Iterator> value = detail::move_at(first + parent);
        heap::refill(first, parent, size, std::move(value), less);
    }
}

template <class Iterator, class Compare>
constexpr void sort(Iterator first, ptrdiff_t size, Compare& less) {
    while (--size > 0) heap::exchange_top(first, size, first + size, less);
}

}  // namespace heap
}  // namespace detail

template <class Iterator, class Compare = detail::by_less>
constexpr void push_heap(Iterator first, Iterator last, Compare less = Compare()) {
    if constexpr (detail::checked) detail::check_heap(first, last - first - 1, less);
    detail::heap::push(detail::bare_iterator(first), last - first, less);
}

template <class Iterator, class Compare = detail::by_less>
constexpr void pop_heap(Iterator first, Iterator last, Compare less = Compare()) {
    if constexpr (detail::checked) {
        detail::check(last - first > 0, "pop_heap on an empty range");
        detail::check_heap(first, last - first, less);
    }
    detail::heap::pop(detail::bare_iterator(first), last - first, less);
}

template <class Iterator, class Compare = detail::by_less>
constexpr void make_heap(Iterator first, Iterator last, Compare less = Compare()) {
    detail::heap::make(detail::bare_iterator(first), last - first, less);
}

template <class Iterator, class Compare = detail::by_less>
constexpr void sort_heap(Iterator first, Iterator last, Compare less = Compare()) {
    if constexpr (detail::checked) detail::check_heap(first, last - first, less);
    detail::heap::sort(detail::bare_iterator(first), last - first, less);
}

template <class Iterator, class Compare = detail::by_less>
constexpr Iterator is_heap_until(Iterator first, Iterator last, Compare less = Compare()) {
    for (ptrdiff_t child = 1; child < last - first; ++child) {
        if (less(first[(child - 1) / 2], first[child])) return first + child;
    }
    return last;
}

template <class Iterator, class Compare = detail::by_less>
constexpr bool is_heap(Iterator first, Iterator last, Compare less = Compare()) {
    return std::is_heap_until(first, last, less) == last;
}

}  // namespace std
