// The elements in runs of a given length. The last may be shorter.
#pragma once
#include <bits/ranges/adaptor.h>
#include <bits/ranges/strides.h>

#if __cplusplus >= 202302L
namespace std {

namespace ranges {

template <detail::forward_view V>
class chunk_view : public detail::view_over<chunk_view<V>, V> {
    template <class Base> using iterator = detail::striding_iterator<Base, true>;

    range_difference_t<V> step;

public:
    constexpr explicit chunk_view(V base, range_difference_t<V> count)
        : chunk_view::view_over(std::move(base)), step(count) {}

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

template <class R> chunk_view(R&&, range_difference_t<R>) -> chunk_view<views::all_t<R>>;
template <class V> inline constexpr bool enable_borrowed_range<chunk_view<V>> = enable_borrowed_range<V>;

}  // namespace ranges

namespace detail {
struct chunk_adaptor : takes_argument<chunk_adaptor> {
    using takes_argument::operator();
    template <ranges::viewable_range R>
    constexpr auto operator()(R&& elements, ranges::range_difference_t<R> count) const
        -> decltype(ranges::chunk_view(static_cast<R&&>(elements), count)) {
        return ranges::chunk_view(static_cast<R&&>(elements), count);
    }
};
}  // namespace detail

namespace ranges::views {
inline constexpr detail::chunk_adaptor chunk = {};
}

}  // namespace std
#endif
