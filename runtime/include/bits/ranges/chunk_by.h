// The elements in runs, which last while a test holds for each two neighbours.
#pragma once
#include <bits/ranges/adaptor.h>

#if __cplusplus >= 202302L
namespace std {

namespace ranges {

template <detail::forward_view V, indirect_binary_predicate<iterator_t<V>, iterator_t<V>> F>
class chunk_by_view : public detail::view_over<chunk_by_view<V, F>, V> {
    detail::assignable<F> function;

    constexpr iterator_t<V> end_of_run(iterator_t<V> position) {
        auto last = ranges::end(this->source);
        if (position == last) return position;
        for (iterator_t<V> before = position; ++position != last && detail::invoke(*function, *before, *position);)
            before = position;
        return position;
    }
    constexpr iterator_t<V> start_of_run(iterator_t<V> end) {
        for (--end; end != ranges::begin(this->source) && detail::invoke(*function, *ranges::prev(end), *end);)
            --end;
        return end;
    }

    struct iterator : detail::iterator_adaptor<iterator, iterator_t<V>, detail::both_ways,
                                               subrange<iterator_t<V>>> {
        chunk_by_view* parent = nullptr;
        iterator_t<V> run_end = iterator_t<V>();

        iterator() = default;
        constexpr explicit iterator(iterator_t<V> start, chunk_by_view* view)
            : iterator::iterator_adaptor(std::move(start)), parent(view), run_end(view->end_of_run(this->current)) {}

        constexpr subrange<iterator_t<V>> operator*() const { return {this->current, run_end}; }
        constexpr void next() { run_end = parent->end_of_run(this->current = run_end); }
        constexpr void previous() { this->current = parent->start_of_run(run_end = this->current); }
    };

public:
    chunk_by_view() = default;
    constexpr explicit chunk_by_view(V base, F given)
        : chunk_by_view::view_over(std::move(base)), function(in_place, std::move(given)) {}

    constexpr const F& pred() const { return *function; }
    constexpr iterator begin() { return iterator(ranges::begin(this->source), this); }
    constexpr auto end() { return detail::adapt_end<iterator, false>(this->source, this); }
};

template <class R, class F> chunk_by_view(R&&, F) -> chunk_by_view<views::all_t<R>, F>;

}  // namespace ranges

namespace detail {
struct chunk_by_adaptor : takes_argument<chunk_by_adaptor> {
    using takes_argument::operator();
    template <ranges::viewable_range R, class F>
    constexpr auto operator()(R&& elements, F function) const
        -> decltype(ranges::chunk_by_view(static_cast<R&&>(elements), std::move(function))) {
        return ranges::chunk_by_view(static_cast<R&&>(elements), std::move(function));
    }
};
}  // namespace detail

namespace ranges::views {
inline constexpr detail::chunk_by_adaptor chunk_by = {};
}

}  // namespace std
#endif
