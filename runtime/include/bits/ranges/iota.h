// Values that count up from a start, with or without an end.
#pragma once
#include <bits/ranges/adaptor.h>

#if __cplusplus >= 202002L
namespace std {

namespace detail {

// The distance between two integers needs a wider type than theirs, where there is one.
template <class T>
using counting_difference =
    conditional_t<__is_integral(T), conditional_t<(sizeof(T) < sizeof(int)), int, ptrdiff_t>, iter_difference_t<T>>;

template <class T>
concept counts_down = incrementable<T> && requires(T value) {
    { --value } -> same_as<T&>;
    { value-- } -> same_as<T>;
};
template <class T>
concept counts_at_random = counts_down<T> && totally_ordered<T> && requires(T value, const T fixed, counting_difference<T> n) {
    { value += n } -> same_as<T&>;
    { value -= n } -> same_as<T&>;
    T(fixed + n);
    T(n + fixed);
    T(fixed - n);
    { fixed - fixed } -> convertible_to<counting_difference<T>>;
};

template <class T>
inline constexpr traversal counting_traversal = counts_at_random<T> ? at_random
                                                : counts_down<T>    ? both_ways
                                                : incrementable<T>  ? forwards
                                                                    : single_pass;
template <integral T> inline constexpr traversal counting_traversal<T> = at_random;

}  // namespace detail

namespace ranges {

template <weakly_incrementable T, semiregular Bound = unreachable_sentinel_t>
    requires(detail::has_mutual_equality<T, Bound> && copyable<T>)
class iota_view : public view_interface<iota_view<T, Bound>> {
    using difference = detail::counting_difference<T>;
    static constexpr bool is_unbounded = __is_same(Bound, unreachable_sentinel_t);

    struct iterator : detail::iterator_facade<iterator, detail::counting_traversal<T>, T, difference> {
        T current = T();

        iterator() requires default_initializable<T> = default;
        constexpr explicit iterator(T start) : current(start) {}

        constexpr T operator*() const noexcept(__is_nothrow_constructible(T, const T&)) { return current; }
        constexpr void next() { ++current; }
        constexpr void previous() { --current; }
        constexpr void advance(difference steps) { current += steps; }
        constexpr bool equals(const iterator& other) const requires equality_comparable<T> {
            return current == other.current;
        }
        constexpr difference distance_from(const iterator& other) const
            requires(detail::counting_traversal<T> == detail::at_random) {
            if constexpr (__is_integral(T)) return difference(size_t(current) - size_t(other.current));
            else return current - other.current;
        }
    };

    struct sentinel {
        Bound last = Bound();

        sentinel() = default;
        constexpr explicit sentinel(Bound bound) : last(bound) {}

        constexpr bool operator==(const iterator& position) const { return position.current == last; }
        friend constexpr difference operator-(const iterator& position, const sentinel& end)
            requires sized_sentinel_for<Bound, T> {
            return position.current - end.last;
        }
        friend constexpr difference operator-(const sentinel& end, const iterator& position)
            requires sized_sentinel_for<Bound, T> {
            return -(position - end);
        }
    };

    T first = T();
    [[no_unique_address]] Bound last = Bound();

public:
    iota_view() requires default_initializable<T> = default;
    constexpr explicit iota_view(T start) : first(start) {}
    constexpr explicit iota_view(detail::undeduced<T> start, detail::undeduced<Bound> bound)
        : first(start), last(bound) {
        if constexpr (detail::checked && __is_integral(T) && __is_same(T, Bound)) {
            detail::check(start <= bound, "views::iota with a bound below its start");
        }
    }
    constexpr explicit iota_view(iterator start, iterator end) requires same_as<T, Bound> : first(*start), last(*end) {}
    constexpr explicit iota_view(iterator start, Bound end) requires is_unbounded : first(*start), last(end) {}
    constexpr explicit iota_view(iterator start, sentinel end) requires(!same_as<T, Bound> && !is_unbounded)
        : first(*start), last(end.last) {}

    constexpr iterator begin() const { return iterator(first); }
    constexpr auto end() const {
        if constexpr (same_as<T, Bound>) return iterator(last);
        else if constexpr (is_unbounded) return last;
        else return sentinel(last);
    }
    constexpr bool empty() const { return first == last; }
    constexpr auto size() const
        requires((__is_integral(T) && __is_integral(Bound)) || sized_sentinel_for<Bound, T> ||
                 (same_as<T, Bound> && detail::counts_at_random<T>)) {
        using size_type = make_unsigned_t<decltype(last - first)>;
        if constexpr (__is_integral(T)) return size_type(size_type(last) - size_type(first));
        else return size_type(last - first);
    }
};

template <class T, class Bound>
    requires(!__is_integral(T) || !__is_integral(Bound) || __is_signed(T) == __is_signed(Bound))
iota_view(T, Bound) -> iota_view<T, Bound>;
template <class T, class Bound> inline constexpr bool enable_borrowed_range<iota_view<T, Bound>> = true;

}  // namespace ranges

namespace detail {
template <class T, class Bound> struct slice_of<ranges::iota_view<T, Bound>> : just<ranges::iota_view<T, T>> {};

struct iota_adaptor {
    template <class T> constexpr auto operator()(T start) const -> decltype(ranges::iota_view<T>(start)) {
        return ranges::iota_view<T>(start);
    }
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
