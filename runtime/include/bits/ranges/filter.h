// The elements that pass a test.
#pragma once
#include <bits/ranges/adaptor.h>

#if __cplusplus >= 202002L
namespace std {

namespace ranges {

template <detail::input_view V, indirect_unary_predicate<iterator_t<V>> F> requires __is_object(F)
class filter_view : public detail::view_over<filter_view<V, F>, V> {
    detail::assignable<F> function;
    detail::remembered<iterator_t<V>> first;

    constexpr bool passes(const iterator_t<V>& position) { return detail::invoke(*function, *position); }
    constexpr void skip_failures(iterator_t<V>& position) {
        for (auto last = ranges::end(this->source); position != last && !passes(position);) ++position;
    }

    struct iterator : detail::iterator_adaptor<iterator, iterator_t<V>, detail::both_ways,
                                               range_reference_t<V>, range_value_t<V>> {
        filter_view* parent = nullptr;

        iterator() = default;
        constexpr iterator(filter_view& view, iterator_t<V> start)
            : iterator::iterator_adaptor(std::move(start)), parent(&view) {}

        constexpr decltype(auto) operator*() const { return *this->current; }
        constexpr iterator_t<V> operator->() const requires(detail::has_arrow<iterator_t<V>> && copyable<iterator_t<V>>) {
            return this->current;
        }
        constexpr void next() { parent->skip_failures(++this->current); }
        constexpr void previous() {
            while (!parent->passes(--this->current)) continue;
        }
        friend constexpr range_rvalue_reference_t<V> iter_move(const iterator& position) noexcept(
            noexcept(ranges::iter_move(std::declval<const iterator_t<V>&>()))) {
            return ranges::iter_move(position.current);
        }
        friend constexpr void iter_swap(const iterator& a, const iterator& b) noexcept(
            noexcept(ranges::iter_swap(std::declval<const iterator_t<V>&>(), std::declval<const iterator_t<V>&>())))
            requires indirectly_swappable<iterator_t<V>> {
            ranges::iter_swap(a.current, b.current);
        }
    };

public:
    filter_view() = default;
    constexpr explicit filter_view(V base, F given)
        : filter_view::view_over(std::move(base)), function(in_place, std::move(given)) {}

    constexpr const F& pred() const { return *function; }
    constexpr iterator begin() {
        if (!first || !forward_range<V>) skip_failures(first.emplace(ranges::begin(this->source)));
        if constexpr (forward_range<V>) return iterator(*this, *first);
        else return iterator(*this, std::move(*first));
    }
    constexpr auto end() {
        if constexpr (common_range<V>) return iterator(*this, ranges::end(this->source));
        else return detail::adapted_end<V, false>(ranges::end(this->source));
    }
};

template <class R, class F> filter_view(R&&, F) -> filter_view<views::all_t<R>, F>;

}  // namespace ranges

namespace detail {
struct filter_adaptor : takes_argument<filter_adaptor> {
    using takes_argument::operator();
    template <ranges::viewable_range R, class F>
    constexpr auto operator()(R&& elements, F function) const
        -> decltype(ranges::filter_view(static_cast<R&&>(elements), std::move(function))) {
        return ranges::filter_view(static_cast<R&&>(elements), std::move(function));
    }
};
}  // namespace detail

namespace ranges::views {
inline constexpr detail::filter_adaptor filter = {};
}

}  // namespace std
#endif
