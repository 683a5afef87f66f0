// Values that count up from a start, with or without an end.
#pragma once
#include <bits/ranges/adaptor.h>

#if __cplusplus >= 202002L
namespace std {

namespace ranges {

template <weakly_incrementable T, semiregular Bound = unreachable_sentinel_t>
class iota_view : public view_interface<iota_view<T, Bound>> {
    using difference =
        conditional_t<__is_integral(T), conditional_t<(sizeof(T) < sizeof(int)), int, ptrdiff_t>, iter_difference_t<T>>;
    static constexpr detail::traversal kind = __is_integral(T) || random_access_iterator<T> ? detail::at_random
                                              : requires(T value) { --value; }            ? detail::both_ways
                                              : incrementable<T>                          ? detail::forwards
                                                                                          : detail::single_pass;

    struct iterator : detail::iterator_facade<iterator, kind, T, difference> {
        T current = T();

        iterator() = default;
        constexpr explicit iterator(T start) : current(start) {}

        constexpr T operator*() const { return current; }
        constexpr void next() { ++current; }
        constexpr void previous() { --current; }
        constexpr void advance(difference steps) { current += steps; }
        constexpr bool equals(const iterator& other) const { return current == other.current; }
        constexpr difference distance_from(const iterator& other) const {
            if constexpr (__is_integral(T)) return difference(size_t(current) - size_t(other.current));
            else return current - other.current;
        }
    };

    T first = T();
    [[no_unique_address]] Bound last = Bound();

public:
    iota_view() = default;
    constexpr explicit iota_view(T start) : first(start) {}
    constexpr explicit iota_view(detail::undeduced<T> start, detail::undeduced<Bound> bound)
        : first(start), last(bound) {}

    constexpr iterator begin() const { return iterator(first); }
    constexpr auto end() const {
        if constexpr (same_as<T, Bound>) return iterator(last);
        else if constexpr (same_as<Bound, unreachable_sentinel_t>) return last;
        else return detail::adapted_end<Bound, !__is_integral(T)>{last};
    }
    constexpr bool empty() const { return first == last; }
    constexpr size_t size() const requires((__is_integral(T) && __is_integral(Bound)) || sized_sentinel_for<Bound, T>) {
        if constexpr (__is_integral(T)) return size_t(last) - size_t(first);
        else return last - first;
    }
};

template <class T, class Bound>
    requires(!__is_integral(T) || !__is_integral(Bound) || __is_signed(T) == __is_signed(Bound))
iota_view(T, Bound) -> iota_view<T, Bound>;
template <class T, class Bound> inline constexpr bool enable_borrowed_range<iota_view<T, Bound>> = true;

}  // namespace ranges

namespace detail {
struct iota_adaptor {
    template <weakly_incrementable T> constexpr auto operator()(T start) const { return ranges::iota_view<T>(start); }
    template <class T, class Bound>
    constexpr auto operator()(T start, Bound bound) const -> decltype(ranges::iota_view(start, bound)) {
        return ranges::iota_view(start, bound);
    }
};
}  // namespace detail

namespace ranges::views {
inline constexpr detail::iota_adaptor iota = {};
}

}  // namespace std
#endif
