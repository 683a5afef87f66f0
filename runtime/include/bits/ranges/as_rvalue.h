// The elements, to be moved from.
#pragma once
#include <bits/ranges/adaptor.h>

#if __cplusplus >= 202302L
namespace std {

namespace ranges {

template <detail::input_view V>
class as_rvalue_view : public detail::view_over<as_rvalue_view<V>, V> {
    template <class Base>
    static constexpr auto end_of(Base& base) {
        if constexpr (common_range<Base>) return move_iterator(ranges::end(base));
        else return move_sentinel<sentinel_t<Base>>(ranges::end(base));
    }

public:
    as_rvalue_view() = default;
    constexpr explicit as_rvalue_view(V base) : as_rvalue_view::view_over(std::move(base)) {}

    constexpr auto begin() requires(!detail::simple_view<V>) {
        return move_iterator(ranges::begin(this->source));
    }
    constexpr auto begin() const requires range<const V> { return move_iterator(ranges::begin(this->source)); }
    constexpr auto end() requires(!detail::simple_view<V>) { return end_of(this->source); }
    constexpr auto end() const requires range<const V> { return end_of(this->source); }
    constexpr auto size() requires sized_range<V> { return ranges::size(this->source); }
    constexpr auto size() const requires sized_range<const V> { return ranges::size(this->source); }
};

template <class R> as_rvalue_view(R&&) -> as_rvalue_view<views::all_t<R>>;
template <class V> inline constexpr bool enable_borrowed_range<as_rvalue_view<V>> = enable_borrowed_range<V>;

}  // namespace ranges

namespace detail {
struct as_rvalue_adaptor : ranges::range_adaptor_closure<as_rvalue_adaptor> {
    template <ranges::viewable_range R> requires ranges::input_range<R>
    constexpr auto operator()(R&& elements) const {
        if constexpr (same_as<ranges::range_rvalue_reference_t<R>, ranges::range_reference_t<R>>) {
            return ranges::views::all(static_cast<R&&>(elements));
        } else {
            return ranges::as_rvalue_view(static_cast<R&&>(elements));
        }
    }
};
}  // namespace detail

namespace ranges::views {
inline constexpr detail::as_rvalue_adaptor as_rvalue = {};
}

}  // namespace std
#endif
