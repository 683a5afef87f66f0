// An iterator that walks backwards. It points one past the element that it stands for.
#pragma once
#include <bits/iterator_traits.h>
#include <compare>

namespace std {
inline namespace minicpp {

template <class Iterator>
class reverse_iterator {
protected:
    Iterator current;

public:
    using iterator_type = Iterator;
    using iterator_category = typename iterator_traits<Iterator>::iterator_category;
    using value_type = typename iterator_traits<Iterator>::value_type;
    using difference_type = typename iterator_traits<Iterator>::difference_type;
    using pointer = typename iterator_traits<Iterator>::pointer;
    using reference = typename iterator_traits<Iterator>::reference;

    constexpr reverse_iterator() : current() {}
    constexpr explicit reverse_iterator(Iterator position) : current(position) {}
    template <class Other, enable_if_t<__is_convertible(const Other&, Iterator), int> = 0>
    constexpr reverse_iterator(const reverse_iterator<Other>& other) : current(other.base()) {}

    template <class Other, enable_if_t<__is_convertible(const Other&, Iterator), int> = 0>
    constexpr reverse_iterator& operator=(const reverse_iterator<Other>& other) {
        current = other.base();
        return *this;
    }

    constexpr Iterator base() const { return current; }
    constexpr reference operator*() const {
        Iterator before = current;
        return *--before;
    }
    constexpr pointer operator->() const {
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
    template <class Other>
    constexpr auto operator-(const reverse_iterator<Other>& other) const -> decltype(other.base() - current) {
        return other.base() - current;
    }
    template <class Other>
    constexpr bool operator==(const reverse_iterator<Other>& other) const {
        return current == other.base();
    }
    template <class Other>
    constexpr bool operator!=(const reverse_iterator<Other>& other) const {
        return current != other.base();
    }
    template <class Other>
    constexpr bool operator<(const reverse_iterator<Other>& other) const {
        return current > other.base();
    }
    template <class Other>
    constexpr bool operator>(const reverse_iterator<Other>& other) const {
        return current < other.base();
    }
    template <class Other>
    constexpr bool operator<=(const reverse_iterator<Other>& other) const {
        return current >= other.base();
    }
    template <class Other>
    constexpr bool operator>=(const reverse_iterator<Other>& other) const {
        return current <= other.base();
    }
};

}  // namespace minicpp

template <class Iterator>
constexpr reverse_iterator<Iterator> make_reverse_iterator(Iterator position) {
    return reverse_iterator<Iterator>(position);
}

#if __cplusplus >= 202002L
template <class A, three_way_comparable_with<A> B>
constexpr auto operator<=>(const reverse_iterator<A>& a, const reverse_iterator<B>& b) {
    return b.base() <=> a.base();
}
#endif

}  // namespace std
