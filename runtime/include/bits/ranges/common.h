// A range whose end is an iterator too, as the older algorithms need.
#pragma once
#include <bits/ranges/adaptor.h>

#if __cplusplus >= 202002L
namespace std {

namespace ranges {

template <view V> requires(!common_range<V> && copyable<iterator_t<V>>)
class common_view : public detail::view_over<common_view<V>, V> {
    template <class Base>
    using iterator = conditional_t<detail::indexed_range<Base>, iterator_t<Base>,
                                   common_iterator<iterator_t<Base>, sentinel_t<Base>>>;

    template <class Base>
    static constexpr iterator<Base> end_of(Base& base) {
        if constexpr (detail::indexed_range<Base>)
            return ranges::begin(base) + ranges::distance(base);
        else return ranges::end(base);
    }

public:
    common_view() = default;
    constexpr explicit common_view(V base) : common_view::view_over(std::move(base)) {}

    constexpr auto begin() { return iterator<V>(ranges::begin(this->source)); }
    constexpr auto begin() const requires range<const V> { return iterator<const V>(ranges::begin(this->source)); }
    constexpr auto end() { return end_of(this->source); }
    constexpr auto end() const requires range<const V> { return end_of(this->source); }
    constexpr auto size() requires sized_range<V> { return ranges::size(this->source); }
    constexpr auto size() const requires sized_range<const V> { return ranges::size(this->source); }
};

template <class R> common_view(R&&) -> common_view<views::all_t<R>>;
template <class V> inline constexpr bool enable_borrowed_range<common_view<V>> = enable_borrowed_range<V>;

}  // namespace ranges

namespace detail {
struct common_adaptor : ranges::range_adaptor_closure<common_adaptor> {
    template <ranges::viewable_range R> requires(ranges::common_range<R> || copyable<ranges::iterator_t<R>>)
    constexpr auto operator()(R&& elements) const {
        if constexpr (ranges::common_range<R>) return ranges::views::all(static_cast<R&&>(elements));
        else return ranges::common_view(static_cast<R&&>(elements));
    }
};
}  // namespace detail

namespace ranges::views {
inline constexpr detail::common_adaptor common = {};
}

}  // namespace std
#endif
