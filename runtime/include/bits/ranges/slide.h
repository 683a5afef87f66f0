// Each run of a given length, moving on by one element at a time.
#pragma once
#include <bits/ranges/adaptor.h>

#if __cplusplus >= 202302L
namespace std {

namespace ranges {

template <detail::forward_view V>
class slide_view : public detail::view_over<slide_view<V>, V> {
    range_difference_t<V> width;

    // It stands at the last element of its run, so that it ends where the base does.
    template <class Base>
    struct iterator
        : detail::iterator_adaptor<iterator<Base>, iterator_t<Base>, detail::at_random,
                                   subrange<iterator_t<Base>>> {
        iterator_t<Base> first = iterator_t<Base>();

        iterator() = default;
        constexpr explicit iterator(iterator_t<Base> start, iterator_t<Base> run_start)
            : iterator::iterator_adaptor(std::move(start)), first(run_start) {}
        template <detail::iterates_as_const<Base> Other>
        constexpr iterator(iterator<Other> other)
            : iterator::iterator_adaptor(std::move(other.current)), first(other.first) {}

        constexpr subrange<iterator_t<Base>> operator*() const { return {first, ranges::next(this->current)}; }
        constexpr void next() { ++first, (void)++this->current; }
        constexpr void previous() { --first, (void)--this->current; }
        constexpr void advance(range_difference_t<Base> steps) { first += steps, (void)(this->current += steps); }
    };

    template <class Base>
    constexpr auto begin_of(Base& base) const {
        return iterator<Base>(ranges::next(ranges::begin(base), width - 1, ranges::end(base)), ranges::begin(base));
    }
    template <class Base>
    constexpr auto end_of(Base& base) const {
        if constexpr (common_range<Base> && bidirectional_range<Base>)
            return iterator<Base>(ranges::end(base), ranges::prev(ranges::end(base), width - 1, ranges::begin(base)));
        else return detail::adapt_end<iterator<Base>, true>(base, ranges::begin(base));
    }

public:
    constexpr explicit slide_view(V base, range_difference_t<V> count)
        : slide_view::view_over(std::move(base)), width(count) {}

    constexpr auto begin() { return begin_of(this->source); }
    constexpr auto begin() const requires range<const V> { return begin_of(this->source); }
    constexpr auto end() { return end_of(this->source); }
    constexpr auto end() const requires range<const V> { return end_of(this->source); }
    constexpr auto size() requires sized_range<V> {
        return size_t(std::max<ptrdiff_t>(ranges::distance(this->source) - width + 1, 0));
    }
    constexpr auto size() const requires sized_range<const V> {
        return size_t(std::max<ptrdiff_t>(ranges::distance(this->source) - width + 1, 0));
    }
};

template <class R> slide_view(R&&, range_difference_t<R>) -> slide_view<views::all_t<R>>;
template <class V> inline constexpr bool enable_borrowed_range<slide_view<V>> = enable_borrowed_range<V>;

}  // namespace ranges

namespace detail {
struct slide_adaptor : takes_argument<slide_adaptor> {
    using takes_argument::operator();
    template <ranges::viewable_range R>
    constexpr auto operator()(R&& elements, ranges::range_difference_t<R> count) const
        -> decltype(ranges::slide_view(static_cast<R&&>(elements), count)) {
        return ranges::slide_view(static_cast<R&&>(elements), count);
    }
};
}  // namespace detail

namespace ranges::views {
inline constexpr detail::slide_adaptor slide = {};
}

}  // namespace std
#endif
