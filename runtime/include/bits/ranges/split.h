// The pieces between the places where a pattern occurs.
#pragma once
#include <bits/ranges/adaptor.h>
#include <bits/ranges/single.h>

#if __cplusplus >= 202002L
namespace std {

namespace ranges {

template <detail::forward_view V, detail::forward_view Pattern>
    requires indirectly_comparable<iterator_t<V>, iterator_t<Pattern>, ranges::equal_to>
class split_view : public detail::view_over<split_view<V, Pattern>, V> {
    Pattern pattern = Pattern();
    detail::remembered<subrange<iterator_t<V>>> first_separator;

    // The next occurrence, or an empty range at the end. An empty pattern occurs after each element.
    constexpr subrange<iterator_t<V>> find_from(iterator_t<V> start) {
        auto last = ranges::end(this->source);
        if (ranges::empty(pattern) && start != last) {
            ++start;
            return {start, start};
        }
        for (;; ++start) {
            iterator_t<V> stop = start;
            auto wanted = ranges::begin(pattern);
            while (wanted != ranges::end(pattern) && stop != last && *stop == *wanted) ++stop, (void)++wanted;
            if (wanted == ranges::end(pattern)) return {start, stop};
            if (stop == last) return {stop, stop};
        }
    }

    struct iterator : detail::iterator_adaptor<iterator, iterator_t<V>, detail::forwards,
                                               subrange<iterator_t<V>>> {
        split_view* parent = nullptr;
        subrange<iterator_t<V>> separator;
        // A separator at the very end is followed by an empty piece.
        bool is_at_empty_tail = false;

        iterator() = default;
        constexpr iterator(split_view& view, iterator_t<V> start, subrange<iterator_t<V>> next)
            : iterator::iterator_adaptor(std::move(start)), parent(&view), separator(std::move(next)) {}

        constexpr iterator_t<V> base() const { return this->current; }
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
    };

    struct sentinel {
        sentinel_t<V> end = sentinel_t<V>();

        sentinel() = default;
        constexpr explicit sentinel(split_view& view) : end(ranges::end(view.source)) {}

        constexpr bool operator==(const iterator& position) const {
            return position.current == end && !position.is_at_empty_tail;
        }
    };

public:
    split_view() requires(default_initializable<V> && default_initializable<Pattern>) = default;
    constexpr explicit split_view(V base, Pattern given)
        : split_view::view_over(std::move(base)), pattern(std::move(given)) {}
    template <forward_range R>
    constexpr explicit split_view(R&& elements, range_value_t<R> separator)
        requires(constructible_from<V, views::all_t<R>> && constructible_from<Pattern, single_view<range_value_t<R>>>)
        : split_view::view_over(V(views::all(static_cast<R&&>(elements)))), pattern(views::single(std::move(separator))) {}

    constexpr iterator begin() {
        if (!first_separator) first_separator.emplace(find_from(ranges::begin(this->source)));
        return {*this, ranges::begin(this->source), *first_separator};
    }
    constexpr auto end() {
        if constexpr (common_range<V>) return iterator(*this, ranges::end(this->source), {});
        else return sentinel(*this);
    }
};

template <class R, class Pattern> split_view(R&&, Pattern&&) -> split_view<views::all_t<R>, views::all_t<Pattern>>;
template <forward_range R> split_view(R&&, range_value_t<R>)
    -> split_view<views::all_t<R>, single_view<range_value_t<R>>>;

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
}

}  // namespace std
#endif
