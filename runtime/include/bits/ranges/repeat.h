// One value, some number of times or without end.
#pragma once
#include <bits/ranges/iota.h>
#include <tuple>

#if __cplusplus >= 202302L
namespace std {

namespace ranges {

template <move_constructible T, semiregular Bound = unreachable_sentinel_t>
    requires(__is_object(T) && __is_same(T, __remove_cv(T)) &&
             (detail::range_access::integer_value<Bound> || same_as<Bound, unreachable_sentinel_t>))
class repeat_view : public view_interface<repeat_view<T, Bound>> {
    static constexpr bool is_bounded = __is_integral(Bound);
    using index = conditional_t<is_bounded, Bound, ptrdiff_t>;
    using difference = conditional_t<__is_signed(index), index, detail::counting_difference<index>>;

    struct iterator : detail::iterator_facade<iterator, detail::at_random, const T&, difference> {
        const T* value = nullptr;
        index current = 0;

        constexpr const T& operator*() const noexcept { return *value; }
        constexpr void next() { ++current; }
        constexpr void previous() { --current; }
        constexpr void advance(difference steps) { current += steps; }
        constexpr bool equals(const iterator& other) const { return current == other.current; }
        constexpr difference distance_from(const iterator& other) const {
            return difference(current) - difference(other.current);
        }
    };

    detail::assignable<T> value;
    [[no_unique_address]] Bound count = Bound();

public:
    repeat_view() = default;
    constexpr explicit repeat_view(const T& element, Bound times = Bound()) requires copy_constructible<T>
        : value(in_place, element), count(times) {}
    constexpr explicit repeat_view(T&& element, Bound times = Bound())
        : value(in_place, std::move(element)), count(times) {}
    template <class... Args, class... Counts>
        requires(constructible_from<T, Args...> && constructible_from<Bound, Counts...>)
    constexpr explicit repeat_view(piecewise_construct_t, tuple<Args...> args, tuple<Counts...> times = {})
        : repeat_view(std::make_from_tuple<T>(std::move(args)), std::make_from_tuple<Bound>(std::move(times))) {}

    constexpr iterator begin() const { return {{}, __builtin_addressof(*value), 0}; }
    constexpr iterator end() const requires is_bounded { return {{}, __builtin_addressof(*value), count}; }
    constexpr unreachable_sentinel_t end() const noexcept requires(!is_bounded) { return unreachable_sentinel; }
    constexpr auto size() const requires is_bounded { return make_unsigned_t<Bound>(count); }

    // These are for `views::take` and `views::drop`.
    constexpr auto repeated(difference times) const& { return repeat_view<T, difference>(*value, times); }
    constexpr auto repeated(difference times) && { return repeat_view<T, difference>(std::move(*value), times); }
};

template <class T, class Bound = unreachable_sentinel_t> repeat_view(T, Bound = Bound()) -> repeat_view<T, Bound>;

}  // namespace ranges

namespace detail {
template <class T, class Bound> inline constexpr bool is_repeat_view<ranges::repeat_view<T, Bound>> = true;

struct repeat_adaptor {
    template <class T, class Bound = unreachable_sentinel_t>
    constexpr auto operator()(T&& element, Bound times = Bound()) const
        -> decltype(ranges::repeat_view<__decay(T), Bound>(static_cast<T&&>(element), times)) {
        return ranges::repeat_view<__decay(T), Bound>(static_cast<T&&>(element), times);
    }
};
}  // namespace detail

namespace ranges::views {
inline constexpr detail::repeat_adaptor repeat = {};
}

}  // namespace std
#endif
