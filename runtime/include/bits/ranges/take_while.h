// The elements before the first that fails a test.
#pragma once
#include <bits/ranges/adaptor.h>

#if __cplusplus >= 202002L
namespace std {

namespace detail {
template <class F, class R> concept tests_elements =
    ranges::range<R> && indirect_unary_predicate<F, ranges::iterator_t<R>>;
}  // namespace detail

namespace ranges {

template <detail::input_view V, class F> requires(__is_object(F) && indirect_unary_predicate<const F, iterator_t<V>>)
class take_while_view : public detail::view_over<take_while_view<V, F>, V> {
    detail::assignable<F> function;

    template <class Base>
    struct sentinel {
        sentinel_t<Base> end = sentinel_t<Base>();
        const F* function = nullptr;

        sentinel() = default;
        constexpr explicit sentinel(sentinel_t<Base> last, const F* given) : end(std::move(last)), function(given) {}
        template <detail::ends_as_const<Base> Other>
        constexpr sentinel(sentinel<Other> other) : end(std::move(other.end)), function(other.function) {}

        constexpr sentinel_t<Base> base() const { return end; }
        constexpr bool operator==(const iterator_t<Base>& position) const { return is_reached(position); }
        template <class Other = conditional_t<__is_const(Base), V, const V>>
            requires sentinel_for<sentinel_t<Base>, iterator_t<Other>>
        constexpr bool operator==(const iterator_t<Other>& position) const {
            return is_reached(position);
        }
        template <class I> constexpr bool is_reached(const I& position) const {
            return position == end || !detail::invoke(*function, *position);
        }
    };

public:
    take_while_view() = default;
    constexpr explicit take_while_view(V base, F given)
        : take_while_view::view_over(std::move(base)), function(in_place, std::move(given)) {}

    constexpr const F& pred() const { return *function; }
    constexpr auto begin() requires(!detail::simple_view<V>) { return ranges::begin(this->source); }
    constexpr auto begin() const
        requires detail::tests_elements<const F, const V> {
        return ranges::begin(this->source);
    }
    constexpr auto end() requires(!detail::simple_view<V>) {
        return sentinel<V>(ranges::end(this->source), __builtin_addressof(*function));
    }
    constexpr auto end() const requires detail::tests_elements<const F, const V> {
        return sentinel<const V>(ranges::end(this->source), __builtin_addressof(*function));
    }
};

template <class R, class F> take_while_view(R&&, F) -> take_while_view<views::all_t<R>, F>;

}  // namespace ranges

namespace detail {
struct take_while_adaptor : takes_argument<take_while_adaptor> {
    using takes_argument::operator();
    template <ranges::viewable_range R, class F>
    constexpr auto operator()(R&& elements, F function) const
        -> decltype(ranges::take_while_view(static_cast<R&&>(elements), std::move(function))) {
        return ranges::take_while_view(static_cast<R&&>(elements), std::move(function));
    }
};
}  // namespace detail

namespace ranges::views {
inline constexpr detail::take_while_adaptor take_while = {};
}

}  // namespace std
#endif
