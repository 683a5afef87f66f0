// The elements from the first that fails a test.
#pragma once
#include <bits/ranges/adaptor.h>

#if __cplusplus >= 202002L
namespace std {

namespace ranges {

template <detail::input_view V, class F> requires(__is_object(F) && indirect_unary_predicate<const F, iterator_t<V>>)
class drop_while_view : public detail::view_over<drop_while_view<V, F>, V> {
    detail::assignable<F> function;
    detail::remembered<iterator_t<V>> first;

public:
    drop_while_view() = default;
    constexpr explicit drop_while_view(V base, F given)
        : drop_while_view::view_over(std::move(base)), function(in_place, std::move(given)) {}

    constexpr const F& pred() const { return *function; }
    constexpr iterator_t<V> begin() {
        if (!first || !forward_range<V>) {
            auto& position = first.emplace(ranges::begin(this->source));
            while (position != end() && detail::invoke(pred(), *position)) ++position;
        }
        if constexpr (forward_range<V>) return *first;
        else return std::move(*first);
    }
    constexpr auto end() { return ranges::end(this->source); }
};

template <class R, class F> drop_while_view(R&&, F) -> drop_while_view<views::all_t<R>, F>;
template <class V, class F> inline constexpr bool enable_borrowed_range<drop_while_view<V, F>> =
    enable_borrowed_range<V>;

}  // namespace ranges

namespace detail {
struct drop_while_adaptor : takes_argument<drop_while_adaptor> {
    using takes_argument::operator();
    template <ranges::viewable_range R, class F>
    constexpr auto operator()(R&& elements, F function) const
        -> decltype(ranges::drop_while_view(static_cast<R&&>(elements), std::move(function))) {
        return ranges::drop_while_view(static_cast<R&&>(elements), std::move(function));
    }
};
}  // namespace detail

namespace ranges::views {
inline constexpr detail::drop_while_adaptor drop_while = {};
}

}  // namespace std
#endif
