// The pieces between the places where a pattern occurs, found only as they are read. The base may pass only once.
#pragma once
#include <bits/ranges/adaptor.h>
#include <bits/ranges/single.h>

#if __cplusplus >= 202002L
namespace std {

namespace detail {
// A pattern that needs no looking ahead.
template <class R> concept tiny_range = ranges::sized_range<R> && bool_constant<(R::size() <= 1)>::value;
}  // namespace detail

namespace ranges {

template <detail::input_view V, detail::forward_view Pattern>
    requires(indirectly_comparable<iterator_t<V>, iterator_t<Pattern>, ranges::equal_to> &&
             (forward_range<V> || detail::tiny_range<Pattern>))
class lazy_split_view : public detail::view_over<lazy_split_view<V, Pattern>, V> {
    static constexpr detail::traversal kind = forward_range<V> ? detail::forwards : detail::single_pass;
    struct nothing {};

    Pattern pattern = Pattern();
    // An iterator that can pass only once is kept here, and shared by all of this view's iterators.
    detail::remembered<conditional_t<forward_range<V>, nothing, iterator_t<V>>> shared;

    template <class Base> struct outer_iterator;
    template <class Base> struct inner_iterator;

    template <class Base>
    struct piece : view_interface<piece<Base>> {
        outer_iterator<Base> start = outer_iterator<Base>();

        piece() = default;
        constexpr explicit piece(outer_iterator<Base> position) : start(std::move(position)) {}

        constexpr inner_iterator<Base> begin() const { return inner_iterator<Base>(start); }
        constexpr default_sentinel_t end() const noexcept { return default_sentinel; }
    };

    template <class Base>
    struct outer_iterator : detail::iterator_facade<outer_iterator<Base>, kind, piece<Base>, range_difference_t<Base>> {
        using parent_type = detail::qualified_like<Base, lazy_split_view>;
        using own_position = conditional_t<forward_range<V>, iterator_t<Base>, nothing>;

        parent_type* parent = nullptr;
        own_position own = own_position();
        // A separator at the very end is followed by an empty piece.
        bool is_at_empty_tail = false;

        outer_iterator() = default;
        constexpr explicit outer_iterator(parent_type& view) requires(!forward_range<Base>) : parent(&view) {}
        constexpr outer_iterator(parent_type& view, iterator_t<Base> start) requires forward_range<Base>
            : parent(&view), own(std::move(start)) {}
        template <detail::iterates_as_const<Base> Other>
        constexpr outer_iterator(outer_iterator<Other> other)
            : parent(other.parent), own(std::move(other.own)), is_at_empty_tail(other.is_at_empty_tail) {}

        constexpr iterator_t<Base>& position() const noexcept {
            if constexpr (forward_range<V>) return const_cast<iterator_t<Base>&>(own);
            else return *parent->shared;
        }
        constexpr bool is_at_end() const { return position() == ranges::end(parent->source); }
        constexpr bool has_empty_pattern() const { return ranges::begin(parent->pattern) == ranges::end(parent->pattern); }
        // Whether the pattern, which is not empty, stands here. If `skips`, moves past it.
        constexpr bool meets_pattern(bool skips) const {
            auto wanted = ranges::begin(parent->pattern);
            if constexpr (detail::tiny_range<Pattern>) {
                if (!(*position() == *wanted)) return false;
                if (skips) ++position();
            } else {
                iterator_t<Base> ahead = position();
                for (; wanted != ranges::end(parent->pattern); ++wanted, (void)++ahead) {
                    if (ahead == ranges::end(parent->source) || !(*ahead == *wanted)) return false;
                }
                if (skips) position() = ahead;
            }
            return true;
        }

        constexpr piece<Base> operator*() const { return piece<Base>(*this); }
        constexpr void next() {
            is_at_empty_tail = false;
            if (is_at_end()) return;
            if (has_empty_pattern()) return void(++position());
            while (!meets_pattern(true)) {
                ++position();
                if (is_at_end()) return;
            }
            is_at_empty_tail = is_at_end();
        }
        constexpr bool equals(const outer_iterator& other) const requires forward_range<Base> {
            return own == other.own && is_at_empty_tail == other.is_at_empty_tail;
        }
        constexpr bool operator==(default_sentinel_t) const { return is_at_end() && !is_at_empty_tail; }
    };

