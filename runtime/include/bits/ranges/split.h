// The pieces between the places where a pattern occurs.
#pragma once
#include <bits/ranges/adaptor.h>
#include <bits/ranges/single.h>

#if __cplusplus >= 202002L
namespace std {

namespace ranges {

template <forward_range V, forward_range Pattern>
class split_view : public detail::view_over<split_view<V, Pattern>, V> {
    Pattern pattern = Pattern();

    // The next occurrence, or an empty range at the end. An empty pattern occurs after each element.
    constexpr subrange<iterator_t<V>> find_from(iterator_t<V> start) {
        auto last = ranges::end(this->source);
        if (ranges::empty(pattern) && start != last) return ++start, subrange(start, start);
        for (;; ++start) {
            iterator_t<V> stop = start;
            auto wanted = ranges::begin(pattern);
            while (wanted != ranges::end(pattern) && stop != last && *stop == *wanted) ++stop, (void)++wanted;
            if (wanted == ranges::end(pattern)) return {start, stop};
            if (stop == last) return {stop, stop};
        }
    }

    struct iterator : detail::iterator_adaptor<iterator, iterator_t<V>, detail::traversal_over<detail::forwards, V>,
                                               subrange<iterator_t<V>>> {
        split_view* parent = nullptr;
        subrange<iterator_t<V>> separator;
        // A separator at the very end is followed by an empty piece.
        bool is_at_empty_tail = false;

        iterator() = default;
        constexpr explicit iterator(iterator_t<V> start, split_view* view)
            : iterator::iterator_adaptor(std::move(start)), parent(view), separator(view->find_from(this->current)) {}

        constexpr subrange<iterator_t<V>> operator*() const { return {this->current, separator.begin()}; }
        constexpr void next() {
            auto last = ranges::end(parent->source);
            is_at_empty_tail = separator.begin() != last && separator.end() == last;
            this->current = separator.end();
            separator = parent->find_from(this->current);
        }
        constexpr bool equals(const iterator& other) const {
            return this->current == other.current && is_at_empty_tail == other.is_at_empty_tail;
        }
        constexpr bool operator==(default_sentinel_t) const {
            return this->current == ranges::end(parent->source) && !is_at_empty_tail;
        }
    };

public:
    split_view() = default;
    constexpr explicit split_view(V base, Pattern given)
        : split_view::view_over(std::move(base)), pattern(std::move(given)) {}
    template <input_range R>
    constexpr explicit split_view(R&& elements, range_value_t<R> separator)
        requires constructible_from<Pattern, single_view<range_value_t<R>>>
        : split_view(views::all(static_cast<R&&>(elements)), views::single(std::move(separator))) {}

    constexpr iterator begin() { return iterator(ranges::begin(this->source), this); }
    constexpr auto end() {
        if constexpr (common_range<V>) return iterator(ranges::end(this->source), this);
        else return default_sentinel;
    }
};

template <class R, class Pattern> split_view(R&&, Pattern&&) -> split_view<views::all_t<R>, views::all_t<Pattern>>;
template <input_range R> split_view(R&&, range_value_t<R>)
    -> split_view<views::all_t<R>, single_view<range_value_t<R>>>;

template <class V, class Pattern> using lazy_split_view = split_view<V, Pattern>;

}  // namespace ranges

namespace detail {
struct split_adaptor : takes_argument<split_adaptor> {
    using takes_argument::operator();
    template <ranges::viewable_range R, class Pattern>
    constexpr auto operator()(R&& elements, Pattern&& pattern) const
        -> decltype(ranges::split_view(static_cast<R&&>(elements), static_cast<Pattern&&>(pattern))) {
        return ranges::split_view(static_cast<R&&>(elements), static_cast<Pattern&&>(pattern));
    }
};
}  // namespace detail

namespace ranges::views {
inline constexpr detail::split_adaptor split = {};
inline constexpr detail::split_adaptor lazy_split = {};
}

}  // namespace std
#endif
