// The members of a container that a view gets from its `begin` and `end`.
#pragma once
#include <bits/ranges/const_iterator.h>

#if __cplusplus >= 202002L
namespace std::ranges {

template <class Derived> requires(__is_class(Derived) && __is_same(Derived, __remove_cv(Derived)))
class view_interface {
    constexpr Derived& self() noexcept { return static_cast<Derived&>(*this); }
    constexpr const Derived& self() const noexcept { return static_cast<const Derived&>(*this); }

public:
    constexpr bool empty() requires(sized_range<Derived> || forward_range<Derived>) {
        if constexpr (sized_range<Derived>) return ranges::size(self()) == 0;
        else return ranges::begin(self()) == ranges::end(self());
    }
    constexpr explicit operator bool() requires requires(Derived& view) { ranges::empty(view); } {
        return !ranges::empty(self());
    }
    constexpr auto size() requires detail::range_access::subtracts<Derived> {
        return make_unsigned_t<range_difference_t<Derived>>(ranges::end(self()) - ranges::begin(self()));
    }
    constexpr auto data()
        requires contiguous_iterator<iterator_t<Derived>> {
        return detail::raw_address(ranges::begin(self()));
    }
    constexpr decltype(auto) front() requires forward_range<Derived> { return *ranges::begin(self()); }
    constexpr decltype(auto) back()
        requires detail::range_access::walks_back<Derived> {
        return *ranges::prev(ranges::end(self()));
    }
    template <random_access_range R = Derived>
    constexpr decltype(auto) operator[](range_difference_t<R> index) {
        return ranges::begin(self())[index];
    }

    constexpr bool empty() const requires(sized_range<const Derived> || forward_range<const Derived>) {
        if constexpr (sized_range<const Derived>) return ranges::size(self()) == 0;
        else return ranges::begin(self()) == ranges::end(self());
    }
    constexpr explicit operator bool() const requires requires(const Derived& view) { ranges::empty(view); } {
        return !ranges::empty(self());
    }
    constexpr auto size() const requires detail::range_access::subtracts<const Derived> {
        return make_unsigned_t<range_difference_t<const Derived>>(ranges::end(self()) - ranges::begin(self()));
    }
    constexpr auto data() const
        requires contiguous_iterator<iterator_t<const Derived>> {
        return detail::raw_address(ranges::begin(self()));
    }
    constexpr decltype(auto) front() const requires forward_range<const Derived> { return *ranges::begin(self()); }
    constexpr decltype(auto) back() const
        requires detail::range_access::walks_back<const Derived> {
        return *ranges::prev(ranges::end(self()));
    }
    template <random_access_range R = const Derived>
    constexpr decltype(auto) operator[](range_difference_t<R> index) const {
        return ranges::begin(self())[index];
    }

    constexpr auto cbegin() requires requires(Derived& view) { ranges::cbegin(view); } { return ranges::cbegin(self()); }
    constexpr auto cbegin() const requires input_range<const Derived> { return ranges::cbegin(self()); }
    constexpr auto cend() requires requires(Derived& view) { ranges::cend(view); } { return ranges::cend(self()); }
    constexpr auto cend() const requires input_range<const Derived> { return ranges::cend(self()); }
};

}  // namespace std::ranges
#endif
