// What a function makes of each element.
#pragma once
#include <bits/ranges/adaptor.h>

#if __cplusplus >= 202002L
namespace std {

namespace ranges {

template <detail::input_view V, move_constructible F>
    requires(__is_object(F) && regular_invocable<F&, range_reference_t<V>> &&
             detail::referenceable<invoke_result_t<F&, range_reference_t<V>>>)
class transform_view : public detail::view_over<transform_view<V, F>, V> {
    detail::assignable<F> function;

    template <class Base> using function_for = detail::qualified_like<Base, F>;
    template <class Base> using result = invoke_result_t<function_for<Base>&, range_reference_t<Base>>;

    template <class Base>
    struct iterator : detail::iterator_adaptor<iterator<Base>, iterator_t<Base>,
                                               detail::at_random, result<Base>> {
        function_for<Base>* function = nullptr;

        iterator() = default;
        constexpr explicit iterator(iterator_t<Base> start, function_for<Base>* given)
            : iterator::iterator_adaptor(std::move(start)), function(given) {}
        template <detail::iterates_as_const<Base> Other>
        constexpr iterator(iterator<Other> other)
            : iterator::iterator_adaptor(std::move(other.current)), function(other.function) {}

        constexpr result<Base> operator*() const
            noexcept(detail::is_nothrow_call<function_for<Base>&, range_reference_t<Base>> && noexcept(*this->current)) {
            return detail::invoke(*function, *this->current);
        }
    };

public:
    transform_view() = default;
    constexpr explicit transform_view(V base, F given)
        : transform_view::view_over(std::move(base)), function(in_place, std::move(given)) {}

    constexpr auto begin() { return iterator<V>(ranges::begin(this->source), __builtin_addressof(*function)); }
    constexpr auto begin() const requires invocable<const F&, range_reference_t<const V>> {
        return iterator<const V>(ranges::begin(this->source), __builtin_addressof(*function));
    }
    constexpr auto end() { return detail::adapt_end<iterator<V>, true>(this->source, __builtin_addressof(*function)); }
    constexpr auto end() const requires invocable<const F&, range_reference_t<const V>> {
        return detail::adapt_end<iterator<const V>, true>(this->source, __builtin_addressof(*function));
    }
    constexpr auto size() requires sized_range<V> { return ranges::size(this->source); }
    constexpr auto size() const requires sized_range<const V> { return ranges::size(this->source); }
};

template <class R, class F> transform_view(R&&, F) -> transform_view<views::all_t<R>, F>;

}  // namespace ranges

namespace detail {
struct transform_adaptor : takes_argument<transform_adaptor> {
    using takes_argument::operator();
    template <ranges::viewable_range R, class F>
    constexpr auto operator()(R&& elements, F function) const
        -> decltype(ranges::transform_view(static_cast<R&&>(elements), std::move(function))) {
        return ranges::transform_view(static_cast<R&&>(elements), std::move(function));
    }
};
}  // namespace detail

namespace ranges::views {
inline constexpr detail::transform_adaptor transform = {};
}

}  // namespace std
#endif
