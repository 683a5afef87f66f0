// Algorithms that look at a range without changing it.
#pragma once
#include <bits/basics.h>

namespace std {

template <class Iterator, class Function>
constexpr Function for_each(Iterator first, Iterator last, Function visit) {
    if constexpr (detail::checked) detail::check_range(first, last);
    for (; first != last; ++first) visit(*first);
    return visit;
}

template <class Iterator, class Size, class Function>
constexpr Iterator for_each_n(Iterator first, Size count, Function visit) {
    for (ptrdiff_t left = count; left > 0; --left, (void)++first) visit(*first);
    return first;
}

// Finding and counting.

namespace detail {
// These look at several elements in one instruction.
const void* find_int(const void* elements, int wanted, size_t size) noexcept asm("wmemchr");
size_t count_ints(const void* elements, size_t size, int wanted) noexcept asm("__minicpp_count_ints");

template <class Iterator, class T>
inline constexpr bool scans_ints =
    (__is_same(T, int) || __is_same(T, unsigned)) && __is_same(const typename contiguous<Iterator>::element, const T);
}  // namespace detail

template <class Iterator, class T>
constexpr Iterator find(Iterator first, Iterator last, const T& value) {
    if constexpr (detail::checked) detail::check_range(first, last);
    if constexpr (detail::scans_ints<Iterator, T>) {
        if (!__builtin_is_constant_evaluated() && last - first > 8) {
            const T* start = detail::bare_iterator(first);
            const T* found = static_cast<const T*>(detail::find_int(start, value, last - first));
            return found ? first + (found - start) : last;
        }
    }
    while (first != last && !(*first == value)) ++first;
    return first;
}

template <class Iterator, class Predicate>
constexpr Iterator find_if(Iterator first, Iterator last, Predicate wanted) {
    if constexpr (detail::checked) detail::check_range(first, last);
    while (first != last && !wanted(*first)) ++first;
    return first;
}

template <class Iterator, class Predicate>
constexpr Iterator find_if_not(Iterator first, Iterator last, Predicate unwanted) {
    while (first != last && unwanted(*first)) ++first;
    return first;
}

template <class Iterator, class Predicate>
constexpr bool all_of(Iterator first, Iterator last, Predicate holds) {
    return std::find_if_not(first, last, static_cast<Predicate&&>(holds)) == last;
}

template <class Iterator, class Predicate>
constexpr bool any_of(Iterator first, Iterator last, Predicate holds) {
    return std::find_if(first, last, static_cast<Predicate&&>(holds)) != last;
}

template <class Iterator, class Predicate>
constexpr bool none_of(Iterator first, Iterator last, Predicate holds) {
    return std::find_if(first, last, static_cast<Predicate&&>(holds)) == last;
}

template <class Iterator, class T>
constexpr detail::difference_of<Iterator> count(Iterator first, Iterator last, const T& value) {
    if constexpr (detail::checked) detail::check_range(first, last);
    if constexpr (detail::scans_ints<Iterator, T>) {
        if (!__builtin_is_constant_evaluated())
            return detail::count_ints(detail::bare_iterator(first), last - first, value);
    }
    detail::difference_of<Iterator> total = 0;
    for (; first != last; ++first) total += bool(*first == value);
    return total;
}

template <class Iterator, class Predicate>
constexpr detail::difference_of<Iterator> count_if(Iterator first, Iterator last, Predicate wanted) {
    if constexpr (detail::checked) detail::check_range(first, last);
    detail::difference_of<Iterator> total = 0;
    for (; first != last; ++first) total += bool(wanted(*first));
    return total;
}

template <class Iterator, class Equal = detail::by_equality>
constexpr Iterator adjacent_find(Iterator first, Iterator last, Equal same = Equal()) {
    if (first == last) return last;
    for (Iterator following = first; ++following != last; first = following) {
        if (same(*first, *following)) return first;
    }
    return last;
}

template <class A, class B, class Equal = detail::by_equality>
constexpr A find_first_of(A first, A last, B choices, B choices_end, Equal same = Equal()) {
    for (; first != last; ++first) {
        for (B choice = choices; choice != choices_end; ++choice) {
            if (same(*first, *choice)) return first;
        }
    }
    return last;
}

template <class A, class B, class Equal = detail::by_equality>
constexpr A search(A first, A last, B pattern, B pattern_end, Equal same = Equal()) {
    for (;; ++first) {
        pair<A, B> stop = std::mismatch(first, last, pattern, pattern_end, same);
        if (stop.second == pattern_end) return first;
        if (stop.first == last) return last;
    }
}

template <class A, class B, class Equal = detail::by_equality>
constexpr A find_end(A first, A last, B pattern, B pattern_end, Equal same = Equal()) {
    A found = last;
    if (pattern == pattern_end) return last;
    while ((first = std::search(first, last, pattern, pattern_end, same)) != last) found = first++;
    return found;
}

template <class Iterator, class Searcher>
constexpr Iterator search(Iterator first, Iterator last, const Searcher& searcher) {
    return searcher(first, last).first;
}

template <class Iterator, class Size, class T, class Equal = detail::by_equality>
constexpr Iterator search_n(Iterator first, Iterator last, Size count, const T& value, Equal same = Equal()) {
    Iterator start = first;
    for (ptrdiff_t run = 0, wanted = count; run < wanted;) {
        if (first == last) return last;
        bool matches = same(*first, value);
        ++first;
        run = matches ? run + 1 : 0;
        if (!matches) start = first;
    }
    return start;
}

// Extremes.

namespace detail {
// Then the best value so far can stay in a register, and no comparison waits for the one before it to choose a load.
template <class Element, class Compare>
inline constexpr bool compares_scalars = __is_scalar(__remove_cvref(Element)) && __is_same(Compare, by_less);
}  // namespace detail

template <class Iterator, class Compare = detail::by_less>
constexpr Iterator min_element(Iterator first, Iterator last, Compare less = Compare()) {
    if constexpr (detail::checked) detail::check_range(first, last);
    Iterator best = first;
    if (first == last) return last;
    if constexpr (detail::compares_scalars<decltype(*first), Compare>) {
        for (auto value = *first; ++first != last;) {
            if (*first < value) value = *(best = first);
        }
    } else {
        while (++first != last) {
            if (less(*first, *best)) best = first;
        }
    }
    return best;
}

template <class Iterator, class Compare = detail::by_less>
constexpr Iterator max_element(Iterator first, Iterator last, Compare less = Compare()) {
    if constexpr (detail::checked) detail::check_range(first, last);
    Iterator best = first;
    if (first == last) return last;
    if constexpr (detail::compares_scalars<decltype(*first), Compare>) {
        for (auto value = *first; ++first != last;) {
            if (value < *first) value = *(best = first);
        }
    } else {
        while (++first != last) {
            if (less(*best, *first)) best = first;
        }
    }
    return best;
}

// The first smallest and the last greatest. Taking elements in twos needs 3 comparisons, not 4.
template <class Iterator, class Compare = detail::by_less>
constexpr pair<Iterator, Iterator> minmax_element(Iterator first, Iterator last, Compare less = Compare()) {
    Iterator smallest = first, greatest = first;
    while (first != last && ++first != last) {
        Iterator low = first, high = first;
        if (++first != last) (less(*first, *low) ? low : high) = first;
        if (less(*low, *smallest)) smallest = low;
        if (!less(*high, *greatest)) greatest = high;
    }
    return {smallest, greatest};
}

// Scalars are followed by value rather than by address, so that a short list stays in registers.
template <class T, class Compare = detail::by_less>
constexpr T min(initializer_list<T> values, Compare less = Compare()) {
    if constexpr (__is_scalar(T)) {
        T best = *values.begin();
        for (const T* next = values.begin() + 1; next != values.end(); ++next) {
            if (less(*next, best)) best = *next;
        }
        return best;
    } else {
        return *std::min_element(values.begin(), values.end(), less);
    }
}

template <class T, class Compare = detail::by_less>
constexpr T max(initializer_list<T> values, Compare less = Compare()) {
    if constexpr (__is_scalar(T)) {
        T best = *values.begin();
        for (const T* next = values.begin() + 1; next != values.end(); ++next) {
            if (less(best, *next)) best = *next;
        }
        return best;
    } else {
        return *std::max_element(values.begin(), values.end(), less);
    }
}

template <class T, class Compare = detail::by_less>
constexpr pair<const T&, const T&> minmax(const T& a, const T& b, Compare less = Compare()) {
    if (less(b, a)) return {b, a};
    return {a, b};
}

template <class T, class Compare = detail::by_less>
constexpr pair<T, T> minmax(initializer_list<T> values, Compare less = Compare()) {
    pair<const T*, const T*> found = std::minmax_element(values.begin(), values.end(), less);
    return {*found.first, *found.second};
}

#if __cplusplus >= 201703L
template <class T, class Compare = detail::by_less>
constexpr const T& clamp(const T& value, const T& low, const T& high, Compare less = Compare()) {
    if constexpr (detail::checked) {
        if constexpr (detail::compares_unseen<const T*, const T*, Compare>) {
            detail::check(!less(high, low), "clamp with an upper bound below its lower bound");
        }
    }
    return less(value, low) ? low : less(high, value) ? high : value;
}
#endif

// Properties of whole ranges.

template <class Iterator, class Compare = detail::by_less>
constexpr Iterator is_sorted_until(Iterator first, Iterator last, Compare less = Compare()) {
    if (first == last) return last;
    for (Iterator before = first; ++first != last; before = first) {
        if (less(*first, *before)) break;
    }
    return first;
}

template <class Iterator, class Compare = detail::by_less>
constexpr bool is_sorted(Iterator first, Iterator last, Compare less = Compare()) {
    return std::is_sorted_until(first, last, less) == last;
}

template <class Iterator, class Predicate>
constexpr bool is_partitioned(Iterator first, Iterator last, Predicate holds) {
    first = std::find_if_not(first, last, holds);
    return first == last || std::none_of(++first, last, holds);
}

template <class A, class B, class Equal>
constexpr bool is_permutation(A a, A a_end, B b, B b_end, Equal same) {
    if (std::distance(a, a_end) != std::distance(b, b_end)) return false;
    while (a != a_end && same(*a, *b)) ++a, (void)++b;
    for (A sample = a; sample != a_end; ++sample) {
        ptrdiff_t balance = 0;
        for (A position = a; position != a_end; ++position) balance += bool(same(*sample, *position));
        for (B position = b; position != b_end; ++position) balance -= bool(same(*sample, *position));
        if (balance != 0) return false;
    }
    return true;
}
template <class A, class B>
constexpr bool is_permutation(A a, A a_end, B b, B b_end) {
    return std::is_permutation(a, a_end, b, b_end, detail::by_equality());
}
template <class A, class B, class Equal = detail::by_equality>
constexpr bool is_permutation(A a, A a_end, B b, Equal same = Equal()) {
    return std::is_permutation(a, a_end, b, std::next(b, std::distance(a, a_end)), same);
}

}  // namespace std
