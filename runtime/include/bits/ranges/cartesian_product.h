// Every way to take one element from each of several ranges. The last range varies fastest.
#pragma once
#include <bits/ranges/adaptor.h>

#if __cplusplus >= 202302L
namespace std {

namespace ranges {

template <input_range... Vs>
class cartesian_product_view : public view_interface<cartesian_product_view<Vs...>> {
    using indices = index_sequence_for<Vs...>;

    tuple<Vs...> sources;

    template <class Sources, class... Bases>
    struct iterator
        : detail::iterator_facade<iterator<Sources, Bases...>, detail::traversal_over<detail::forwards, Bases...>,
                                  tuple<range_reference_t<Bases>...>, ptrdiff_t, tuple<range_value_t<Bases>...>> {
        Sources* all = nullptr;
        tuple<iterator_t<Bases>...> places;

        template <size_t I> constexpr bool is_spent() const {
            return std::get<I>(places) == ranges::end(std::get<I>(*all));
        }
        template <size_t... I> constexpr bool is_any_spent(index_sequence<I...>) const {
            return (is_spent<I>() || ...);
        }

        constexpr auto operator*() const {
            return std::apply([](auto&... each) { return tuple<range_reference_t<Bases>...>(*each...); }, places);
        }
        // Counts up as an odometer does.
        template <size_t I = sizeof...(Bases) - 1>
        constexpr void next() {
            ++std::get<I>(places);
            if constexpr (I > 0) {
                if (is_spent<I>()) void(std::get<I>(places) = ranges::begin(std::get<I>(*all))), next<I - 1>();
            }
        }
        constexpr bool equals(const iterator& other) const requires(equality_comparable<iterator_t<Bases>> && ...) {
            return places == other.places;
        }
        constexpr bool operator==(default_sentinel_t) const { return is_any_spent(indices()); }
    };

    // Sources is the tuple of views, which may be const.
    template <class Sources, size_t... I>
    static constexpr auto begin_of(Sources& all, index_sequence<I...>) {
        return iterator<Sources, detail::qualified_like<Sources, Vs>...>{
            {}, &all, {ranges::begin(std::get<I>(all))...}};
    }
    template <class Sources, size_t... I>
    static constexpr size_t size_of(Sources& all, index_sequence<I...>) {
        return (size_t(ranges::size(std::get<I>(all))) * ...);
    }

public:
    cartesian_product_view() = default;
    constexpr explicit cartesian_product_view(Vs... bases) : sources(std::move(bases)...) {}

    constexpr auto begin() requires(range<Vs> && ...) { return begin_of(sources, indices()); }
    constexpr auto begin() const requires(range<const Vs> && ...) { return begin_of(sources, indices()); }
    constexpr auto size() requires(sized_range<Vs> && ...) { return size_of(sources, indices()); }
    constexpr auto size() const requires(sized_range<const Vs> && ...) { return size_of(sources, indices()); }
    constexpr default_sentinel_t end() const noexcept { return default_sentinel; }
};

template <class... Rs> cartesian_product_view(Rs&&...) -> cartesian_product_view<views::all_t<Rs>...>;

}  // namespace ranges

namespace detail {
struct cartesian_product_adaptor {
    template <ranges::viewable_range... Rs>
    constexpr auto operator()(Rs&&... each) const
        -> decltype(ranges::cartesian_product_view<ranges::views::all_t<Rs>...>(
            ranges::views::all(static_cast<Rs&&>(each))...)) {
        return ranges::cartesian_product_view<ranges::views::all_t<Rs>...>(
            ranges::views::all(static_cast<Rs&&>(each))...);
    }
};
}  // namespace detail

namespace ranges::views {
inline constexpr detail::cartesian_product_adaptor cartesian_product = {};
}

}  // namespace std
#endif
