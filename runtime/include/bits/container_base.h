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
    using pointer = T*;
    using const_pointer = const T*;
    using reverse_iterator = std::reverse_iterator<Iterator>;
    using const_reverse_iterator = std::reverse_iterator<ConstIterator>;

    ConstIterator cbegin() const noexcept { return static_cast<const Container*>(this)->begin(); }
    ConstIterator cend() const noexcept { return static_cast<const Container*>(this)->end(); }
    reverse_iterator rbegin() noexcept { return reverse_iterator(static_cast<Container*>(this)->end()); }
    reverse_iterator rend() noexcept { return reverse_iterator(static_cast<Container*>(this)->begin()); }
    const_reverse_iterator rbegin() const noexcept { return const_reverse_iterator(cend()); }
    const_reverse_iterator rend() const noexcept { return const_reverse_iterator(cbegin()); }
    const_reverse_iterator crbegin() const noexcept { return const_reverse_iterator(cend()); }
    const_reverse_iterator crend() const noexcept { return const_reverse_iterator(cbegin()); }

    size_t max_size() const noexcept { return size_t(-1) / 2 / sizeof(T); }
};

// Templates rather than friends, because programs overload these for containers of their own.
template <class C, class T, class I, class K>
bool operator==(const container_base<C, T, I, K>& a, const container_base<C, T, I, K>& b) {
    return static_cast<const C&>(a).size() == static_cast<const C&>(b).size() &&
           std::equal(a.cbegin(), a.cend(), b.cbegin());
}
template <class C, class T, class I, class K>
bool operator<(const container_base<C, T, I, K>& a, const container_base<C, T, I, K>& b) {
    return std::lexicographical_compare(a.cbegin(), a.cend(), b.cbegin(), b.cend());
}
template <class C, class T, class I, class K>
bool operator!=(const container_base<C, T, I, K>& a, const container_base<C, T, I, K>& b) {
    return !(a == b);
}
template <class C, class T, class I, class K>
bool operator>(const container_base<C, T, I, K>& a, const container_base<C, T, I, K>& b) {
    return b < a;
}
template <class C, class T, class I, class K>
bool operator<=(const container_base<C, T, I, K>& a, const container_base<C, T, I, K>& b) {
    return !(b < a);
}
template <class C, class T, class I, class K>
bool operator>=(const container_base<C, T, I, K>& a, const container_base<C, T, I, K>& b) {
    return !(a < b);
}

template <class Container, class = void> inline constexpr bool is_node_based = false;
template <class Container>
inline constexpr bool is_node_based<Container, void_t<typename Container::stored_node>> = true;

}  // namespace detail

#if __cplusplus >= 202002L
// Nodes are unlinked one by one. Other containers close the gaps in one pass.
template <class Container, class Predicate, class = typename Container::allocator_type>
size_t erase_if(Container& elements, Predicate unwanted) {
    size_t old_size = elements.size();
    auto kept = elements.begin();
    if constexpr (detail::is_node_based<Container>) {
        while (kept != elements.end()) kept = unwanted(*kept) ? elements.erase(kept) : ++kept;
    } else {
        for (auto next = kept; next != elements.end(); ++next) {
            if (unwanted(*next)) continue;
            if (kept != next) *kept = std::move(*next);
            ++kept;
        }
        elements.erase(kept, elements.end());
    }
    return old_size - elements.size();
}

template <class Container, class T, class = typename Container::allocator_type>
size_t erase(Container& elements, const T& value) {
    return std::erase_if(elements, [&](const auto& element) { return element == value; });
}
#endif

}  // namespace std
