// The elements of each range in a range of ranges, with a pattern between each two ranges.
#pragma once
#include <bits/ranges/adaptor.h>
#include <bits/ranges/single.h>

#if __cplusplus >= 202302L
namespace std {

namespace ranges {

template <detail::input_view V, detail::forward_view Pattern> requires input_range<range_reference_t<V>>
class join_with_view : public detail::view_over<join_with_view<V, Pattern>, V> {
    using part = __remove_reference_t(range_reference_t<V>);
    using element = common_reference_t<range_reference_t<part>, range_reference_t<Pattern>>;
    static constexpr bool has_lasting_parts = __is_reference(range_reference_t<V>);
    static constexpr detail::traversal kind =
        has_lasting_parts ? detail::traversal_over<detail::forwards, V, part> : detail::single_pass;

    Pattern pattern = Pattern();
    // A part that the base makes on demand lives here while it is read.
    detail::remembered<conditional_t<has_lasting_parts, char, __remove_cv(part)>> made;

    struct iterator : detail::iterator_facade<iterator, kind, element, ptrdiff_t> {
        join_with_view* parent = nullptr;
        iterator_t<V> current = iterator_t<V>();
        // The iterator is in the pattern before the current part while `inner` is empty.
        optional<iterator_t<part>> inner;
        iterator_t<Pattern> in_pattern = iterator_t<Pattern>();

        iterator() requires default_initializable<iterator_t<V>> = default;
        constexpr explicit iterator(join_with_view* view)
            : parent(view), current(ranges::begin(view->source)),
              in_pattern(ranges::next(ranges::begin(view->pattern), ranges::end(view->pattern))) {
            settle();
        }

        constexpr part& current_part() const {
            if constexpr (has_lasting_parts) return detail::as_lvalue_of(*current);
            else return *parent->made;
        }
        // Moves on until there is an element.
        constexpr void settle() {
            while (current != ranges::end(parent->source)) {
                if (inner ? *inner != ranges::end(current_part()) : in_pattern != ranges::end(parent->pattern)) return;
                if (inner) {
                    inner.reset();
                    ++current;
                    in_pattern = ranges::begin(parent->pattern);
                } else {
                    if constexpr (!has_lasting_parts) parent->made.emplace(*current);
                    inner.emplace(ranges::begin(current_part()));
                }
            }
        }

        constexpr element operator*() const {
            if (inner) return **inner;
            return *in_pattern;
        }
        constexpr void next() { (inner ? void(++*inner) : void(++in_pattern)), settle(); }
        constexpr bool equals(const iterator& other) const requires(kind != detail::single_pass) {
            return current == other.current && inner == other.inner && in_pattern == other.in_pattern;
        }
    };

public:
    join_with_view() = default;
    constexpr explicit join_with_view(V base, Pattern given)
        : join_with_view::view_over(std::move(base)), pattern(std::move(given)) {}
    template <input_range R>
    constexpr explicit join_with_view(R&& elements, range_value_t<range_reference_t<R>> separator)
        requires constructible_from<Pattern, single_view<range_value_t<range_reference_t<R>>>>
        : join_with_view(views::all(static_cast<R&&>(elements)), views::single(std::move(separator))) {}

    constexpr iterator begin() { return iterator(this); }
    constexpr auto end() { return detail::adapted_end<V, false>(ranges::end(this->source)); }
};

template <class R, class Pattern> join_with_view(R&&, Pattern&&)
    -> join_with_view<views::all_t<R>, views::all_t<Pattern>>;
template <input_range R> join_with_view(R&&, range_value_t<range_reference_t<R>>)
    -> join_with_view<views::all_t<R>, single_view<range_value_t<range_reference_t<R>>>>;

}  // namespace ranges

namespace detail {
struct join_with_adaptor : takes_argument<join_with_adaptor> {
    using takes_argument::operator();
    template <ranges::viewable_range R, class Pattern>
    constexpr auto operator()(R&& elements, Pattern&& pattern) const
        -> decltype(ranges::join_with_view(static_cast<R&&>(elements), static_cast<Pattern&&>(pattern))) {
        return ranges::join_with_view(static_cast<R&&>(elements), static_cast<Pattern&&>(pattern));
    }
};
}  // namespace detail

namespace ranges::views {
inline constexpr detail::join_with_adaptor join_with = {};
}

}  // namespace std
#endif
