// The elements, to be read only.
#pragma once
#include <bits/ranges/adaptor.h>

#if __cplusplus >= 202302L
namespace std {

namespace ranges {

template <input_range V>
class as_const_view : public detail::view_over<as_const_view<V>, V> {
    template <class Base>
    struct iterator
        : detail::iterator_adaptor<iterator<Base>, iterator_t<Base>, detail::traversal_over<detail::at_random, Base>,
                                   iter_const_reference_t<iterator_t<Base>>, range_value_t<Base>> {
        iterator() = default;
        constexpr explicit iterator(iterator_t<Base> start) : iterator::iterator_adaptor(std::move(start)) {}

        constexpr iter_const_reference_t<iterator_t<Base>> operator*() const { return *this->current; }
    };

public:
    as_const_view() = default;
    constexpr explicit as_const_view(V base) : as_const_view::view_over(std::move(base)) {}

    constexpr auto begin() { return iterator<V>(ranges::begin(this->source)); }
    constexpr auto begin() const requires range<const V> { return iterator<const V>(ranges::begin(this->source)); }
    constexpr auto end() { return detail::adapt_end<iterator<V>, true>(this->source); }
    constexpr auto end() const requires range<const V> {
        return detail::adapt_end<iterator<const V>, true>(this->source);
    }
    constexpr auto size() requires sized_range<V> { return ranges::size(this->source); }
    constexpr auto size() const requires sized_range<const V> { return ranges::size(this->source); }
};

template <class R> as_const_view(R&&) -> as_const_view<views::all_t<R>>;
template <class V> inline constexpr bool enable_borrowed_range<as_const_view<V>> = enable_borrowed_range<V>;

}  // namespace ranges

namespace detail {
struct as_const_adaptor : ranges::range_adaptor_closure<as_const_adaptor> {
    template <ranges::viewable_range R>
    constexpr auto operator()(R&& elements) const
        -> decltype(ranges::as_const_view<ranges::views::all_t<R>>(ranges::views::all(static_cast<R&&>(elements)))) {
        return ranges::as_const_view<ranges::views::all_t<R>>(ranges::views::all(static_cast<R&&>(elements)));
    }
};
}  // namespace detail

namespace ranges::views {
inline constexpr detail::as_const_adaptor as_const = {};
}

}  // namespace std
#endif
