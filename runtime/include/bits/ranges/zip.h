// Tuples of the elements at the same place in several ranges, up to the end of the shortest.
#pragma once
#include <bits/ranges/adaptor.h>
#include <bits/ranges/transform.h>

#if __cplusplus >= 202302L
namespace std {

namespace ranges {

template <input_range... Vs>
class zip_view : public view_interface<zip_view<Vs...>> {
    using indices = index_sequence_for<Vs...>;

    tuple<Vs...> sources;

    template <class... Bases>
    struct iterator
        : detail::iterator_facade<iterator<Bases...>, detail::traversal_over<detail::at_random, Bases...>,
                                  tuple<range_reference_t<Bases>...>, ptrdiff_t, tuple<range_value_t<Bases>...>> {
        tuple<iterator_t<Bases>...> places;

        constexpr auto operator*() const {
            return std::apply([](auto&... each) { return tuple<range_reference_t<Bases>...>(*each...); }, places);
        }
        constexpr void next() { std::apply([](auto&... each) { ((void)++each, ...); }, places); }
        constexpr void previous() { std::apply([](auto&... each) { ((void)--each, ...); }, places); }
        constexpr void advance(ptrdiff_t steps) {
            std::apply([=](auto&... each) { ((void)(each += steps), ...); }, places);
        }
        constexpr bool equals(const iterator& other) const { return std::get<0>(places) == std::get<0>(other.places); }
        constexpr ptrdiff_t distance_from(const iterator& other) const {
            return std::get<0>(places) - std::get<0>(other.places);
        }

        friend constexpr auto iter_move(const iterator& position) {
            return std::apply(
                [](auto&... each) { return tuple<range_rvalue_reference_t<Bases>...>(ranges::iter_move(each)...); },
                position.places);
        }
    };

    template <class... Bases>
    struct sentinel {
        tuple<sentinel_t<Bases>...> ends;

        template <size_t... I>
        constexpr bool is_reached(const iterator<Bases...>& position, index_sequence<I...>) const {
            return ((std::get<I>(position.places) == std::get<I>(ends)) || ...);
        }
        constexpr bool operator==(const iterator<Bases...>& position) const { return is_reached(position, indices()); }
    };

    // Sources is the tuple of views, which may be const.
    template <class Sources, size_t... I>
    static constexpr auto begin_of(Sources& all, index_sequence<I...>) {
        return iterator<detail::qualified_like<Sources, Vs>...>{{}, {ranges::begin(std::get<I>(all))...}};
    }
    template <class Sources, size_t... I>
    static constexpr size_t size_of(Sources& all, index_sequence<I...>) {
        size_t least = -1;
        ((least = std::min<size_t>(least, ranges::size(std::get<I>(all)))), ...);
        return least;
    }
    template <class Sources, size_t... I>
    static constexpr auto end_of(Sources& all, index_sequence<I...> each) {
        if constexpr (((random_access_range<detail::qualified_like<Sources, Vs>> &&
                        sized_range<detail::qualified_like<Sources, Vs>>) &&
                       ...)) {
            return begin_of(all, each) + size_of(all, each);
        } else {
            return sentinel<detail::qualified_like<Sources, Vs>...>{{ranges::end(std::get<I>(all))...}};
        }
    }

public:
    zip_view() = default;
    constexpr explicit zip_view(Vs... bases) : sources(std::move(bases)...) {}

    constexpr auto begin() requires(range<Vs> && ...) { return begin_of(sources, indices()); }
    constexpr auto begin() const requires(range<const Vs> && ...) { return begin_of(sources, indices()); }
    constexpr auto end() requires(range<Vs> && ...) { return end_of(sources, indices()); }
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
