// The iterator of containers that find an element from its index: deque and vector<bool>.
#pragma once
#include <bits/checks.h>
#include <bits/iterator_traits.h>
#include <compare>

namespace std {
namespace detail {

// `storage[index]` is the element, and `storage.start()` tells containers apart.
// Category makes argument-dependent lookup search `std`.
template <class T, class Storage, class Reference, class Category = random_access_iterator_tag>
struct indexed_iterator {
    using iterator_category = Category;
    using value_type = __remove_cv(T);
    using difference_type = ptrdiff_t;
    using pointer = T*;
    using reference = Reference;

    Storage storage;
    size_t index;

    constexpr indexed_iterator() noexcept : storage(), index(0) {}
    constexpr explicit indexed_iterator(Storage source, size_t position) noexcept : storage(source), index(position) {}
    template <class U, class R, enable_if_t<__is_same(const U, T), int> = 0>
    constexpr indexed_iterator(indexed_iterator<U, Storage, R> other) noexcept
        : storage(other.storage), index(other.index) {}

    constexpr Reference operator*() const noexcept {
        if constexpr (checked) storage.check_element(index);
        return storage[index];
    }
    constexpr T* operator->() const noexcept {
        if constexpr (checked) storage.check_element(index);
        return __builtin_addressof(storage[index]);
    }
    constexpr Reference operator[](ptrdiff_t n) const noexcept {
        if constexpr (checked) storage.check_element(index + n);
        return storage[index + n];
    }

    constexpr indexed_iterator& operator++() noexcept {
        ++index;
        return *this;
    }
    constexpr indexed_iterator& operator--() noexcept {
        --index;
        return *this;
    }
    constexpr indexed_iterator& operator+=(ptrdiff_t n) noexcept {
        index += n;
        return *this;
    }
    constexpr indexed_iterator& operator-=(ptrdiff_t n) noexcept {
        index -= n;
        return *this;
    }
    constexpr indexed_iterator operator++(int) noexcept { return indexed_iterator(storage, index++); }
    constexpr indexed_iterator operator--(int) noexcept { return indexed_iterator(storage, index--); }
    constexpr indexed_iterator operator+(ptrdiff_t n) const noexcept { return indexed_iterator(storage, index + n); }
    constexpr indexed_iterator operator-(ptrdiff_t n) const noexcept { return indexed_iterator(storage, index - n); }

    friend constexpr indexed_iterator operator+(ptrdiff_t n, indexed_iterator a) noexcept { return a + n; }
    friend constexpr ptrdiff_t operator-(indexed_iterator a, indexed_iterator b) noexcept {
        if constexpr (checked) a.check_comparable(b);
        return a.index - b.index;
    }
    friend constexpr bool operator==(indexed_iterator a, indexed_iterator b) {
        if constexpr (checked) a.check_comparable(b);
        return a.index == b.index;
    }
    friend constexpr bool operator!=(indexed_iterator a, indexed_iterator b) {
        if constexpr (checked) a.check_comparable(b);
        return a.index != b.index;
    }
    friend constexpr bool operator<(indexed_iterator a, indexed_iterator b) { return a - b < 0; }
    friend constexpr bool operator>(indexed_iterator a, indexed_iterator b) { return a - b > 0; }
    friend constexpr bool operator<=(indexed_iterator a, indexed_iterator b) { return a - b <= 0; }
    friend constexpr bool operator>=(indexed_iterator a, indexed_iterator b) { return a - b >= 0; }

    constexpr void check_reaches(indexed_iterator last) const noexcept {
        if (!__builtin_is_constant_evaluated()) detail::check_range_ends(storage.start(), last.storage.start());
        detail::check_ends_in_order(ptrdiff_t(last.index - index) >= 0);
    }

private:
    constexpr void check_comparable(indexed_iterator other) const noexcept {
        if (__builtin_is_constant_evaluated() || storage.start() == other.storage.start()) return;
        detail::check_same_container(storage.start(), other.storage.start());
    }
};

template <class T, class Storage, class Reference>
inline constexpr bool checks_its_range<indexed_iterator<T, Storage, Reference>> = true;

#if __cplusplus >= 202002L
template <class T, class U, class Storage, class R, class S>
constexpr strong_ordering operator<=>(indexed_iterator<T, Storage, R> a, indexed_iterator<U, Storage, S> b) noexcept {
    return ptrdiff_t(a.index - b.index) <=> 0;
}
#endif

}  // namespace detail
}  // namespace std
