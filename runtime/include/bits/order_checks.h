// What `--checked` asks of the order of a range before an algorithm relies on it.
//
// A program may count or print its comparisons, so only built-in ones are made again. A long range is sampled, which
// keeps a binary search logarithmic.
#pragma once
#include <bits/function_objects.h>
#include <bits/pointer_iterator.h>
#include <iosfwd>

namespace std::detail {

inline constexpr ptrdiff_t most_samples = 8;

template <class T> inline constexpr bool is_plain_key = __is_arithmetic(T) && !__is_volatile(T);
template <> inline constexpr bool is_plain_key<basic_string<char>> = true;
template <size_t N> inline constexpr bool is_plain_key<char[N]> = true;

template <class Compare> inline constexpr bool is_plain_order = __is_same(Compare, by_less);
template <class T> inline constexpr bool is_plain_order<less<T>> = __is_same(T, void) || is_plain_key<T>;
template <class T> inline constexpr bool is_plain_order<greater<T>> = is_plain_order<less<T>>;

// Whether no program can see that two elements between these ends are compared.
template <class Iterator, class End, class Compare> inline constexpr bool compares_unseen = false;
template <class T, class Compare>
inline constexpr bool compares_unseen<T*, T*, Compare> =
    !__is_array(T) && is_plain_key<remove_const_t<T>> && is_plain_order<Compare>;
template <class T, class Owner, class Compare>
inline constexpr bool compares_unseen<pointer_iterator<T, Owner>, pointer_iterator<T, Owner>, Compare> =
    compares_unseen<T*, T*, Compare>;

// The distance between the elements that are looked at: all of a short range, and a few of a longer one.
constexpr ptrdiff_t sampling_step(ptrdiff_t size) noexcept { return (size - 1) / most_samples + 1; }

template <class Iterator, class End, class Compare>
constexpr void check_sorted(const Iterator& first, const End& last, Compare&& less) {
    if constexpr (compares_unseen<Iterator, End, __remove_cvref(Compare)>) {
        auto* elements = detail::bare_iterator(first);
        ptrdiff_t size = last - first, step = detail::sampling_step(size);
        for (ptrdiff_t index = step; index < size; index += step) {
            detail::check(!less(elements[index], elements[index - step]),
                          "a merge or set operation is given a range that is not sorted");
        }
    }
}

// A binary search needs no more than that the elements which belong before its bound come first.
template <bool IsUpperBound, class Iterator, class End, class T, class Compare>
constexpr void check_partitioned(const Iterator& first, const End& last, const T& value, Compare&& less) {
    if constexpr (compares_unseen<Iterator, End, __remove_cvref(Compare)> && is_plain_key<T>) {
        auto* elements = detail::bare_iterator(first);
        ptrdiff_t size = last - first, step = detail::sampling_step(size);
        bool has_passed_bound = false;
        for (ptrdiff_t index = 0; index < size; index += step) {
            bool is_before;
            if constexpr (IsUpperBound) is_before = !less(value, elements[index]);
            else is_before = less(elements[index], value);
            detail::check(!(is_before && has_passed_bound), "a binary search is given a range that is not sorted");
            has_passed_bound = !is_before;
        }
    }
}

// Looks at the top of the heap, where a missing `make_heap` shows.
template <class Iterator, class Compare>
constexpr void check_heap(const Iterator& first, ptrdiff_t size, Compare&& less) {
    if constexpr (compares_unseen<Iterator, Iterator, __remove_cvref(Compare)>) {
        auto* elements = detail::bare_iterator(first);
        for (ptrdiff_t child = 1; child < size && child < most_samples; ++child) {
            detail::check(!less(elements[(child - 1) / 2], elements[child]), "the range is not a heap");
        }
    }
}

}  // namespace std::detail
