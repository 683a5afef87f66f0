// The elements from last to first.
#pragma once
#include <bits/ranges/adaptor.h>

#if __cplusplus >= 202002L
namespace std {

namespace ranges {

template <view V> requires bidirectional_range<V>
class reverse_view : public detail::view_over<reverse_view<V>, V> {
    detail::remembered<iterator_t<V>> last;

public:
    reverse_view() = default;
    constexpr explicit reverse_view(V base) : reverse_view::view_over(std::move(base)) {}

    constexpr auto begin() {
        if constexpr (common_range<V>) return std::make_reverse_iterator(ranges::end(this->source));
        else
            return std::make_reverse_iterator(
                last ? *last : last.emplace(ranges::next(ranges::begin(this->source), ranges::end(this->source))));
    }
    constexpr auto begin() const
        requires common_range<const V> {
        return std::make_reverse_iterator(ranges::end(this->source));
    }
    constexpr auto end() { return std::make_reverse_iterator(ranges::begin(this->source)); }
    constexpr auto end() const requires common_range<const V> {
        return std::make_reverse_iterator(ranges::begin(this->source));
    }
    constexpr auto size() requires sized_range<V> { return ranges::size(this->source); }
    constexpr auto size() const requires sized_range<const V> { return ranges::size(this->source); }
};

template <class R> reverse_view(R&&) -> reverse_view<views::all_t<R>>;
template <class V> inline constexpr bool enable_borrowed_range<reverse_view<V>> = enable_borrowed_range<V>;

}  // namespace ranges

namespace detail {
template <class R> inline constexpr bool is_reversed = false;
template <class V> inline constexpr bool is_reversed<ranges::reverse_view<V>> = true;
template <class R> inline constexpr bool is_reversed_subrange = false;
template <class I, ranges::subrange_kind Kind>
inline constexpr bool is_reversed_subrange<ranges::subrange<reverse_iterator<I>, reverse_iterator<I>, Kind>> = true;

struct reverse_adaptor : ranges::range_adaptor_closure<reverse_adaptor> {
    template <ranges::viewable_range R> requires ranges::bidirectional_range<R>
    constexpr auto operator()(R&& elements) const {
        if constexpr (is_reversed<__remove_cvref(R)>) {
            return static_cast<R&&>(elements).base();
        } else if constexpr (!is_reversed_subrange<__remove_cvref(R)>) {
            return ranges::reverse_view(static_cast<R&&>(elements));
        } else if constexpr (ranges::sized_range<R>) {
            return ranges::subrange(elements.end().base(), elements.begin().base(), elements.size());
        } else {
            return ranges::subrange(elements.end().base(), elements.begin().base());
        }
    }
};
}  // namespace detail

namespace ranges::views {
inline constexpr detail::reverse_adaptor reverse = {};
}

}  // namespace std
#endif
