// Tuples of the elements at the same place in several ranges, up to the end of the shortest.
#pragma once
#include <bits/ranges/adaptor.h>
#include <bits/ranges/single.h>
#include <bits/ranges/transform.h>

#if __cplusplus >= 202302L
namespace std {

namespace detail {

template <class Indices, class... Bases> struct zip_iterator;
template <size_t... I, class... Bases>
struct zip_iterator<index_sequence<I...>, Bases...>
    : iterator_facade<zip_iterator<index_sequence<I...>, Bases...>, traversal_over<at_random, Bases...>,
                      tuple<ranges::range_reference_t<Bases>...>, common_type_t<ranges::range_difference_t<Bases>...>,
                      tuple<ranges::range_value_t<Bases>...>> {
    using difference = common_type_t<ranges::range_difference_t<Bases>...>;

    tuple<ranges::iterator_t<Bases>...> current;

    zip_iterator() = default;
    constexpr explicit zip_iterator(in_place_t, ranges::iterator_t<Bases>... starts) : current(std::move(starts)...) {}
    template <class... Others> requires(iterates_as_const<Others, Bases> && ...)
    constexpr zip_iterator(zip_iterator<index_sequence<I...>, Others...> other) : current(std::move(other.current)) {}

    // Whether any iterator has reached its counterpart, and how far the nearest is from doing so.
    template <class Ends> constexpr bool meets(const Ends& ends) const {
        return (bool(std::get<I>(current) == std::get<I>(ends)) || ...);
    }
    template <class Ends>
    constexpr difference least_distance_from(const Ends& ends) const {
        const difference distances[] = {difference(std::get<I>(current) - std::get<I>(ends))...};
        difference least = distances[0];
        for (difference each : distances) {
            if ((each < 0 ? -each : each) < (least < 0 ? -least : least)) least = each;
        }
        return least;
    }

    constexpr auto operator*() const { return tuple<ranges::range_reference_t<Bases>...>(*std::get<I>(current)...); }
    constexpr void next() { ((void)++std::get<I>(current), ...); }
    constexpr void previous() { ((void)--std::get<I>(current), ...); }
    constexpr void advance(difference steps) {
        ((void)(std::get<I>(current) += ranges::range_difference_t<Bases>(steps)), ...);
    }
    constexpr bool equals(const zip_iterator& other) const
        requires(equality_comparable<ranges::iterator_t<Bases>> && ...) {
        if constexpr ((ranges::bidirectional_range<Bases> && ...)) return current == other.current;
        else return meets(other.current);
    }
    constexpr difference distance_from(const zip_iterator& other) const
        requires(sized_sentinel_for<ranges::iterator_t<Bases>, ranges::iterator_t<Bases>> && ...) {
        return least_distance_from(other.current);
    }

    friend constexpr auto iter_move(const zip_iterator& position) noexcept(
        (noexcept(ranges::iter_move(std::declval<const ranges::iterator_t<Bases>&>())) && ...) &&
        (is_nothrow_move_constructible_v<ranges::range_rvalue_reference_t<Bases>> && ...)) {
        return tuple<ranges::range_rvalue_reference_t<Bases>...>(ranges::iter_move(std::get<I>(position.current))...);
    }
    friend constexpr void iter_swap(const zip_iterator& a, const zip_iterator& b) noexcept(
        (noexcept(ranges::iter_swap(std::declval<const ranges::iterator_t<Bases>&>(),
                                    std::declval<const ranges::iterator_t<Bases>&>())) && ...))
        requires(indirectly_swappable<ranges::iterator_t<Bases>> && ...) {
        (ranges::iter_swap(std::get<I>(a.current), std::get<I>(b.current)), ...);
    }
};

template <class Indices, class... Bases>
struct zip_sentinel {
    tuple<ranges::sentinel_t<Bases>...> ends;

    zip_sentinel() = default;
    constexpr explicit zip_sentinel(in_place_t, ranges::sentinel_t<Bases>... each) : ends(std::move(each)...) {}
    template <class... Others> requires(ends_as_const<Others, Bases> && ...)
    constexpr zip_sentinel(zip_sentinel<Indices, Others...> other) : ends(std::move(other.ends)) {}

