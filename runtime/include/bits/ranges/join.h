// The elements of each range in a range of ranges.
#pragma once
#include <bits/ranges/adaptor.h>

#if __cplusplus >= 202002L
namespace std {

namespace detail {
template <class V>
concept joins_as_const = ranges::forward_range<const V> && __is_reference(ranges::range_reference_t<const V>) &&
                         ranges::input_range<ranges::range_reference_t<const V>>;
}  // namespace detail

namespace ranges {

template <detail::input_view V>
    requires input_range<range_reference_t<V>>
class join_view : public detail::view_over<join_view<V>, V> {
    template <class Base> static constexpr bool has_lasting_parts = __is_reference(range_reference_t<Base>);
    template <class Base> using part = __remove_reference_t(range_reference_t<Base>);
    template <class Base>
    static constexpr detail::traversal kind =
        !has_lasting_parts<Base>   ? detail::single_pass
        : common_range<part<Base>> ? detail::traversal_over<detail::both_ways, Base, part<Base>>
                                   : detail::traversal_over<detail::forwards, Base, part<Base>>;

    // A part that the base makes on demand lives here while it is read.
    detail::remembered<detail::made_element<conditional_t<has_lasting_parts<V>, char, __remove_cv(part<V>)>>> made;

    template <class Base>
    struct iterator
        : detail::iterator_facade<
              iterator<Base>, kind<Base>, range_reference_t<part<Base>>,
              common_type_t<range_difference_t<Base>, range_difference_t<part<Base>>>, range_value_t<part<Base>>,
              detail::category_over<kind<Base>, range_reference_t<part<Base>>, iterator_t<part<Base>>>> {
        using inner_iterator = iterator_t<part<Base>>;

        detail::qualified_like<Base, join_view>* parent = nullptr;
        iterator_t<Base> current = iterator_t<Base>();
        optional<inner_iterator> inner;

        iterator() requires default_initializable<iterator_t<Base>> = default;
        constexpr iterator(iterator_t<Base> start, detail::qualified_like<Base, join_view>* view)
            : parent(view), current(std::move(start)) {
            enter_part();
        }
        template <detail::iterates_as_const<Base> Other> requires convertible_to<iterator_t<part<Other>>, inner_iterator>
        constexpr iterator(iterator<Other> other)
            : parent(other.parent), current(std::move(other.current)), inner(std::move(other.inner)) {}

        constexpr part<Base>& current_part() const {
            if constexpr (has_lasting_parts<Base>) return detail::as_lvalue_of(*current);
            else return parent->made->value;
        }
        // Goes to the first element of this part or of a later one.
        constexpr void enter_part() {
            for (; current != ranges::end(parent->source); ++current) {
                if constexpr (!has_lasting_parts<Base>) parent->made.emplace(in_place, current);
                part<Base>& elements = current_part();
                if (inner.emplace(ranges::begin(elements)) != ranges::end(elements)) return;
            }
            inner.reset();
        }

        constexpr decltype(auto) operator*() const { return **inner; }
        constexpr inner_iterator operator->() const requires(detail::has_arrow<inner_iterator> && copyable<inner_iterator>) {
            return *inner;
        }
        constexpr void next() {
            if (++*inner == ranges::end(current_part())) (void)++current, enter_part();
        }
        constexpr void previous() {
            while (!inner || *inner == ranges::begin(current_part())) {
                --current;
                inner.emplace(ranges::end(current_part()));
            }
            --*inner;
        }
        constexpr bool equals(const iterator& other) const
            requires(has_lasting_parts<Base> && forward_range<Base> && equality_comparable<inner_iterator>) {
            return current == other.current && inner == other.inner;
        }

        friend constexpr decltype(auto) iter_move(const iterator& position) noexcept(
            noexcept(ranges::iter_move(std::declval<const inner_iterator&>()))) {
            return ranges::iter_move(*position.inner);
        }
        friend constexpr void iter_swap(const iterator& a, const iterator& b) noexcept(
            noexcept(ranges::iter_swap(std::declval<const inner_iterator&>(), std::declval<const inner_iterator&>())))
            requires indirectly_swappable<inner_iterator> {
            ranges::iter_swap(*a.inner, *b.inner);
        }
    };

    template <class Base, class Self>
    static constexpr auto end_of(Base& base, Self* self) {
        if constexpr (kind<Base> != detail::single_pass && common_range<Base> && common_range<part<Base>>) {
            return iterator<Base>(ranges::end(base), self);
        } else {
            return detail::adapted_end<Base, false>(ranges::end(base));
        }
    }

public:
    join_view() = default;
    constexpr explicit join_view(V base) : join_view::view_over(std::move(base)) {}

    constexpr auto begin() requires(!detail::simple_view<V> || !detail::joins_as_const<V>) {
        return iterator<V>(ranges::begin(this->source), this);
    }
    constexpr auto begin() const requires detail::joins_as_const<V> {
        return iterator<const V>(ranges::begin(this->source), this);
    }
    constexpr auto end() requires(!detail::simple_view<V> || !detail::joins_as_const<V>) {
        return end_of(this->source, this);
    }
    constexpr auto end() const requires detail::joins_as_const<V> { return end_of(this->source, this); }
};

template <class R> explicit join_view(R&&) -> join_view<views::all_t<R>>;

}  // namespace ranges

namespace detail {
struct join_adaptor : ranges::range_adaptor_closure<join_adaptor> {
    template <ranges::viewable_range R>
    constexpr auto operator()(R&& elements) const
        -> decltype(ranges::join_view<ranges::views::all_t<R>>(ranges::views::all(static_cast<R&&>(elements)))) {
        return ranges::join_view<ranges::views::all_t<R>>(ranges::views::all(static_cast<R&&>(elements)));
    }
};
}  // namespace detail

namespace ranges::views {
inline constexpr detail::join_adaptor join = {};
}

}  // namespace std
#endif
