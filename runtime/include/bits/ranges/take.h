// The first few elements.
#pragma once
#include <bits/ranges/adaptor.h>

#if __cplusplus >= 202002L
namespace std {

namespace ranges {

template <view V>
class take_view : public detail::view_over<take_view<V>, V> {
    range_difference_t<V> count = 0;

    template <class Base>
    struct sentinel {
        sentinel_t<Base> end = sentinel_t<Base>();
        constexpr bool operator==(const counted_iterator<iterator_t<Base>>& position) const {
            return position.count() == 0 || position.base() == end;
        }
    };

    template <class Base>
    constexpr range_difference_t<V> taken(Base& base) const {
        if constexpr (sized_range<Base>) return std::min<range_difference_t<V>>(count, ranges::size(base));
        else return count;
    }
    template <class Base>
    constexpr auto begin_of(Base& base) const {
        auto length = taken(base);
        if constexpr (sized_range<Base> && random_access_range<Base>) return ranges::begin(base);
        else return counted_iterator<iterator_t<Base>>(ranges::begin(base), length);
    }
    template <class Base>
    constexpr auto end_of(Base& base) const {
        if constexpr (sized_range<Base> && random_access_range<Base>) return ranges::begin(base) + taken(base);
        else if constexpr (sized_range<Base>) return default_sentinel;
        else return sentinel<Base>{ranges::end(base)};
    }

public:
    take_view() = default;
    constexpr explicit take_view(V base, range_difference_t<V> most)
        : take_view::view_over(std::move(base)), count(most) {}

    constexpr auto begin() { return begin_of(this->source); }
    constexpr auto begin() const requires range<const V> { return begin_of(this->source); }
    constexpr auto end() { return end_of(this->source); }
    constexpr auto end() const requires range<const V> { return end_of(this->source); }
    constexpr auto size() requires sized_range<V> { return range_size_t<V>(taken(this->source)); }
    constexpr auto size() const requires sized_range<const V> { return range_size_t<const V>(taken(this->source)); }
};

template <class R> take_view(R&&, range_difference_t<R>) -> take_view<views::all_t<R>>;
template <class V> inline constexpr bool enable_borrowed_range<take_view<V>> = enable_borrowed_range<V>;

}  // namespace ranges

namespace detail {
struct take_adaptor : takes_argument<take_adaptor> {
    using takes_argument::operator();
    template <ranges::viewable_range R>
    constexpr auto operator()(R&& elements, ranges::range_difference_t<R> count) const {
        if constexpr (sliceable<R>) {
            auto first = ranges::begin(elements), middle = first + std::min(count, ranges::distance(elements));
            return typename slice_of<__remove_cvref(R)>::type(first, middle);
        } else {
            return ranges::take_view(static_cast<R&&>(elements), count);
        }
    }
};
}  // namespace detail

namespace ranges::views {
inline constexpr detail::take_adaptor take = {};
}

}  // namespace std
#endif
