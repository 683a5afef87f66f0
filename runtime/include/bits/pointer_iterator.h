// The iterator of vector and string. A bare pointer would not do: programs write `--v.end()`, and
// call `sort(v.begin(), v.end())` without `std::`.
#pragma once
#include <bits/checks.h>
#include <bits/iterator_traits.h>
#include <compare>

namespace std {

// These keep the iterators of different containers apart, and make argument-dependent lookup search `std`.
inline namespace __minicpp {
struct __vector_tag;
struct __string_tag;
struct __span_tag;
}  // namespace __minicpp

namespace detail {

void check_vector_element(const volatile void* address, size_t width) noexcept asm("__minicpp_check_vector_element");
void check_string_element(const volatile void* address, size_t width) noexcept asm("__minicpp_check_string_element");

template <class T, class Owner = __vector_tag>
struct pointer_iterator {
    using iterator_category = random_access_iterator_tag;
    using iterator_concept = contiguous_iterator_tag;
    using value_type = __remove_cv(T);
    using difference_type = ptrdiff_t;
    using pointer = T*;
    using reference = T&;

    T* address;

    constexpr pointer_iterator() noexcept : address(nullptr) {}
    constexpr explicit pointer_iterator(T* element) noexcept : address(element) {}
    template <class U, enable_if_t<__is_same(const U, T), int> = 0>
    constexpr pointer_iterator(pointer_iterator<U, Owner> other) noexcept : address(other.address) {}

    constexpr T* base() const noexcept { return address; }
    constexpr T& operator*() const noexcept {
        if constexpr (checked) check_element(address);
        return *address;
    }
    // Of a scalar it can only be asked for the address, which `end()` has too.
    constexpr T* operator->() const noexcept {
        if constexpr (checked && __is_class(T)) check_element(address);
        return address;
    }
    constexpr T& operator[](ptrdiff_t n) const noexcept {
        if constexpr (checked) check_element(address + n);
        return address[n];
    }

    constexpr pointer_iterator& operator++() noexcept {
        ++address;
        return *this;
    }
    constexpr pointer_iterator& operator--() noexcept {
        --address;
        return *this;
    }
    constexpr pointer_iterator& operator+=(ptrdiff_t n) noexcept {
        address += n;
        return *this;
    }
    constexpr pointer_iterator& operator-=(ptrdiff_t n) noexcept {
        address -= n;
        return *this;
    }
    constexpr pointer_iterator operator++(int) noexcept { return pointer_iterator(address++); }
    constexpr pointer_iterator operator--(int) noexcept { return pointer_iterator(address--); }
    constexpr pointer_iterator operator+(ptrdiff_t n) const noexcept { return pointer_iterator(address + n); }
    constexpr pointer_iterator operator-(ptrdiff_t n) const noexcept { return pointer_iterator(address - n); }

    friend constexpr pointer_iterator operator+(ptrdiff_t n, pointer_iterator a) noexcept {
        return pointer_iterator(a.address + n);
    }
    friend constexpr ptrdiff_t operator-(pointer_iterator a, pointer_iterator b) noexcept {
        if constexpr (checked) a.check_comparable(b);
        return a.address - b.address;
    }
    friend constexpr bool operator==(pointer_iterator a, pointer_iterator b) noexcept {
        if constexpr (checked) a.check_comparable(b);
        return a.address == b.address;
    }
    friend constexpr bool operator!=(pointer_iterator a, pointer_iterator b) noexcept {
        if constexpr (checked) a.check_comparable(b);
        return a.address != b.address;
    }
    friend constexpr bool operator<(pointer_iterator a, pointer_iterator b) noexcept {
        if constexpr (checked) a.check_comparable(b);
        return a.address < b.address;
    }
    friend constexpr bool operator>(pointer_iterator a, pointer_iterator b) noexcept { return a.address > b.address; }
    friend constexpr bool operator<=(pointer_iterator a, pointer_iterator b) noexcept { return a.address <= b.address; }
    friend constexpr bool operator>=(pointer_iterator a, pointer_iterator b) noexcept { return a.address >= b.address; }

    constexpr void check_reaches(pointer_iterator last) const noexcept {
        if (!__is_same(Owner, __span_tag) && !__builtin_is_constant_evaluated()) {
            detail::check_range_ends(address, last.address);
        }
        detail::check_ends_in_order(address <= last.address);
        if (address != last.address) check_element(last.address - 1);
    }

private:
    // A span may view memory that is not tracked, and end where another object starts.
    constexpr void check_comparable(pointer_iterator other) const noexcept {
        if (!__is_same(Owner, __span_tag) && !__builtin_is_constant_evaluated()) {
            detail::check_same_container(address, other.address);
        }
    }
    static constexpr void check_element(T* element) noexcept {
        if (__builtin_is_constant_evaluated()) return;
        if constexpr (__is_same(Owner, __vector_tag)) detail::check_vector_element(element, sizeof(T));
        if constexpr (__is_same(Owner, __string_tag)) detail::check_string_element(element, sizeof(T));
    }
};

template <class T, class Owner> inline constexpr bool checks_its_range<pointer_iterator<T, Owner>> = true;

// Long algorithms run on the bare pointer, which spares a call to inline at every step.
template <class Iterator>
constexpr Iterator bare_iterator(Iterator position) {
    return position;
}
template <class T, class Owner>
constexpr T* bare_iterator(pointer_iterator<T, Owner> position) noexcept {
    return position.address;
}

#if __cplusplus >= 202002L
template <class T, class U, class Owner>
constexpr strong_ordering operator<=>(pointer_iterator<T, Owner> a, pointer_iterator<U, Owner> b) noexcept {
    return a.address <=> b.address;
}
#endif

}  // namespace detail
}  // namespace std
