// The elements, to be read only.
#pragma once
#include <bits/ranges/adaptor.h>

#if __cplusplus >= 202302L
namespace std {

namespace ranges {

template <detail::input_view V>
class as_const_view : public detail::view_over<as_const_view<V>, V> {
public:
    as_const_view() = default;
    constexpr explicit as_const_view(V base) : as_const_view::view_over(std::move(base)) {}

    constexpr auto begin() requires(!detail::simple_view<V>) {
        return std::make_const_iterator(ranges::begin(this->source));
    }
    constexpr auto begin() const requires range<const V> {
        return std::make_const_iterator(ranges::begin(this->source));
    }
    constexpr auto end() requires(!detail::simple_view<V>) { return std::make_const_sentinel(ranges::end(this->source)); }
    constexpr auto end() const requires range<const V> { return std::make_const_sentinel(ranges::end(this->source)); }
    constexpr auto size() requires sized_range<V> { return ranges::size(this->source); }
    constexpr auto size() const requires sized_range<const V> { return ranges::size(this->source); }
};

template <class R> as_const_view(R&&) -> as_const_view<views::all_t<R>>;
template <class V> inline constexpr bool enable_borrowed_range<as_const_view<V>> = enable_borrowed_range<V>;

}  // namespace ranges

namespace detail {
struct as_const_adaptor : ranges::range_adaptor_closure<as_const_adaptor> {
    template <ranges::viewable_range R> requires ranges::input_range<R>
    constexpr auto operator()(R&& elements) const {
        using type = __remove_cvref(R);
        if constexpr (ranges::constant_range<ranges::views::all_t<R>>) {
            return ranges::views::all(static_cast<R&&>(elements));
        } else if constexpr (__is_lvalue_reference(R) && ranges::constant_range<const type> && !ranges::view<type>) {
            return ranges::ref_view<const type>(elements);
        } else {
            return ranges::as_const_view(static_cast<R&&>(elements));
        }
    }
};
}  // namespace detail

namespace ranges::views {
inline constexpr detail::as_const_adaptor as_const = {};
}

}  // namespace std
#endif
