// The elements of each range in a range of ranges.
#pragma once
#include <bits/ranges/adaptor.h>

#if __cplusplus >= 202002L
namespace std {

namespace ranges {

template <input_range V>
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
    detail::remembered<conditional_t<has_lasting_parts<V>, char, __remove_cv(part<V>)>> made;

    template <class Base>
    struct iterator : detail::iterator_facade<iterator<Base>, kind<Base>, range_reference_t<part<Base>>, ptrdiff_t,
                                              range_value_t<part<Base>>> {
        detail::qualified_like<Base, join_view>* parent = nullptr;
        iterator_t<Base> current = iterator_t<Base>();
        optional<iterator_t<part<Base>>> inner;

        iterator() requires default_initializable<iterator_t<Base>> = default;
        constexpr iterator(iterator_t<Base> start, detail::qualified_like<Base, join_view>* view)
            : parent(view), current(std::move(start)) {
            enter_part();
        }

        constexpr part<Base>& current_part() const {
            if constexpr (has_lasting_parts<Base>) return detail::as_lvalue_of(*current);
            else return *parent->made;
        }
        // Goes to the first element of this part or of a later one.
        constexpr void enter_part() {
            for (; current != ranges::end(parent->source); ++current) {
                if constexpr (!has_lasting_parts<Base>) parent->made.emplace(*current);
                if (inner.emplace(ranges::begin(current_part())) != ranges::end(current_part())) return;
            }
            inner.reset();
        }

        constexpr decltype(auto) operator*() const { return **inner; }
        constexpr void next() {
            if (++*inner == ranges::end(current_part())) ++current, enter_part();
        }
        constexpr void previous() {
            while (!inner || *inner == ranges::begin(current_part()))
                --current, inner.emplace(ranges::end(current_part()));
            --*inner;
        }
        constexpr bool equals(const iterator& other) const { return current == other.current && inner == other.inner; }
    };

public:
    join_view() = default;
    constexpr explicit join_view(V base) : join_view::view_over(std::move(base)) {}

    constexpr auto begin() { return iterator<V>(ranges::begin(this->source), this); }
    constexpr auto begin() const requires(forward_range<const V> && __is_reference(range_reference_t<const V>)) {
        return iterator<const V>(ranges::begin(this->source), this);
    }
    constexpr auto end() { return detail::adapt_end<iterator<V>, false>(this->source, this); }
    constexpr auto end() const requires(forward_range<const V> && __is_reference(range_reference_t<const V>)) {
        return detail::adapt_end<iterator<const V>, false>(this->source, this);
    }
};

template <class R> join_view(R&&) -> join_view<views::all_t<R>>;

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
