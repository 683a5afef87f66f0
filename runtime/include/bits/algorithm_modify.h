// Algorithms that copy, replace, remove or rearrange elements.
#pragma once
#include <bits/algorithm_search.h>
#include <bits/scratch_buffer.h>

namespace std {

template <class Input, class Output, class Predicate>
constexpr Output copy_if(Input first, Input last, Output out, Predicate wanted) {
    for (; first != last; ++first) {
        if (wanted(*first)) *out = *first, (void)++out;
    }
    return out;
}

// The source steps only between elements, so that no extra value is read from a stream.
template <class Input, class Size, class Output>
constexpr Output copy_n(Input first, Size count, Output out) {
    for (ptrdiff_t left = count; left > 0; ++out) {
        *out = *first;
        if (--left > 0) ++first;
    }
    return out;
}

template <class Input, class Output, class Function>
constexpr Output transform(Input first, Input last, Output out, Function convert) {
    if constexpr (detail::checked) detail::check_range(first, last);
    for (; first != last; ++first, (void)++out) *out = convert(*first);
    return out;
}

template <class A, class B, class Output, class Function>
constexpr Output transform(A a, A a_end, B b, Output out, Function combine) {
    for (; a != a_end; ++a, (void)++b, (void)++out) *out = combine(*a, *b);
    return out;
}

template <class Iterator, class Generator>
constexpr void generate(Iterator first, Iterator last, Generator produce) {
    for (; first != last; ++first) *first = produce();
}

template <class Output, class Size, class Generator>
constexpr Output generate_n(Output out, Size count, Generator produce) {
    for (ptrdiff_t left = count; left > 0; --left, (void)++out) *out = produce();
    return out;
}

// Replacing.

template <class Iterator, class T>
constexpr void replace(Iterator first, Iterator last, const T& old_value, const T& new_value) {
    for (; first != last; ++first) {
        if (*first == old_value) *first = new_value;
    }
}

template <class Iterator, class Predicate, class T>
constexpr void replace_if(Iterator first, Iterator last, Predicate unwanted, const T& new_value) {
    for (; first != last; ++first) {
        if (unwanted(*first)) *first = new_value;
    }
}

template <class Input, class Output, class Predicate, class T>
constexpr Output replace_copy_if(Input first, Input last, Output out, Predicate unwanted, const T& new_value) {
    for (; first != last; ++first, (void)++out) {
        if (unwanted(*first)) *out = new_value;
        else *out = *first;
    }
    return out;
}

template <class Input, class Output, class T>
constexpr Output replace_copy(Input first, Input last, Output out, const T& old_value, const T& new_value) {
    return std::replace_copy_if(first, last, out, [&](auto&& element) { return element == old_value; }, new_value);
}

// Removing.

template <class Iterator, class Predicate>
constexpr Iterator remove_if(Iterator first, Iterator last, Predicate unwanted) {
    // As with g++, a copy of the predicate finds the first match. One that has a state shows the difference.
    Iterator kept = first = std::find_if(first, last, unwanted);
    if (first == last) return last;
    while (++first != last) {
        if (!unwanted(*first)) *kept = detail::move_at(first), (void)++kept;
    }
    return kept;
}

template <class Iterator, class T>
constexpr Iterator remove(Iterator first, Iterator last, const T& value) {
    return std::remove_if(first, last, [&](auto&& element) { return element == value; });
}

template <class Input, class Output, class Predicate>
constexpr Output remove_copy_if(Input first, Input last, Output out, Predicate unwanted) {
    return std::copy_if(first, last, out, [&](auto&& element) { return !unwanted(element); });
}

template <class Input, class Output, class T>
constexpr Output remove_copy(Input first, Input last, Output out, const T& value) {
    return std::copy_if(first, last, out, [&](auto&& element) { return !(element == value); });
}

template <class Iterator, class Equal = detail::by_equality>
constexpr Iterator unique(Iterator first, Iterator last, Equal same = Equal()) {
    Iterator kept = first = std::adjacent_find(first, last, same);
    if (first == last) return last;
    for (++first; ++first != last;) {
        if (!same(*kept, *first)) *++kept = detail::move_at(first);
    }
    return ++kept;
}

template <class Input, class Output, class Equal = detail::by_equality>
constexpr Output unique_copy(Input first, Input last, Output out, Equal same = Equal()) {
    for (; first != last; ++out) {
        // A single-pass source cannot be read again, so its element is copied.
        conditional_t<detail::is_multipass<Input>, decltype(*first), detail::value_of<Input>> kept = *first;
        *out = kept;
        do ++first;
        while (first != last && same(kept, *first));
    }
    return out;
}

// Rearranging.

template <class Iterator>
constexpr void reverse(Iterator first, Iterator last) {
    if constexpr (detail::checked) detail::check_range(first, last);
    detail::reverse_elements(detail::bare_iterator(first), detail::bare_iterator(last));
}

template <class Input, class Output>
constexpr Output reverse_copy(Input first, Input last, Output out) {
    for (; first != last; ++out) *out = *--last;
    return out;
}

template <class Iterator>
constexpr Iterator rotate(Iterator first, Iterator middle, Iterator last) {
    if constexpr (detail::checked) detail::check_range(first, middle), detail::check_range(middle, last);
    Iterator result = std::next(first, std::distance(middle, last));
    if constexpr (detail::is_bidirectional<Iterator>) {
        detail::rotate_elements(first, middle, last);
    } else {
        for (Iterator source = middle; first != source && middle != last;) {
            detail::swap_at(first++, source++);
            if (source == last) source = middle;
            else if (first == middle) middle = source;
        }
    }
    return result;
}

template <class Input, class Output>
constexpr Output rotate_copy(Input first, Input middle, Input last, Output out) {
    return std::copy(first, middle, std::copy(middle, last, out));
}

#if __cplusplus >= 202002L
template <class Iterator>
constexpr Iterator shift_left(Iterator first, Iterator last, detail::difference_of<Iterator> steps) {
    if (steps <= 0) return last;
    return steps < std::distance(first, last) ? std::move(std::next(first, steps), last, first) : first;
}

template <class Iterator>
constexpr Iterator shift_right(Iterator first, Iterator last, detail::difference_of<Iterator> steps) {
    auto kept = std::distance(first, last) - steps;
    if (steps <= 0 || kept <= 0) return steps <= 0 ? first : last;
    if constexpr (detail::is_bidirectional<Iterator>) return std::move_backward(first, std::next(first, kept), last);
    else return std::rotate(first, std::next(first, kept), last);
}
#endif

template <class Iterator, class Compare = detail::by_less>
constexpr bool next_permutation(Iterator first, Iterator last, Compare less = Compare()) {
    // The longest suffix that never rises is already its own last permutation.
    Iterator suffix = last;
    while (suffix != first && --suffix != first) {
        Iterator pivot = suffix;
        if (!less(*--pivot, *suffix)) continue;
        Iterator successor = last;
        while (!less(*pivot, *--successor)) {
        }
        detail::swap_at(pivot, successor);
        detail::reverse_elements(suffix, last);
        return true;
    }
    detail::reverse_elements(first, last);
    return false;
}

template <class Iterator, class Compare = detail::by_less>
constexpr bool prev_permutation(Iterator first, Iterator last, Compare less = Compare()) {
    return std::next_permutation(first, last, [&](auto&& a, auto&& b) { return less(b, a); });
}

// Partitioning.

template <class Iterator, class Predicate>
constexpr Iterator partition(Iterator first, Iterator last, Predicate holds) {
    if constexpr (detail::is_bidirectional<Iterator>) {
        for (; first != last; ++first) {
            if (holds(*first)) continue;
            do {
                if (--last == first) return first;
            } while (!holds(*last));
            detail::swap_at(first, last);
        }
    } else {
        for (Iterator position = first; position != last; ++position) {
            if (holds(*position)) detail::swap_at(first++, position);
        }
    }
    return first;
}

namespace detail {
// For when there is no memory to spare: partitions each half, and exchanges the two parts in the middle.
template <class Iterator, class Predicate>
Iterator partition_in_place(Iterator first, difference_of<Iterator> size, Predicate& holds) {
    if (size == 0) return first;
    if (size == 1) return holds(*first) ? ++first : first;
    Iterator middle = std::next(first, size / 2);
    Iterator left_cut = detail::partition_in_place(first, size / 2, holds);
    return std::rotate(left_cut, middle, detail::partition_in_place(middle, size - size / 2, holds));
}
}  // namespace detail

template <class Iterator, class Predicate>
Iterator stable_partition(Iterator first, Iterator last, Predicate holds) {
    Iterator kept = first = std::find_if_not(first, last, holds);
    if (first == last) return last;
    auto size = std::distance(first++, last);
    detail::scratch_buffer<detail::value_of<Iterator>> rejected(size);
    if (!rejected.first) return std::rotate(kept, first, detail::partition_in_place(first, size - 1, holds));
    for (rejected.take(kept); first != last; ++first) {
        if (holds(*first)) *kept = detail::move_at(first), (void)++kept;
        else rejected.take(first);
    }
    std::move(rejected.first, rejected.last, kept);
    return kept;
}

template <class Input, class A, class B, class Predicate>
constexpr pair<A, B> partition_copy(Input first, Input last, A accepted, B rejected, Predicate holds) {
    for (; first != last; ++first) {
        if (holds(*first)) *accepted = *first, (void)++accepted;
        else *rejected = *first, (void)++rejected;
    }
    return {accepted, rejected};
}

}  // namespace std
