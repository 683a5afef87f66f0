// Every so many elements.
#pragma once
#include <bits/ranges/adaptor.h>
#include <bits/ranges/strides.h>

#if __cplusplus >= 202302L
namespace std {

namespace ranges {

template <detail::input_view V>
class stride_view : public detail::view_over<stride_view<V>, V> {
    template <class Base> using iterator = detail::striding_iterator<Base, false>;

    range_difference_t<V> step;

public:
    constexpr explicit stride_view(V base, range_difference_t<V> count)
        : stride_view::view_over(std::move(base)), step(count) {}

    constexpr range_difference_t<V> stride() const noexcept { return step; }
    constexpr auto begin() { return iterator<V>(this->source, ranges::begin(this->source), step); }
    constexpr auto begin() const requires range<const V> {
        return iterator<const V>(this->source, ranges::begin(this->source), step);
    }
    constexpr auto end() { return iterator<V>::end_of(this->source, step); }
    constexpr auto end() const requires range<const V> { return iterator<const V>::end_of(this->source, step); }
    constexpr auto size() requires sized_range<V> {
        return size_t(detail::divided_up(ranges::distance(this->source), step));
    }
    constexpr auto size() const requires sized_range<const V> {
        return size_t(detail::divided_up(ranges::distance(this->source), step));
    }
};

template <class R> stride_view(R&&, range_difference_t<R>) -> stride_view<views::all_t<R>>;
template <class V> inline constexpr bool enable_borrowed_range<stride_view<V>> = enable_borrowed_range<V>;

}  // namespace ranges

namespace detail {
struct stride_adaptor : takes_argument<stride_adaptor> {
    using takes_argument::operator();
    template <ranges::viewable_range R>
    constexpr auto operator()(R&& elements, ranges::range_difference_t<R> count) const
        -> decltype(ranges::stride_view(static_cast<R&&>(elements), count)) {
        return ranges::stride_view(static_cast<R&&>(elements), count);
    }
};
}  // namespace detail

namespace ranges::views {
inline constexpr detail::stride_adaptor stride = {};
}

}  // namespace std
#endif
