// An iterator whose elements are moved from when they are read.
#pragma once
#include <bits/adapted_iterator.h>
#include <compare>

namespace std {

namespace detail {
template <class I> using moving_category = category_up_to<random_access_iterator_tag, I>;

// Whether `i++` yields nothing.
#if __cplusplus >= 202002L
template <class I> concept steps_in_place = !moves_forwards<I>;
#else
template <class I> concept steps_in_place = false;
#endif
}  // namespace detail

inline namespace __minicpp {

template <class Iterator>
class move_iterator : public detail::category_member<detail::member_or<detail::moving_category, Iterator, void>> {
    Iterator current;

public:
    using iterator_type = Iterator;
    using iterator_concept =
        conditional_t<detail::moves_at_random<Iterator>, random_access_iterator_tag,
                      conditional_t<detail::moves_both_ways<Iterator>, bidirectional_iterator_tag,
                                    conditional_t<detail::moves_forwards<Iterator>, forward_iterator_tag,
                                                  input_iterator_tag>>>;
    using value_type = detail::iterator_value<Iterator>;
    using difference_type = detail::iterator_difference<Iterator>;
    using pointer = Iterator;
    using reference = detail::iterator_rvalue<Iterator>;

    constexpr move_iterator() requires __is_constructible(Iterator) : current() {}
    constexpr explicit move_iterator(Iterator position) : current(std::move(position)) {}
    template <class Other, enable_if_t<__is_convertible(const Other&, Iterator), int> = 0>
    constexpr move_iterator(const move_iterator<Other>& other) : current(other.base()) {}

    template <class Other> requires(__is_convertible(const Other&, Iterator) && __is_assignable(Iterator&, const Other&))
    constexpr move_iterator& operator=(const move_iterator<Other>& other) {
        current = other.base();
        return *this;
    }

    constexpr const Iterator& base() const& noexcept { return current; }
    constexpr Iterator base() && { return std::move(current); }
    constexpr reference operator*() const { return detail::move_element(current); }
    constexpr Iterator operator->() const { return current; }
    constexpr reference operator[](difference_type n) const { return detail::move_element(current + n); }

    constexpr move_iterator& operator++() {
        ++current;
        return *this;
    }
    constexpr move_iterator& operator--() {
        --current;
        return *this;
    }
    constexpr move_iterator& operator+=(difference_type n) {
        current += n;
        return *this;
    }
    constexpr move_iterator& operator-=(difference_type n) {
        current -= n;
        return *this;
    }
    constexpr auto operator++(int) {
        if constexpr (detail::steps_in_place<Iterator>) ++current;
        else return move_iterator(current++);
    }
    constexpr move_iterator operator--(int) { return move_iterator(current--); }
    constexpr move_iterator operator+(difference_type n) const { return move_iterator(current + n); }
    constexpr move_iterator operator-(difference_type n) const { return move_iterator(current - n); }

    friend constexpr move_iterator operator+(difference_type n, const move_iterator& a)
        requires requires(const Iterator& position) { position + n; } {
        return a + n;
    }

    friend constexpr reference iter_move(const move_iterator& position) noexcept(
        noexcept(detail::move_element(std::declval<const Iterator&>()))) {
        return *position;
    }
    template <detail::swaps_elements_with<Iterator> Other>
    friend constexpr void iter_swap(const move_iterator& a, const move_iterator<Other>& b) noexcept(
        noexcept(detail::swap_elements(a.base(), b.base()))) {
        detail::swap_elements(a.base(), b.base());
    }
};

template <class A, class B>
constexpr auto operator-(const move_iterator<A>& a, const move_iterator<B>& b) -> decltype(a.base() - b.base()) {
    return a.base() - b.base();
}
template <class A, class B>
constexpr auto operator==(const move_iterator<A>& a, const move_iterator<B>& b)
    -> decltype(bool(a.base() == b.base())) {
    return a.base() == b.base();
}
template <class A, class B>
constexpr auto operator!=(const move_iterator<A>& a, const move_iterator<B>& b)
    -> decltype(bool(a.base() == b.base())) {
    return !(a.base() == b.base());
}
template <class A, class B>
constexpr auto operator<(const move_iterator<A>& a, const move_iterator<B>& b)
    -> decltype(bool(a.base() < b.base())) {
    return a.base() < b.base();
}
template <class A, class B>
constexpr auto operator>(const move_iterator<A>& a, const move_iterator<B>& b)
    -> decltype(bool(a.base() > b.base())) {
    return a.base() > b.base();
}
template <class A, class B>
constexpr auto operator<=(const move_iterator<A>& a, const move_iterator<B>& b)
    -> decltype(bool(a.base() <= b.base())) {
    return a.base() <= b.base();
}
template <class A, class B>
constexpr auto operator>=(const move_iterator<A>& a, const move_iterator<B>& b)
    -> decltype(bool(a.base() >= b.base())) {
    return a.base() >= b.base();
}

}  // namespace __minicpp

template <class Iterator>
constexpr move_iterator<Iterator> make_move_iterator(Iterator position) {
    return move_iterator<Iterator>(std::move(position));
}

#if __cplusplus >= 202002L
template <class A, three_way_comparable_with<A> B>
constexpr auto operator<=>(const move_iterator<A>& a, const move_iterator<B>& b) {
    return a.base() <=> b.base();
}

template <class A, class B>
inline constexpr bool disable_sized_sentinel_for<move_iterator<A>, move_iterator<B>> = !sized_sentinel_for<A, B>;

template <semiregular S>
class move_sentinel {
    S last = S();

public:
    move_sentinel() = default;
    constexpr explicit move_sentinel(S end) : last(std::move(end)) {}
    template <class Other> requires convertible_to<const Other&, S>
    constexpr move_sentinel(const move_sentinel<Other>& other) : last(other.base()) {}
    template <class Other> requires assignable_from<S&, const Other&>
    constexpr move_sentinel& operator=(const move_sentinel<Other>& other) {
        last = other.base();
        return *this;
    }

    constexpr S base() const { return last; }

    template <class I> requires sentinel_for<S, I>
    friend constexpr bool operator==(const move_iterator<I>& position, const move_sentinel& end) {
        return position.base() == end.last;
    }
    template <class I> requires sized_sentinel_for<S, I>
    friend constexpr iter_difference_t<I> operator-(const move_iterator<I>& position, const move_sentinel& end) {
        return position.base() - end.last;
    }
    template <class I> requires sized_sentinel_for<S, I>
    friend constexpr iter_difference_t<I> operator-(const move_sentinel& end, const move_iterator<I>& position) {
        return end.last - position.base();
    }
};
#endif

}  // namespace std
