// An iterator that walks backwards. It points one past the element that it stands for.
#pragma once
#include <bits/adapted_iterator.h>
#include <compare>

namespace std {
inline namespace __minicpp {

template <class Iterator>
class reverse_iterator {
protected:
    Iterator current;

public:
    using iterator_type = Iterator;
    using iterator_concept =
        conditional_t<detail::moves_at_random<Iterator>, random_access_iterator_tag, bidirectional_iterator_tag>;
    using iterator_category = detail::category_up_to<random_access_iterator_tag, Iterator>;
    using value_type = detail::iterator_value<Iterator>;
    using difference_type = detail::iterator_difference<Iterator>;
    using pointer = typename iterator_traits<Iterator>::pointer;
    using reference = detail::iterator_reference<Iterator>;

    constexpr reverse_iterator() : current() {}
    constexpr explicit reverse_iterator(Iterator position) : current(position) {}
    template <class Other, enable_if_t<__is_convertible(const Other&, Iterator), int> = 0>
    constexpr reverse_iterator(const reverse_iterator<Other>& other) : current(other.base()) {}

    template <class Other> requires(__is_convertible(const Other&, Iterator) && __is_assignable(Iterator&, const Other&))
    constexpr reverse_iterator& operator=(const reverse_iterator<Other>& other) {
        current = other.base();
        return *this;
    }

    constexpr Iterator base() const { return current; }
    constexpr reference operator*() const {
        Iterator before = current;
        return *--before;
    }
    constexpr auto operator->() const requires detail::has_arrow<const Iterator> {
        Iterator before = current;
        --before;
        if constexpr (__is_pointer(Iterator)) return before;
        else return before.operator->();
    }
    constexpr reference operator[](difference_type n) const { return current[-n - 1]; }

    constexpr reverse_iterator& operator++() {
        --current;
        return *this;
    }
    constexpr reverse_iterator& operator--() {
        ++current;
        return *this;
    }
    constexpr reverse_iterator& operator+=(difference_type n) {
        current -= n;
        return *this;
    }
    constexpr reverse_iterator& operator-=(difference_type n) {
        current += n;
        return *this;
    }
    constexpr reverse_iterator operator++(int) { return reverse_iterator(current--); }
    constexpr reverse_iterator operator--(int) { return reverse_iterator(current++); }
    constexpr reverse_iterator operator+(difference_type n) const { return reverse_iterator(current - n); }
    constexpr reverse_iterator operator-(difference_type n) const { return reverse_iterator(current + n); }

    friend constexpr reverse_iterator operator+(difference_type n, const reverse_iterator& a) { return a + n; }

    friend constexpr detail::iterator_rvalue<Iterator> iter_move(const reverse_iterator& position) noexcept(
        __is_nothrow_constructible(Iterator, const Iterator&) &&
        noexcept(detail::move_element(--std::declval<Iterator&>()))) {
        Iterator before = position.current;
        return detail::move_element(--before);
    }
    template <detail::swaps_elements_with<Iterator> Other>
    friend constexpr void iter_swap(const reverse_iterator& a, const reverse_iterator<Other>& b) noexcept(
        __is_nothrow_constructible(Iterator, const Iterator&) && __is_nothrow_constructible(Other, const Other&) &&
        noexcept(detail::swap_elements(--std::declval<Iterator&>(), --std::declval<Other&>()))) {
        Iterator before_a = a.current;
        Other before_b = b.base();
        detail::swap_elements(--before_a, --before_b);
    }
};

template <class A, class B>
constexpr auto operator-(const reverse_iterator<A>& a, const reverse_iterator<B>& b) -> decltype(b.base() - a.base()) {
    return b.base() - a.base();
}
template <class A, class B>
constexpr auto operator==(const reverse_iterator<A>& a, const reverse_iterator<B>& b)
    -> decltype(bool(a.base() == b.base())) {
    return a.base() == b.base();
}
template <class A, class B>
constexpr auto operator!=(const reverse_iterator<A>& a, const reverse_iterator<B>& b)
    -> decltype(bool(a.base() != b.base())) {
    return a.base() != b.base();
}
template <class A, class B>
constexpr auto operator<(const reverse_iterator<A>& a, const reverse_iterator<B>& b)
    -> decltype(bool(a.base() > b.base())) {
    return a.base() > b.base();
}
template <class A, class B>
constexpr auto operator>(const reverse_iterator<A>& a, const reverse_iterator<B>& b)
    -> decltype(bool(a.base() < b.base())) {
    return a.base() < b.base();
}
template <class A, class B>
constexpr auto operator<=(const reverse_iterator<A>& a, const reverse_iterator<B>& b)
    -> decltype(bool(a.base() >= b.base())) {
    return a.base() >= b.base();
}
template <class A, class B>
constexpr auto operator>=(const reverse_iterator<A>& a, const reverse_iterator<B>& b)
    -> decltype(bool(a.base() <= b.base())) {
    return a.base() <= b.base();
}

}  // namespace __minicpp

template <class Iterator>
constexpr reverse_iterator<Iterator> make_reverse_iterator(Iterator position) {
    return reverse_iterator<Iterator>(position);
}

#if __cplusplus >= 202002L
template <class A, three_way_comparable_with<A> B>
constexpr auto operator<=>(const reverse_iterator<A>& a, const reverse_iterator<B>& b) {
    return b.base() <=> a.base();
}

template <class A, class B>
inline constexpr bool disable_sized_sentinel_for<reverse_iterator<A>, reverse_iterator<B>> = !sized_sentinel_for<A, B>;
#endif

}  // namespace std
