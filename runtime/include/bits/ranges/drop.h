// The elements after the first few.
#pragma once
#include <bits/ranges/adaptor.h>

#if __cplusplus >= 202002L
namespace std {

namespace ranges {

template <view V>
class drop_view : public detail::view_over<drop_view<V>, V> {
    range_difference_t<V> count = 0;
    detail::remembered<iterator_t<V>> first;

    template <class Base> constexpr auto skipped(Base& base) const {
        if constexpr (detail::indexed_range<Base>) {
            return ranges::begin(base) + std::min<range_difference_t<Base>>(count, ranges::distance(base));
        } else {
            return ranges::next(ranges::begin(base), count, ranges::end(base));
        }
    }
    template <class Size> constexpr Size left_of(Size total) const { return total < Size(count) ? 0 : total - count; }

public:
    drop_view() = default;
    constexpr explicit drop_view(V base, range_difference_t<V> most)
        : drop_view::view_over(std::move(base)), count(most) {}

    constexpr auto begin() requires(!(detail::simple_view<V> && detail::indexed_range<const V>)) {
        if constexpr (forward_range<V> && !detail::indexed_range<V>)
            return first ? *first : first.emplace(skipped(this->source));
        else return skipped(this->source);
    }
    constexpr auto begin() const requires detail::indexed_range<const V> { return skipped(this->source); }
    constexpr auto end() requires(!detail::simple_view<V>) { return ranges::end(this->source); }
    constexpr auto end() const requires range<const V> { return ranges::end(this->source); }
    constexpr auto size() requires sized_range<V> { return left_of(ranges::size(this->source)); }
    constexpr auto size() const requires sized_range<const V> { return left_of(ranges::size(this->source)); }
};

template <class R> drop_view(R&&, range_difference_t<R>) -> drop_view<views::all_t<R>>;
template <class V> inline constexpr bool enable_borrowed_range<drop_view<V>> = enable_borrowed_range<V>;

}  // namespace ranges

namespace detail {
struct drop_adaptor : takes_argument<drop_adaptor> {
    using takes_argument::operator();
    template <ranges::viewable_range R, convertible_to<ranges::range_difference_t<R>> Count>
    constexpr auto operator()(R&& elements, Count&& most) const {
        using view = __remove_cvref(R);
        ranges::range_difference_t<R> count = static_cast<Count&&>(most);
        if constexpr (is_empty_view<view> || (is_repeat_view<view> && !ranges::sized_range<R>)) {
            return view(static_cast<R&&>(elements));
        } else if constexpr (is_repeat_view<view>) {
            auto size = ranges::distance(elements);
            return static_cast<R&&>(elements).repeated(size - std::min(count, size));
        } else if constexpr (sliceable<R>) {
            auto first = ranges::begin(elements), middle = first + std::min(count, ranges::distance(elements));
            if constexpr (requires { view(middle, ranges::end(elements), 0).advance(0); }) {
                return view(middle, ranges::end(elements), ranges::distance(elements) - (middle - first));
            } else {
                return detail::slice<view>(middle, first + ranges::distance(elements));
            }
        } else {
            return ranges::drop_view(static_cast<R&&>(elements), count);
        }
    }
};
}  // namespace detail

namespace ranges::views {
inline constexpr detail::drop_adaptor drop = {};
}

}  // namespace std
#endif
