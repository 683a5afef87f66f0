// An iterator that knows how many steps are left.
#pragma once
#include <bits/adapted_iterator.h>

#if __cplusplus >= 202002L
namespace std {

namespace detail {
template <class I> struct value_member {};
template <indirectly_readable I> struct value_member<I> { using value_type = iter_value_t<I>; };
template <class Tag> struct concept_member { using iterator_concept = Tag; };
template <> struct concept_member<void> {};
}  // namespace detail

template <input_or_output_iterator I>
class counted_iterator : public detail::value_member<I>,
                         public detail::concept_member<detail::member_or<detail::iterator_concept_in, I, void>>,
                         public detail::category_member<detail::member_or<detail::iterator_category_in, I, void>> {
    I current = I();
    iter_difference_t<I> length = 0;

public:
    using iterator_type = I;
    using difference_type = iter_difference_t<I>;

    counted_iterator() requires default_initializable<I> = default;
    constexpr counted_iterator(I first, iter_difference_t<I> count) : current(std::move(first)), length(count) {}
    template <class Other> requires convertible_to<const Other&, I>
    constexpr counted_iterator(const counted_iterator<Other>& other) : current(other.base()), length(other.count()) {}
    template <class Other> requires assignable_from<I&, const Other&>
    constexpr counted_iterator& operator=(const counted_iterator<Other>& other) {
        current = other.base();
        length = other.count();
        return *this;
    }

    constexpr const I& base() const& noexcept { return current; }
    constexpr I base() && { return std::move(current); }
    constexpr difference_type count() const noexcept { return length; }

    constexpr decltype(auto) operator*() { return *current; }
    constexpr decltype(auto) operator*() const requires requires(const I& position) { *position; } { return *current; }
    constexpr auto operator->() const noexcept requires contiguous_iterator<I> { return std::to_address(current); }
    constexpr decltype(auto) operator[](difference_type n) const requires random_access_iterator<I> {
        return current[n];
    }

    constexpr counted_iterator& operator++() {
        ++current;
        --length;
        return *this;
    }
    constexpr decltype(auto) operator++(int) {
        --length;
        try {
            if constexpr (forward_iterator<I>) return counted_iterator(current++, length + 1);
            else return current++;
        } catch (...) {
            ++length;
            throw;
        }
    }
    constexpr counted_iterator& operator--() requires bidirectional_iterator<I> {
        --current;
        ++length;
        return *this;
    }
    constexpr counted_iterator operator--(int) requires bidirectional_iterator<I> { return {current--, length++}; }
    constexpr counted_iterator& operator+=(difference_type n) requires random_access_iterator<I> {
        current += n;
        length -= n;
        return *this;
    }
    constexpr counted_iterator& operator-=(difference_type n) requires random_access_iterator<I> { return *this += -n; }
    constexpr counted_iterator operator+(difference_type n) const requires random_access_iterator<I> {
        return {current + n, length - n};
    }
    constexpr counted_iterator operator-(difference_type n) const requires random_access_iterator<I> {
        return {current - n, length + n};
    }
    friend constexpr counted_iterator operator+(difference_type n, const counted_iterator& position)
        requires random_access_iterator<I> {
        return position + n;
    }

    template <common_with<I> Other>
    friend constexpr iter_difference_t<Other> operator-(const counted_iterator& a, const counted_iterator<Other>& b) {
        return b.count() - a.length;
    }
    template <common_with<I> Other>
    friend constexpr bool operator==(const counted_iterator& a, const counted_iterator<Other>& b) {
        return a.length == b.count();
    }
    template <common_with<I> Other>
    friend constexpr strong_ordering operator<=>(const counted_iterator& a, const counted_iterator<Other>& b) {
        return b.count() <=> a.length;
    }

    friend constexpr bool operator==(const counted_iterator& position, default_sentinel_t) noexcept {
        return position.length == 0;
    }
    friend constexpr difference_type operator-(const counted_iterator& position, default_sentinel_t) noexcept {
        return -position.length;
    }
    friend constexpr difference_type operator-(default_sentinel_t, const counted_iterator& position) noexcept {
        return position.length;
    }

    friend constexpr decltype(auto) iter_move(const counted_iterator& position) noexcept(
        noexcept(ranges::iter_move(position.base())))
        requires input_iterator<I> {
        return ranges::iter_move(position.current);
    }
    template <indirectly_swappable<I> Other>
    friend constexpr void iter_swap(const counted_iterator& a, const counted_iterator<Other>& b) noexcept(
        noexcept(ranges::iter_swap(a.base(), b.base()))) {
        ranges::iter_swap(a.current, b.base());
    }
};

template <input_iterator I> requires detail::has_own_traits<I>
struct iterator_traits<counted_iterator<I>> : iterator_traits<I> {
    using pointer = conditional_t<contiguous_iterator<I>, add_pointer_t<iter_reference_t<I>>, void>;
};

}  // namespace std
#endif
