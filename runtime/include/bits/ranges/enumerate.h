// Each element with its index.
#pragma once
#include <bits/ranges/adaptor.h>

#if __cplusplus >= 202302L
namespace std {

namespace ranges {

template <detail::input_view V>
class enumerate_view : public detail::view_over<enumerate_view<V>, V> {
    template <class Base, class T> using with_index = tuple<range_difference_t<Base>, T>;

    template <class Base>
    struct iterator
        : detail::iterator_adaptor<iterator<Base>, iterator_t<Base>, detail::at_random,
                                   with_index<Base, range_reference_t<Base>>, with_index<Base, range_value_t<Base>>> {
        range_difference_t<Base> place = 0;

        iterator() = default;
        constexpr explicit iterator(iterator_t<Base> start, range_difference_t<Base> its_place)
            : iterator::iterator_adaptor(std::move(start)), place(its_place) {}
        template <detail::iterates_as_const<Base> Other>
        constexpr iterator(iterator<Other> other)
            : iterator::iterator_adaptor(std::move(other.current)), place(other.place) {}

        constexpr with_index<Base, range_reference_t<Base>> operator*() const { return {place, *this->current}; }
        constexpr range_difference_t<Base> index() const noexcept { return place; }
        friend constexpr with_index<Base, range_rvalue_reference_t<Base>> iter_move(const iterator& position) {
            return {position.place, ranges::iter_move(position.current)};
        }
        constexpr void next() { ++this->current, (void)++place; }
        constexpr void previous() { --this->current, (void)--place; }
        constexpr void advance(range_difference_t<Base> steps) { this->current += steps, (void)(place += steps); }
    };

    template <class Base>
    static constexpr auto end_of(Base& base) {
        if constexpr (sized_range<Base>) return detail::adapt_end<iterator<Base>, true>(base, ranges::distance(base));
        else return detail::adapted_end<Base, true>(ranges::end(base));
    }

public:
    enumerate_view() = default;
    constexpr explicit enumerate_view(V base) : enumerate_view::view_over(std::move(base)) {}

    constexpr auto begin() { return iterator<V>(ranges::begin(this->source), 0); }
    constexpr auto begin() const requires range<const V> { return iterator<const V>(ranges::begin(this->source), 0); }
    constexpr auto end() { return end_of(this->source); }
    constexpr auto end() const requires range<const V> { return end_of(this->source); }
    constexpr auto size() requires sized_range<V> { return ranges::size(this->source); }
    constexpr auto size() const requires sized_range<const V> { return ranges::size(this->source); }
};

template <class R> enumerate_view(R&&) -> enumerate_view<views::all_t<R>>;
template <class V> inline constexpr bool enable_borrowed_range<enumerate_view<V>> = enable_borrowed_range<V>;

}  // namespace ranges

namespace detail {
struct enumerate_adaptor : ranges::range_adaptor_closure<enumerate_adaptor> {
    template <ranges::viewable_range R>
    constexpr auto operator()(R&& elements) const
        -> decltype(ranges::enumerate_view<ranges::views::all_t<R>>(ranges::views::all(static_cast<R&&>(elements)))) {
        return ranges::enumerate_view<ranges::views::all_t<R>>(ranges::views::all(static_cast<R&&>(elements)));
    }
};
}  // namespace detail

namespace ranges::views {
inline constexpr detail::enumerate_adaptor enumerate = {};
}

}  // namespace std
#endif
