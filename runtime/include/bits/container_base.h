// What all containers that keep their elements in order have in common: member types, reverse
// iteration and comparisons.
#pragma once
#include <bits/basics.h>
#include <bits/checks.h>
#include <bits/throw.h>

namespace std {
namespace detail {

template <class Container, class T, class Iterator, class ConstIterator>
struct container_base {
    using value_type = T;
    using size_type = size_t;
    using difference_type = ptrdiff_t;
    using reference = T&;
    using const_reference = const T&;
    using reverse_iterator = std::reverse_iterator<Iterator>;
    using const_reverse_iterator = std::reverse_iterator<ConstIterator>;

    constexpr ConstIterator cbegin() const noexcept { return static_cast<const Container*>(this)->begin(); }
    constexpr ConstIterator cend() const noexcept { return static_cast<const Container*>(this)->end(); }
    constexpr reverse_iterator rbegin() noexcept { return reverse_iterator(static_cast<Container*>(this)->end()); }
    constexpr reverse_iterator rend() noexcept { return reverse_iterator(static_cast<Container*>(this)->begin()); }
    constexpr const_reverse_iterator rbegin() const noexcept { return const_reverse_iterator(cend()); }
    constexpr const_reverse_iterator rend() const noexcept { return const_reverse_iterator(cbegin()); }
    constexpr const_reverse_iterator crbegin() const noexcept { return const_reverse_iterator(cend()); }
    constexpr const_reverse_iterator crend() const noexcept { return const_reverse_iterator(cbegin()); }
};

// Templates rather than friends, because programs overload these for containers of their own.
template <class C, class T, class I, class K>
constexpr bool operator==(const container_base<C, T, I, K>& a, const container_base<C, T, I, K>& b) {
    return static_cast<const C&>(a).size() == static_cast<const C&>(b).size() &&
           std::equal(a.cbegin(), a.cend(), b.cbegin());
}
template <class C, class T, class I, class K>
constexpr bool operator!=(const container_base<C, T, I, K>& a, const container_base<C, T, I, K>& b) {
    return !(a == b);
}

#if __cplusplus >= 202002L
template <class C, class T, class I, class K>
constexpr order_of<T> operator<=>(const container_base<C, T, I, K>& a, const container_base<C, T, I, K>& b) {
    return std::lexicographical_compare_three_way(a.cbegin(), a.cend(), b.cbegin(), b.cend(), detail::by_three_way());
}
#else
template <class C, class T, class I, class K>
constexpr bool operator<(const container_base<C, T, I, K>& a, const container_base<C, T, I, K>& b) {
    return std::lexicographical_compare(a.cbegin(), a.cend(), b.cbegin(), b.cend());
}
template <class C, class T, class I, class K>
constexpr bool operator>(const container_base<C, T, I, K>& a, const container_base<C, T, I, K>& b) {
    return b < a;
}
template <class C, class T, class I, class K>
constexpr bool operator<=(const container_base<C, T, I, K>& a, const container_base<C, T, I, K>& b) {
    return !(b < a);
}
template <class C, class T, class I, class K>
constexpr bool operator>=(const container_base<C, T, I, K>& a, const container_base<C, T, I, K>& b) {
    return !(a < b);
}
#endif

// The bodies of `erase_if`. Nodes are unlinked one by one.
template <class Container, class Predicate>
size_t erase_nodes_if(Container& elements, Predicate& unwanted) {
    size_t old_size = elements.size();
    for (auto position = elements.begin(); position != elements.end();) {
        position = unwanted(*position) ? elements.erase(position) : std::next(position);
    }
    return old_size - elements.size();
}

// Other containers close the gaps in one pass.
template <class Container, class Predicate>
constexpr size_t erase_and_close_if(Container& elements, Predicate unwanted) {
    auto kept = elements.begin();
    for (auto next = kept; next != elements.end(); ++next) {
        if (unwanted(*next)) continue;
        if (kept != next) *kept = std::move(*next);
        ++kept;
    }
    size_t count = elements.end() - kept;
    elements.erase(kept, elements.end());
    return count;
}

}  // namespace detail
}  // namespace std
