// Moving and exchanging the elements that iterators point at.
#pragma once
#include <type_traits>

namespace std {
namespace detail {

// A proxy, such as the tuple that a zip view yields, only stands for an element. Its iterator knows how to move that.
template <class Iterator> concept yields_proxies = !__is_reference(decltype(*std::declval<Iterator&>()));

template <class Iterator>
constexpr decltype(auto) move_at(Iterator&& position) {
    if constexpr (!yields_proxies<Iterator>) return static_cast<__remove_reference_t(decltype(*position))&&>(*position);
    else if constexpr (requires { iter_move(position); }) return iter_move(position);
    else return *position;
}

template <class Iterator>
constexpr void swap_at(Iterator a, Iterator b) {
    if constexpr (!yields_proxies<Iterator>) swap(*a, *b);
    else if constexpr (requires { iter_swap(a, b); }) iter_swap(a, b);
    else swap(*a, *b);
}

}  // namespace detail
}  // namespace std