    template <class Base>
    struct inner_iterator
        : detail::iterator_facade<inner_iterator<Base>, kind, range_reference_t<Base>, range_difference_t<Base>,
                                  range_value_t<Base>,
                                  detail::category_over<kind, range_reference_t<Base>, iterator_t<Base>>> {
        outer_iterator<Base> outer = outer_iterator<Base>();
        // With an empty pattern, each piece is one element.
        bool has_moved = false;

        inner_iterator() = default;
        constexpr explicit inner_iterator(outer_iterator<Base> start) : outer(std::move(start)) {}

        constexpr const iterator_t<Base>& base() const& noexcept { return outer.position(); }
        constexpr iterator_t<Base> base() && requires forward_range<V> { return std::move(outer.position()); }

        constexpr decltype(auto) operator*() const { return *outer.position(); }
        constexpr void next() {
            has_moved = true;
            if (forward_range<V> || !outer.has_empty_pattern()) ++outer.position();
        }
        constexpr bool equals(const inner_iterator& other) const requires forward_range<Base> {
            return base() == other.base();
        }
        constexpr bool operator==(default_sentinel_t) const {
            return outer.is_at_end() || (outer.has_empty_pattern() ? has_moved : outer.meets_pattern(false));
        }

        friend constexpr decltype(auto) iter_move(const inner_iterator& position) noexcept(
            noexcept(ranges::iter_move(std::declval<const iterator_t<Base>&>()))) {
            return ranges::iter_move(position.base());
        }
        friend constexpr void iter_swap(const inner_iterator& a, const inner_iterator& b) noexcept(noexcept(
            ranges::iter_swap(std::declval<const iterator_t<Base>&>(), std::declval<const iterator_t<Base>&>())))
            requires indirectly_swappable<iterator_t<Base>> {
            ranges::iter_swap(a.base(), b.base());
        }
    };

    using usual_base = conditional_t<detail::simple_view<V> && detail::simple_view<Pattern>, const V, V>;

public:
    lazy_split_view() requires(default_initializable<V> && default_initializable<Pattern>) = default;
    constexpr explicit lazy_split_view(V base, Pattern given)
        : lazy_split_view::view_over(std::move(base)), pattern(std::move(given)) {}
    template <input_range R>
    constexpr explicit lazy_split_view(R&& elements, range_value_t<R> separator)
        requires(constructible_from<V, views::all_t<R>> && constructible_from<Pattern, single_view<range_value_t<R>>>)
        : lazy_split_view::view_over(V(views::all(static_cast<R&&>(elements)))),
          pattern(views::single(std::move(separator))) {}

    constexpr auto begin() {
        if constexpr (forward_range<V>) {
            return outer_iterator<usual_base>(*this, ranges::begin(this->source));
        } else {
            shared.emplace(ranges::begin(this->source));
            return outer_iterator<V>(*this);
        }
    }
    constexpr auto begin() const requires(forward_range<V> && forward_range<const V>) {
        return outer_iterator<const V>(*this, ranges::begin(this->source));
    }
    constexpr auto end() requires(forward_range<V> && common_range<V>) {
        return outer_iterator<usual_base>(*this, ranges::end(this->source));
    }
    constexpr auto end() const {
        if constexpr (forward_range<V> && forward_range<const V> && common_range<const V>) {
            return outer_iterator<const V>(*this, ranges::end(this->source));
        } else {
            return default_sentinel;
        }
    }
};

template <class R, class Pattern>
lazy_split_view(R&&, Pattern&&) -> lazy_split_view<views::all_t<R>, views::all_t<Pattern>>;
template <input_range R>
lazy_split_view(R&&, range_value_t<R>) -> lazy_split_view<views::all_t<R>, single_view<range_value_t<R>>>;

}  // namespace ranges

namespace detail {
struct lazy_split_adaptor : takes_argument<lazy_split_adaptor> {
    using takes_argument::operator();
    template <ranges::viewable_range R, class Pattern>
    constexpr auto operator()(R&& elements, Pattern&& pattern) const
        -> decltype(ranges::lazy_split_view(static_cast<R&&>(elements), static_cast<Pattern&&>(pattern))) {
        return ranges::lazy_split_view(static_cast<R&&>(elements), static_cast<Pattern&&>(pattern));
    }
};
}  // namespace detail

namespace ranges::views {
inline constexpr detail::lazy_split_adaptor lazy_split = {};
}

}  // namespace std
#endif
