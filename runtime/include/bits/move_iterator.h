// An iterator whose elements are moved from when they are read.
#pragma once
#include <bits/iterator_traits.h>
#include <compare>

namespace std {
inline namespace minicpp {

template <class Iterator>
class move_iterator {
    using source = typename iterator_traits<Iterator>::reference;
    Iterator current;

public:
    using iterator_type = Iterator;
    using iterator_category = typename iterator_traits<Iterator>::iterator_category;
    using value_type = typename iterator_traits<Iterator>::value_type;
    using difference_type = typename iterator_traits<Iterator>::difference_type;
    using pointer = Iterator;
    using reference = conditional_t<__is_reference(source), __remove_reference_t(source)&&, source>;

    constexpr move_iterator() : current() {}
    constexpr explicit move_iterator(Iterator position) : current(std::move(position)) {}
    template <class Other, enable_if_t<__is_convertible(const Other&, Iterator), int> = 0>
    constexpr move_iterator(const move_iterator<Other>& other) : current(other.base()) {}

    template <class Other, enable_if_t<__is_convertible(const Other&, Iterator), int> = 0>
    constexpr move_iterator& operator=(const move_iterator<Other>& other) {
        current = other.base();
        return *this;
    }

    constexpr Iterator base() const { return current; }
    constexpr reference operator*() const { return static_cast<reference>(*current); }
    constexpr Iterator operator->() const { return current; }
    constexpr reference operator[](difference_type n) const { return static_cast<reference>(current[n]); }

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
    constexpr move_iterator operator++(int) { return move_iterator(current++); }
    constexpr move_iterator operator--(int) { return move_iterator(current--); }
    constexpr move_iterator operator+(difference_type n) const { return move_iterator(current + n); }
    constexpr move_iterator operator-(difference_type n) const { return move_iterator(current - n); }

    friend constexpr move_iterator operator+(difference_type n, const move_iterator& a) { return a + n; }
    template <class Other>
    constexpr auto operator-(const move_iterator<Other>& other) const -> decltype(current - other.base()) {
        return current - other.base();
    }
    template <class Other>
    constexpr bool operator==(const move_iterator<Other>& other) const {
        return current == other.base();
    }
    template <class Other>
    constexpr bool operator!=(const move_iterator<Other>& other) const {
        return current != other.base();
    }
    template <class Other>
    constexpr bool operator<(const move_iterator<Other>& other) const {
        return current < other.base();
    }
    template <class Other>
    constexpr bool operator>(const move_iterator<Other>& other) const {
        return current > other.base();
    }
    template <class Other>
    constexpr bool operator<=(const move_iterator<Other>& other) const {
        return current <= other.base();
    }
    template <class Other>
    constexpr bool operator>=(const move_iterator<Other>& other) const {
        return current >= other.base();
    }
};

}  // namespace minicpp

template <class Iterator>
constexpr move_iterator<Iterator> make_move_iterator(Iterator position) {
    return move_iterator<Iterator>(position);
}

#if __cplusplus >= 202002L
template <class A, three_way_comparable_with<A> B>
constexpr auto operator<=>(const move_iterator<A>& a, const move_iterator<B>& b) {
    return a.base() <=> b.base();
}
#endif

}  // namespace std
