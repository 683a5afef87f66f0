// One part of each pair or tuple.
#pragma once
#include <array>
#include <bits/ranges/adaptor.h>

#if __cplusplus >= 202002L
namespace std {

namespace detail {
template <class T, size_t N> concept has_element = N < tuple_size<__remove_cvref(T)>::value;
template <class T, size_t N>
concept yields_element = has_element<T, N> && (__is_reference(T) || move_constructible<tuple_element_t<N, T>>);
}  // namespace detail

namespace ranges {

template <detail::input_view V, size_t N>
    requires(detail::has_element<range_value_t<V>, N> && detail::yields_element<range_reference_t<V>, N>)
class elements_view : public detail::view_over<elements_view<V, N>, V> {
    // A part of a temporary is yielded by value, unless it is itself a reference.
    template <class Base>
    using part = conditional_t<__is_reference(range_reference_t<Base>),
                               decltype(get<N>(std::declval<range_reference_t<Base>>())),
                               __remove_cv(tuple_element_t<N, __remove_cvref(range_reference_t<Base>)>)>;

    template <class Base>
    struct iterator : detail::iterator_adaptor<iterator<Base>, iterator_t<Base>,
                                               detail::at_random, part<Base>,
                                               __remove_cvref(tuple_element_t<N, range_value_t<Base>>)> {
        iterator() = default;
        constexpr explicit iterator(iterator_t<Base> start) : iterator::iterator_adaptor(std::move(start)) {}
        template <detail::iterates_as_const<Base> Other>
        constexpr iterator(iterator<Other> other) : iterator::iterator_adaptor(std::move(other.current)) {}

        constexpr part<Base> operator*() const { return get<N>(*this->current); }
    };

public:
    elements_view() = default;
    constexpr explicit elements_view(V base) : elements_view::view_over(std::move(base)) {}

    constexpr auto begin() requires(!detail::simple_view<V>) { return iterator<V>(ranges::begin(this->source)); }
    constexpr auto begin() const requires range<const V> { return iterator<const V>(ranges::begin(this->source)); }
    constexpr auto end() requires(!detail::simple_view<V>) {
        return detail::adapt_end<iterator<V>, true>(this->source);
    }
    constexpr auto end() const requires range<const V> {
        return detail::adapt_end<iterator<const V>, true>(this->source);
    }
    constexpr auto size() requires sized_range<V> { return ranges::size(this->source); }
    constexpr auto size() const requires sized_range<const V> { return ranges::size(this->source); }
};

template <class V> using keys_view = elements_view<V, 0>;
template <class V> using values_view = elements_view<V, 1>;
template <class V, size_t N> inline constexpr bool enable_borrowed_range<elements_view<V, N>> =
    enable_borrowed_range<V>;

}  // namespace ranges

namespace detail {
template <size_t N>
struct elements_adaptor : ranges::range_adaptor_closure<elements_adaptor<N>> {
    template <ranges::viewable_range R>
    constexpr auto operator()(R&& elements) const
        -> decltype(ranges::elements_view<ranges::views::all_t<R>, N>(ranges::views::all(static_cast<R&&>(elements)))) {
        return ranges::elements_view<ranges::views::all_t<R>, N>(ranges::views::all(static_cast<R&&>(elements)));
    }
};
}  // namespace detail

namespace ranges::views {
template <size_t N> inline constexpr detail::elements_adaptor<N> elements = {};
inline constexpr detail::elements_adaptor<0> keys = {};
inline constexpr detail::elements_adaptor<1> values = {};
}

}  // namespace std
#endif
