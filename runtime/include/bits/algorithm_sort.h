// Sorting and selecting. The unstable algorithms compare and move as g++'s do, so that elements which
// compare equal end up in the same order, and a program that counts the steps gets the same number.
#pragma once
#include <bits/heap.h>
#include <bits/scratch_buffer.h>

namespace std {
namespace detail {
namespace sorting {

inline constexpr ptrdiff_t short_range = 16;

// A range as the runtime's heapsort sees it.
struct sortable {
    bool (*precedes)(sortable* self, ptrdiff_t a, ptrdiff_t b);
    void (*exchange)(sortable* self, ptrdiff_t a, ptrdiff_t b);
};
void by_heap(sortable* range, ptrdiff_t size) asm("__minicpp_heap_sort");

template <class Iterator, class Compare>
struct sortable_range : sortable {
    Iterator first;
    Compare& less;

    static bool precedes_at(sortable* self, ptrdiff_t a, ptrdiff_t b) {
        sortable_range* range = static_cast<sortable_range*>(self);
        return bool(range->less(*(range->first + a), *(range->first + b)));
    }
    static void exchange_at(sortable* self, ptrdiff_t a, ptrdiff_t b) {
        Iterator first = static_cast<sortable_range*>(self)->first;
        detail::swap_at(first + a, first + b);
    }
};

// How many partitions may nest before the input counts as hostile and a heap takes over.
constexpr int depth_limit(ptrdiff_t size) noexcept { return 2 * std::__lg(size | 1); }

// An element that belongs at the very front gets there without more comparisons. Partitioning may have shown that
// only the first `unsure` elements can.
template <class Iterator, class Compare>
constexpr void by_insertion(Iterator first, Iterator last, ptrdiff_t unsure, Compare& less) {
    if (first == last) return;
    for (Iterator next = first + 1; next != last; ++next) {
        bool is_least = next - first < unsure && less(*next, *first);
        value_of<Iterator> value = detail::move_at(next);
        Iterator hole = next;
        for (; hole != first && (is_least || less(value, *(hole - 1))); --hole) *hole = detail::move_at(hole - 1);
        *hole = std::move(value);
    }
}

constexpr void check_scan_goes_on(bool has_next) noexcept {
    detail::check(has_next, "the comparison of a sort is not a strict weak ordering, as when it uses <= in place of <");
}

// Partitions around the median of three, which is parked at `first`. The other two samples stop
// both scans, so they need no bounds.
template <class Iterator, class Compare>
constexpr Iterator split(Iterator first, Iterator last, Compare& less) {
    Iterator low = first, middle = first + (last - first) / 2, high = last;
    ++low, (void)--high;
    Iterator lesser = middle, greater = low;
    if (less(*low, *middle)) {
        lesser = low;
        greater = middle;
    }
    Iterator median = less(*greater, *high) ? greater : less(*lesser, *high) ? high : lesser;
    detail::swap_at(first, median);
    for (;; ++low, (void)--high) {
        for (; less(*low, *first); ++low) {
            if constexpr (checked) sorting::check_scan_goes_on(last - low > 1);
        }
        for (; less(*first, *high); --high) {
            if constexpr (checked) sorting::check_scan_goes_on(high - first > 0);
        }
        if (!(low < high)) return low;
        detail::swap_at(low, high);
    }
}

// Leaves short ranges unsorted, but in order with one another.
template <class Iterator, class Compare>
constexpr void introspective(Iterator first, Iterator last, int depth, Compare& less) {
    while (last - first > short_range) {
        if (depth-- == 0) {
            using range = sortable_range<Iterator, Compare>;
            range rest = {{range::precedes_at, range::exchange_at}, first, less};
            return sorting::by_heap(&rest, last - first);
        }
        Iterator cut = sorting::split(first, last, less);
        sorting::introspective(cut, last, depth, less);
        last = cut;
    }
}

// Gathers the smallest elements in [first, middle), as a heap.
template <class Iterator, class Compare>
constexpr void select_smallest(Iterator first, Iterator middle, Iterator last, Compare& less) {
    heap::make(first, middle - first, less);
    for (Iterator next = middle; next != last; ++next) {
        if (less(*next, *first)) heap::exchange_top(first, middle - first, next, less);
    }
}

// Merges two adjacent sorted runs without a buffer. A rotation brings the lesser half of all the elements to the
// front, which leaves two merges of half the size.
template <class Iterator, class Compare>
void merge_in_place(Iterator first, Iterator middle, Iterator last, Compare& less) {
    ptrdiff_t left_size = std::distance(first, middle), right_size = std::distance(middle, last);
    if (left_size == 0 || right_size == 0) return;
    // Bisection finds how many of that half come from the left run.
    ptrdiff_t half = (left_size + right_size) / 2;
    ptrdiff_t low = half > right_size ? half - right_size : 0, high = half < left_size ? half : left_size;
    while (low < high) {
        ptrdiff_t tried = (low + high) / 2;
        if (less(*std::next(middle, half - tried - 1), *std::next(first, tried))) high = tried;
        else low = tried + 1;
    }
    Iterator left_cut = std::next(first, low), right_cut = std::next(middle, half - low), cut = std::next(first, half);
    detail::rotate_elements(left_cut, middle, right_cut);
    sorting::merge_in_place(first, left_cut, cut, less);
    sorting::merge_in_place(cut, right_cut, last, less);
}

// Merges two adjacent sorted runs. The buffer must have room for the first, or none at all.
template <class Iterator, class T, class Compare>
void merge_adjacent(Iterator first, Iterator middle, Iterator last, scratch_buffer<T>& buffer, Compare& less) {
    if (middle == last) return;
    if (!buffer.first) return sorting::merge_in_place(first, middle, last, less);
    for (Iterator next = first; next != middle; ++next) buffer.take(next);
    for (T* left = buffer.first; left != buffer.last; ++first) {
        if (middle != last && less(*middle, *left)) *first = detail::move_at(middle++);
        else *first = std::move(*left++);
    }
    buffer.clear();
}

template <class Iterator, class T, class Compare>
void by_merging(Iterator first, Iterator last, scratch_buffer<T>& buffer, Compare& less) {
    if (last - first <= short_range) return sorting::by_insertion(first, last, short_range, less);
    Iterator middle = first + (last - first) / 2;
    sorting::by_merging(first, middle, buffer, less);
    sorting::by_merging(middle, last, buffer, less);
    if (less(*middle, *(middle - 1))) sorting::merge_adjacent(first, middle, last, buffer, less);
}

}  // namespace sorting
}  // namespace detail

template <class Iterator, class Compare = detail::by_less>
constexpr void sort(Iterator first, Iterator last, Compare less = Compare()) {
    if constexpr (detail::checked) detail::check_range(first, last);
    auto start = detail::bare_iterator(first), finish = detail::bare_iterator(last);
    detail::sorting::introspective(start, finish, detail::sorting::depth_limit(finish - start), less);
    detail::sorting::by_insertion(start, finish, detail::sorting::short_range, less);
}

template <class Iterator, class Compare = detail::by_less>
void stable_sort(Iterator first, Iterator last, Compare less = Compare()) {
    if constexpr (detail::checked) detail::check_range(first, last);
    detail::scratch_buffer<detail::value_of<Iterator>> buffer((last - first) / 2);
    detail::sorting::by_merging(detail::bare_iterator(first), detail::bare_iterator(last), buffer, less);
}

template <class Iterator, class Compare = detail::by_less>
void inplace_merge(Iterator first, Iterator middle, Iterator last, Compare less = Compare()) {
    if constexpr (detail::checked) detail::check_sorted(first, middle, less), detail::check_sorted(middle, last, less);
    detail::scratch_buffer<detail::value_of<Iterator>> buffer(std::distance(first, middle));
    detail::sorting::merge_adjacent(first, middle, last, buffer, less);
}

template <class Iterator, class Compare = detail::by_less>
constexpr void partial_sort(Iterator first, Iterator middle, Iterator last, Compare less = Compare()) {
    if constexpr (detail::checked) detail::check_range(first, middle), detail::check_range(middle, last);
    detail::sorting::select_smallest(first, middle, last, less);
    detail::heap::sort(first, middle - first, less);
}

template <class Input, class Output, class Compare = detail::by_less>
constexpr Output partial_sort_copy(Input first, Input last, Output out, Output out_end, Compare less = Compare()) {
    ptrdiff_t size = 0;
    for (; first != last && size < out_end - out; ++first) out[size++] = *first;
    detail::heap::make(out, size, less);
    for (; size > 0 && first != last; ++first) {
        if (!less(*first, *out)) continue;
        detail::heap::refill(out, 0, size, detail::value_of<Output>(*first), less);
    }
    detail::heap::sort(out, size, less);
    return out + size;
}

template <class Iterator, class Compare = detail::by_less>
constexpr void nth_element(Iterator first, Iterator nth, Iterator last, Compare less = Compare()) {
    if constexpr (detail::checked) detail::check_range(first, nth), detail::check_range(nth, last);
    if (nth == last) return;
    for (int depth = detail::sorting::depth_limit(last - first); last - first > 3; --depth) {
        if (depth == 0) {
            detail::sorting::select_smallest(first, std::next(nth), last, less);
            detail::swap_at(first, nth);
            return;
        }
        Iterator cut = detail::sorting::split(first, last, less);
        (cut <= nth ? first : last) = cut;
    }
    detail::sorting::by_insertion(first, last, detail::sorting::short_range, less);
}

}  // namespace std
