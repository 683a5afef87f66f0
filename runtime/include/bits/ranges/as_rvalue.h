// The elements, to be moved from.
#pragma once
#include <bits/ranges/adaptor.h>

#if __cplusplus >= 202302L
namespace std {

namespace ranges {

template <input_range V>
class as_rvalue_view : public detail::view_over<as_rvalue_view<V>, V> {
    template <class Base>
    struct iterator
        : detail::iterator_adaptor<iterator<Base>, iterator_t<Base>, detail::traversal_over<detail::at_random, Base>,
                                   range_rvalue_reference_t<Base>, range_value_t<Base>> {
        iterator() = default;
        constexpr explicit iterator(iterator_t<Base> start) : iterator::iterator_adaptor(std::move(start)) {}

        constexpr range_rvalue_reference_t<Base> operator*() const { return ranges::iter_move(this->current); }
    };

public:
    as_rvalue_view() = default;
    constexpr explicit as_rvalue_view(V base) : as_rvalue_view::view_over(std::move(base)) {}

    constexpr auto begin() { return iterator<V>(ranges::begin(this->source)); }
    constexpr auto begin() const requires range<const V> { return iterator<const V>(ranges::begin(this->source)); }
    constexpr auto end() { return detail::adapt_end<iterator<V>, true>(this->source); }
    constexpr auto end() const requires range<const V> {
        return detail::adapt_end<iterator<const V>, true>(this->source);
    }
    constexpr auto size() requires sized_range<V> { return ranges::size(this->source); }
    constexpr auto size() const requires sized_range<const V> { return ranges::size(this->source); }
};

template <class R> as_rvalue_view(R&&) -> as_rvalue_view<views::all_t<R>>;
template <class V> inline constexpr bool enable_borrowed_range<as_rvalue_view<V>> = enable_borrowed_range<V>;

}  // namespace ranges

namespace detail {
struct as_rvalue_adaptor : ranges::range_adaptor_closure<as_rvalue_adaptor> {
    template <ranges::viewable_range R>
    constexpr auto operator()(R&& elements) const
        -> decltype(ranges::as_rvalue_view<ranges::views::all_t<R>>(ranges::views::all(static_cast<R&&>(elements)))) {
        return ranges::as_rvalue_view<ranges::views::all_t<R>>(ranges::views::all(static_cast<R&&>(elements)));
    }
};
}  // namespace detail

namespace ranges::views {
inline constexpr detail::as_rvalue_adaptor as_rvalue = {};
}

}  // namespace std
#endif
