// One value, some number of times or without end.
#pragma once
#include <bits/ranges/adaptor.h>
#include <tuple>

#if __cplusplus >= 202302L
namespace std {

namespace ranges {

template <move_constructible T, semiregular Bound = unreachable_sentinel_t>
class repeat_view : public view_interface<repeat_view<T, Bound>> {
    struct iterator : detail::iterator_facade<iterator, detail::at_random, const T&, ptrdiff_t> {
        const T* value = nullptr;
        ptrdiff_t index = 0;

        constexpr const T& operator*() const noexcept { return *value; }
        constexpr void next() { ++index; }
        constexpr void previous() { --index; }
        constexpr void advance(ptrdiff_t steps) { index += steps; }
        constexpr bool equals(const iterator& other) const { return index == other.index; }
        constexpr ptrdiff_t distance_from(const iterator& other) const { return index - other.index; }
    };

    detail::assignable<T> value;
    [[no_unique_address]] Bound count = Bound();

public:
    repeat_view() = default;
    constexpr explicit repeat_view(T element, Bound times = Bound()) : value(std::move(element)), count(times) {}
    template <class... Args, class... Counts>
    constexpr explicit repeat_view(piecewise_construct_t, tuple<Args...> args, tuple<Counts...> times = {})
        : repeat_view(std::make_from_tuple<T>(std::move(args)), std::make_from_tuple<Bound>(std::move(times))) {}

    constexpr iterator begin() const { return {{}, __builtin_addressof(*value), 0}; }
    constexpr auto end() const {
        if constexpr (__is_integral(Bound)) return begin() + count;
        else return unreachable_sentinel;
    }
};

}  // namespace ranges

namespace detail {
struct repeat_adaptor {
    template <class T, class Bound = unreachable_sentinel_t>
    constexpr auto operator()(T element, Bound times = Bound()) const {
        return ranges::repeat_view<T, Bound>(std::move(element), times);
    }
};
}  // namespace detail

namespace ranges::views {
inline constexpr detail::repeat_adaptor repeat = {};
}

}  // namespace std
#endif