    template <class... Others> requires(sentinel_for<ranges::sentinel_t<Bases>, ranges::iterator_t<Others>> && ...)
    constexpr bool operator==(const zip_iterator<Indices, Others...>& position) const {
        return position.meets(ends);
    }
    template <class... Others> requires(sized_sentinel_for<ranges::sentinel_t<Bases>, ranges::iterator_t<Others>> && ...)
    friend constexpr auto operator-(const zip_iterator<Indices, Others...>& position, const zip_sentinel& end) {
        return position.least_distance_from(end.ends);
    }
    template <class... Others> requires(sized_sentinel_for<ranges::sentinel_t<Bases>, ranges::iterator_t<Others>> && ...)
    friend constexpr auto operator-(const zip_sentinel& end, const zip_iterator<Indices, Others...>& position) {
        return -position.least_distance_from(end.ends);
    }
};

// Stepping back from the ends of ranges that differ in length would pair the wrong elements.
template <class... Rs>
concept zips_to_common_range = (indexed_range<Rs> && ...) ||
                               ((ranges::common_range<Rs> && ...) &&
                                (sizeof...(Rs) == 1 || !(ranges::bidirectional_range<Rs> && ...)));

}  // namespace detail

namespace ranges {

template <detail::input_view... Vs> requires(sizeof...(Vs) > 0)
class zip_view : public view_interface<zip_view<Vs...>> {
    using indices = index_sequence_for<Vs...>;

    tuple<Vs...> sources;

    // Sources is the tuple of views, which may be const.
    template <class Sources> using iterator = detail::zip_iterator<indices, detail::qualified_like<Sources, Vs>...>;

    template <class Sources, size_t... I>
    static constexpr auto begin_of(Sources& all, index_sequence<I...>) {
        return iterator<Sources>(in_place, ranges::begin(std::get<I>(all))...);
    }
    template <class Sources, size_t... I>
    static constexpr auto size_of(Sources& all, index_sequence<I...>) {
        using size_type = make_unsigned_t<common_type_t<range_size_t<detail::qualified_like<Sources, Vs>>...>>;
        size_type least = -1;
        ((least = std::min<size_type>(least, ranges::size(std::get<I>(all)))), ...);
        return least;
    }
    template <class Sources, size_t... I>
    static constexpr auto end_of(Sources& all, index_sequence<I...> each) {
        if constexpr (!detail::zips_to_common_range<detail::qualified_like<Sources, Vs>...>) {
            using sentinel = detail::zip_sentinel<indices, detail::qualified_like<Sources, Vs>...>;
            return sentinel(in_place, ranges::end(std::get<I>(all))...);
        } else if constexpr ((random_access_range<detail::qualified_like<Sources, Vs>> && ...)) {
            return begin_of(all, each) + size_of(all, each);
        } else {
            return iterator<Sources>(in_place, ranges::end(std::get<I>(all))...);
        }
    }

public:
    zip_view() = default;
    constexpr explicit zip_view(Vs... bases) : sources(std::move(bases)...) {}

    constexpr auto begin() requires(!(detail::simple_view<Vs> && ...)) { return begin_of(sources, indices()); }
    constexpr auto begin() const requires(range<const Vs> && ...) { return begin_of(sources, indices()); }
    constexpr auto end() requires(!(detail::simple_view<Vs> && ...)) { return end_of(sources, indices()); }
    constexpr auto end() const requires(range<const Vs> && ...) { return end_of(sources, indices()); }
    constexpr auto size() requires(sized_range<Vs> && ...) { return size_of(sources, indices()); }
    constexpr auto size() const requires(sized_range<const Vs> && ...) { return size_of(sources, indices()); }
};

template <class... Rs> zip_view(Rs&&...) -> zip_view<views::all_t<Rs>...>;
template <class... Vs> inline constexpr bool enable_borrowed_range<zip_view<Vs...>> =
    (enable_borrowed_range<Vs> && ...);

}  // namespace ranges

namespace detail {
struct zip_adaptor {
    constexpr ranges::empty_view<tuple<>> operator()() const noexcept { return {}; }
    template <ranges::viewable_range... Rs>
    constexpr auto operator()(Rs&&... each) const
        -> decltype(ranges::zip_view<ranges::views::all_t<Rs>...>(ranges::views::all(static_cast<Rs&&>(each))...)) {
        return ranges::zip_view<ranges::views::all_t<Rs>...>(ranges::views::all(static_cast<Rs&&>(each))...);
    }
};

// Calls a function with the parts of a tuple.
template <class F>
struct spread {
    F function;

    template <class Tuple> constexpr decltype(auto) operator()(Tuple&& parts) {
        return std::apply(function, static_cast<Tuple&&>(parts));
    }
    template <class Tuple> constexpr decltype(auto) operator()(Tuple&& parts) const {
        return std::apply(function, static_cast<Tuple&&>(parts));
    }
};

struct zip_transform_adaptor {
    template <class F, ranges::viewable_range... Rs>
    constexpr auto operator()(F function, Rs&&... each) const {
        return ranges::transform_view(zip_adaptor()(static_cast<Rs&&>(each)...), spread<F>{std::move(function)});
    }
};
}  // namespace detail

namespace ranges::views {
inline constexpr detail::zip_adaptor zip = {};
inline constexpr detail::zip_transform_adaptor zip_transform = {};
}

}  // namespace std
#endif
