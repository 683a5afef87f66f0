// Iterator categories and traits, and stepping an iterator of any category.
#pragma once
#include <type_traits>

namespace std {

struct input_iterator_tag {};
struct output_iterator_tag {};
struct forward_iterator_tag : input_iterator_tag {};
struct bidirectional_iterator_tag : forward_iterator_tag {};
struct random_access_iterator_tag : bidirectional_iterator_tag {};
struct contiguous_iterator_tag : random_access_iterator_tag {};

template <class Category, class T, class Distance = ptrdiff_t, class Pointer = T*, class Reference = T&>
struct iterator {
    using iterator_category = Category;
    using value_type = T;
    using difference_type = Distance;
    using pointer = Pointer;
    using reference = Reference;
};

namespace detail {
// From C++20 on, bits/iterator_concepts.h works out the traits of an iterator that lacks some of the members.
template <class Iterator> struct deduced_iterator_traits {};

template <class Iterator, class = void> struct member_iterator_traits : deduced_iterator_traits<Iterator> {};
template <class Iterator>
struct member_iterator_traits<
    Iterator, void_t<typename Iterator::iterator_category, typename Iterator::value_type,
                     typename Iterator::difference_type, typename Iterator::pointer, typename Iterator::reference>> {
    using iterator_category = typename Iterator::iterator_category;
    using value_type = typename Iterator::value_type;
    using difference_type = typename Iterator::difference_type;
    using pointer = typename Iterator::pointer;
    using reference = typename Iterator::reference;
};
}  // namespace detail

template <class Iterator> struct iterator_traits : detail::member_iterator_traits<Iterator> {};

template <class T> requires __is_object(T)
struct iterator_traits<T*> {
    using iterator_concept = contiguous_iterator_tag;
    using iterator_category = random_access_iterator_tag;
    using value_type = __remove_cv(T);
    using difference_type = ptrdiff_t;
    using pointer = T*;
    using reference = T&;
};

namespace detail {
template <class Iterator> using value_of = typename iterator_traits<Iterator>::value_type;
template <class Iterator> using difference_of = typename iterator_traits<Iterator>::difference_type;
template <class Iterator> using category_of = typename iterator_traits<Iterator>::iterator_category;
// As a default template argument, this keeps `vector<int>(3, 7)` from being read as a range.
template <class Iterator> using if_iterator = enable_if_t<__is_base_of(input_iterator_tag, category_of<Iterator>)>;

// The concepts of C++20 ask even an output iterator for a difference type.
#if __cplusplus >= 202002L
using output_difference = ptrdiff_t;
#else
using output_difference = void;
#endif

// An iterator that yields values has a weak category, but its `iterator_concept` tells how it can move.
template <class Iterator> using iterator_concept_in = typename Iterator::iterator_concept;
template <class Iterator> using movement_of = member_or<iterator_concept_in, Iterator, category_of<Iterator>>;

template <class Iterator> inline constexpr bool is_multipass =
    __is_base_of(forward_iterator_tag, movement_of<Iterator>);
template <class Iterator>
inline constexpr bool is_bidirectional = __is_base_of(bidirectional_iterator_tag, movement_of<Iterator>);
template <class Iterator>
inline constexpr bool is_random_access = __is_base_of(random_access_iterator_tag, movement_of<Iterator>);
}  // namespace detail

template <class Iterator, class Distance>
constexpr void advance(Iterator& position, Distance distance) {
    detail::difference_of<Iterator> steps = distance;
    if constexpr (detail::is_random_access<Iterator>) {
        position += steps;
    } else {
        for (; steps > 0; --steps) ++position;
        if constexpr (detail::is_bidirectional<Iterator>) {
            for (; steps < 0; ++steps) --position;
        }
    }
}

template <class Iterator>
constexpr detail::difference_of<Iterator> distance(Iterator first, Iterator last) {
    if constexpr (detail::is_random_access<Iterator>) {
        return last - first;
    } else {
        detail::difference_of<Iterator> steps = 0;
        for (; first != last; ++first) ++steps;
        return steps;
    }
}

template <class Iterator>
constexpr Iterator next(Iterator position, detail::difference_of<Iterator> steps = 1) {
    std::advance(position, steps);
    return position;
}

template <class Iterator>
constexpr Iterator prev(Iterator position, detail::difference_of<Iterator> steps = 1) {
    std::advance(position, -steps);
    return position;
}

}  // namespace std
