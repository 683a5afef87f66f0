// The algorithms that containers need, and that programs use without including <algorithm>.
#pragma once
#include <bits/element_moves.h>
#include <bits/function_objects.h>
#include <bits/order_checks.h>
#include <bits/pair.h>
#include <bits/pointer_iterator.h>

namespace std {
namespace detail {

void* move_bytes(void* target, const void* source, size_t length) noexcept asm("memmove");
void* fill_bytes(void* target, int byte, size_t length) noexcept asm("memset");

// The element type of an iterator over adjacent elements, and otherwise `void`.
template <class Iterator> struct contiguous {
    using element = void;
};
template <class T> struct contiguous<T*> {
    using element = T;
};
template <class T, class Owner> struct contiguous<pointer_iterator<T, Owner>> {
    using element = T;
};

template <class From, class To, class T = typename contiguous<To>::element>
inline constexpr bool copies_as_bytes =
    __is_same(const typename contiguous<From>::element, const T) && __is_trivially_copyable(T) && !__is_volatile(T) &&
    __is_trivially_assignable(add_lvalue_reference_t<T>, add_lvalue_reference_t<const T>);

// Copies `count` elements at once. The ranges may overlap.
template <class From, class To>
void move_elements_as_bytes(From source, To target, ptrdiff_t count) noexcept {
    // An iterator checks that it has an element when it is dereferenced.
    if constexpr (checked) {
        if (count > 0) (void)source[count - 1], (void)target[count - 1];
    }
    if constexpr (__is_class(typename contiguous<To>::element)) {
        // A lone object may be a base class, whose padding holds the members of the derived one.
        if (count == 1) return void(*target = *source);
    }
    detail::move_bytes(detail::bare_iterator(target), detail::bare_iterator(source), count * sizeof(*source));
}

template <class Iterator>
constexpr void reverse_elements(Iterator first, Iterator last) {
    for (; first != last && first != --last; ++first) detail::swap_at(first, last);
}

// Exchanges [first, middle) with [middle, last) by three reversals.
template <class Iterator>
constexpr void rotate_elements(Iterator first, Iterator middle, Iterator last) {
    if (first == middle || middle == last) return;
    detail::reverse_elements(first, middle);
    detail::reverse_elements(middle, last);
    detail::reverse_elements(first, last);
}

}  // namespace detail

template <class T>
constexpr const T& min(const T& a, const T& b) {
    return b < a ? b : a;
}
template <class T, class Compare>
constexpr const T& min(const T& a, const T& b, Compare less) {
    return less(b, a) ? b : a;
}
template <class T>
constexpr const T& max(const T& a, const T& b) {
    return a < b ? b : a;
}
template <class T, class Compare>
constexpr const T& max(const T& a, const T& b, Compare less) {
    return less(a, b) ? b : a;
}

// The position of the highest set bit, under the name by which programs call g++'s.
template <class T>
constexpr T __lg(T value) {
    return 63 - __builtin_clzl(value);
}

template <class A, class B>
constexpr void iter_swap(A a, B b) {
    swap(*a, *b);
}

template <class A, class B>
constexpr B swap_ranges(A first, A last, B other) {
    for (; first != last; ++first, (void)++other) swap(*first, *other);
    return other;
}

template <class Input, class Output>
constexpr Output copy(Input first, Input last, Output out) {
    if constexpr (detail::checked) detail::check_range(first, last);
    if constexpr (detail::copies_as_bytes<Input, Output>) {
        if (!__builtin_is_constant_evaluated()) {
            detail::move_elements_as_bytes(first, out, last - first);
            return out + (last - first);
        }
    }
    for (; first != last; ++first, (void)++out) *out = *first;
    return out;
}

template <class Input, class Output>
constexpr Output move(Input first, Input last, Output out) {
    if constexpr (detail::copies_as_bytes<Input, Output>) {
        return std::copy(first, last, out);
    } else {
        for (; first != last; ++first, (void)++out) *out = detail::move_at(first);
        return out;
    }
}

template <class Input, class Output>
constexpr Output copy_backward(Input first, Input last, Output out) {
    if constexpr (detail::checked) detail::check_range(first, last);
    if constexpr (detail::copies_as_bytes<Input, Output>) {
        if (!__builtin_is_constant_evaluated()) {
            out -= last - first;
            detail::move_elements_as_bytes(first, out, last - first);
            return out;
        }
    }
    while (first != last) *--out = *--last;
    return out;
}

template <class Input, class Output>
constexpr Output move_backward(Input first, Input last, Output out) {
    if constexpr (detail::copies_as_bytes<Input, Output>) {
        return std::copy_backward(first, last, out);
    } else {
        while (first != last) *--out = detail::move_at(--last);
        return out;
    }
}

template <class Iterator, class T>
constexpr void fill(Iterator first, Iterator last, const T& value) {
    if constexpr (detail::checked) detail::check_range(first, last);
    // A local copy of a scalar stays in a register, as no store can change it.
    const conditional_t<__is_scalar(T), T, const T&> source = value;
    auto next = detail::bare_iterator(first), end = detail::bare_iterator(last);
    for (; next != end; ++next) *next = source;
}

template <class Output, class Size, class T>
constexpr Output fill_n(Output out, Size count, const T& value) {
    for (ptrdiff_t left = count; left > 0; --left, (void)++out) *out = value;
    return out;
}

template <class A, class B, class Equal>
constexpr pair<A, B> mismatch(A a, A a_end, B b, Equal same) {
    while (a != a_end && same(*a, *b)) ++a, (void)++b;
    return {a, b};
}
template <class A, class B, class Equal>
constexpr pair<A, B> mismatch(A a, A a_end, B b, B b_end, Equal same) {
    while (a != a_end && b != b_end && same(*a, *b)) ++a, (void)++b;
    return {a, b};
}
template <class A, class B>
constexpr pair<A, B> mismatch(A a, A a_end, B b) {
    return std::mismatch(a, a_end, b, detail::by_equality());
}
template <class A, class B>
constexpr pair<A, B> mismatch(A a, A a_end, B b, B b_end) {
    return std::mismatch(a, a_end, b, b_end, detail::by_equality());
}

template <class A, class B>
constexpr bool equal(A a, A a_end, B b) {
    for (; a != a_end; ++a, (void)++b) {
        if (!(*a == *b)) return false;
    }
    return true;
}
template <class A, class B, class Equal>
constexpr bool equal(A a, A a_end, B b, Equal same) {
    for (; a != a_end; ++a, (void)++b) {
        if (!same(*a, *b)) return false;
    }
    return true;
}
template <class A, class B, class Equal>
constexpr bool equal(A a, A a_end, B b, B b_end, Equal same) {
    if constexpr (detail::is_random_access<A> && detail::is_random_access<B>) {
        if (a_end - a != b_end - b) return false;
    }
    while (a != a_end && b != b_end && same(*a, *b)) ++a, (void)++b;
    return a == a_end && b == b_end;
}
template <class A, class B>
constexpr bool equal(A a, A a_end, B b, B b_end) {
    return std::equal(a, a_end, b, b_end, detail::by_equality());
}

template <class A, class B, class Compare = detail::by_less>
constexpr bool lexicographical_compare(A a, A a_end, B b, B b_end, Compare less = Compare()) {
    for (; b != b_end; ++a, (void)++b) {
        if (a == a_end || less(*a, *b)) return true;
        if (less(*b, *a)) return false;
    }
    return false;
}

template <class Iterator, class T, class Compare = detail::by_less>
constexpr Iterator lower_bound(Iterator first, Iterator last, const T& value, Compare less = Compare()) {
    if constexpr (detail::checked) {
        detail::check_range(first, last);
        detail::check_partitioned<false>(first, last, value, less);
    }
    for (auto length = std::distance(first, last); length > 0;) {
        auto half = length >> 1;
        Iterator middle = first;
        std::advance(middle, half);
        if (less(*middle, value)) {
            first = ++middle;
            length -= half + 1;
        } else {
            length = half;
        }
    }
    return first;
}

#if __cplusplus >= 202002L
template <class A, class B, class Compare = compare_three_way>
constexpr auto lexicographical_compare_three_way(A a, A a_end, B b, B b_end, Compare compare = Compare())
    -> decltype(compare(*a, *b)) {
    for (; a != a_end && b != b_end; ++a, (void)++b) {
        if (auto order = compare(*a, *b); order != 0) return order;
    }
    return (a != a_end) <=> (b != b_end);
}
#endif

}  // namespace std
