// What reverse_iterator and move_iterator ask of the iterator that they wrap. C++20 changed most of the questions.
#pragma once
#include <bits/algorithm_concepts.h>
#include <bits/iterator_traits.h>

namespace std::detail {

template <class Most, class I>
using category_up_to = conditional_t<__is_base_of(Most, category_of<I>), Most, category_of<I>>;
template <class I> concept has_arrow = __is_pointer(I) || requires(I position) { position.operator->(); };

#if __cplusplus >= 202002L
template <class I> using iterator_value = iter_value_t<I>;
template <class I> using iterator_difference = iter_difference_t<I>;
template <class I> using iterator_reference = iter_reference_t<I>;
template <class I> using iterator_rvalue = iter_rvalue_reference_t<I>;
template <class I> using iterator_movement = claimed_concept<I>;
template <class A, class B> concept swaps_elements_with = indirectly_swappable<A, B>;

inline constexpr move_access::dispatcher move_element = {};
inline constexpr exchange_access::dispatcher swap_elements = {};
#else
template <class I> using iterator_value = value_of<I>;
template <class I> using iterator_difference = difference_of<I>;
template <class I> using iterator_reference = typename iterator_traits<I>::reference;
template <class I>
using iterator_rvalue = conditional_t<__is_reference(iterator_reference<I>),
                                      __remove_reference_t(iterator_reference<I>)&&, iterator_reference<I>>;
template <class I> using iterator_movement = category_of<I>;
template <class A, class B> concept swaps_elements_with = false;

template <class I> constexpr iterator_rvalue<I> move_element(const I& position) {
    return static_cast<iterator_rvalue<I>>(*const_cast<I&>(position));
}
template <class A, class B> void swap_elements(const A&, const B&);
#endif

// An iterator that makes no claim about how it moves is judged by its operators.
template <class I, class Tag> concept claims_movement = __is_base_of(Tag, iterator_movement<I>);
template <class I>
concept moves_forwards = claims_movement<I, forward_iterator_tag> && __is_constructible(I) && requires(I position) {
    position == position;
    *position++;
};
template <class I>
concept moves_both_ways = claims_movement<I, bidirectional_iterator_tag> && requires(I position) { --position; };
template <class I>
concept moves_at_random = claims_movement<I, random_access_iterator_tag> && requires(I position) { position[0]; };

// A base that gives an iterator its `iterator_category`, or none if Tag is void.
template <class Tag> struct category_member { using iterator_category = Tag; };
template <> struct category_member<void> {};

}  // namespace std::detail
