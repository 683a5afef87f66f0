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

        sentinel() = default;
        constexpr explicit sentinel(sentinel_t<Base> last) : end(std::move(last)) {}
        template <detail::ends_as_const<Base> Other> constexpr sentinel(sentinel<Other> other) : end(std::move(other.end)) {}

        constexpr sentinel_t<Base> base() const { return end; }
        template <class I> requires sentinel_for<sentinel_t<Base>, I>
        constexpr bool operator==(const counted_iterator<I>& position) const {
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
        if constexpr (detail::indexed_range<Base>) return ranges::begin(base);
        else return counted_iterator<iterator_t<Base>>(ranges::begin(base), length);
    }
    template <class Base>
    constexpr auto end_of(Base& base) const {
        if constexpr (detail::indexed_range<Base>) return ranges::begin(base) + taken(base);
        else if constexpr (sized_range<Base>) return default_sentinel;
        else return sentinel<Base>(ranges::end(base));
    }

public:
    take_view() = default;
    constexpr explicit take_view(V base, range_difference_t<V> most)
        : take_view::view_over(std::move(base)), count(most) {}

    constexpr auto begin() requires(!detail::simple_view<V>) { return begin_of(this->source); }
    constexpr auto begin() const requires range<const V> { return begin_of(this->source); }
    constexpr auto end() requires(!detail::simple_view<V>) { return end_of(this->source); }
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
    template <ranges::viewable_range R, convertible_to<ranges::range_difference_t<R>> Count>
    constexpr auto operator()(R&& elements, Count&& most) const {
        using view = __remove_cvref(R);
        ranges::range_difference_t<R> count = static_cast<Count&&>(most);
        if constexpr (is_empty_view<view>) {
            return view();
        } else if constexpr (is_repeat_view<view>) {
            if constexpr (ranges::sized_range<R>) count = std::min(count, ranges::distance(elements));
            return static_cast<R&&>(elements).repeated(count);
        } else if constexpr (sliceable<R>) {
            auto first = ranges::begin(elements), middle = first + std::min(count, ranges::distance(elements));
            return detail::slice<view>(first, middle);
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
