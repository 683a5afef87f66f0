// What containers of separately allocated nodes share: links, making nodes, and their iterator.
#pragma once
#include <bits/checks.h>
#include <bits/container_base.h>

namespace std {
namespace detail {

// A link of a ring. Lists and trees close theirs with a link that holds no element: `end()`.
struct ring_link {
    using link = ring_link;
    using category = bidirectional_iterator_tag;

    ring_link* next;
    ring_link* previous;
};

// Hands the ring that `from` closes over to `to`, and leaves `from` as an empty ring.
void move_ring(ring_link* to, ring_link* from) noexcept asm("__minicpp_ring_move");
void swap_rings(ring_link* a, ring_link* b) noexcept asm("__minicpp_ring_swap");

// A link of a chain, which ends with a null pointer.
struct chain_link {
    using link = chain_link;
    using category = forward_iterator_tag;

    chain_link* next;
};

template <class Links, class T>
struct element_node : Links {
    using value_type = T;
    T value;
};

// Only the element is constructed. The links are set when the node joins a container.
template <class Node, class Heap, class... Args>
Node* create_node(Heap& heap, Args&&... args) {
    using T = typename Node::value_type;
    Node* node = detail::allocate_with<Node>(heap, 1);
    try {
        T* place = __builtin_addressof(node->value);
        if constexpr (is_custom<Heap>) detail::construct_with(heap, place, static_cast<Args&&>(args)...);
        else ::new ((void*)place) T(static_cast<Args&&>(args)...);
    } catch (...) {
        detail::deallocate_with(heap, node, 1);
        throw;
    }
    return node;
}

template <class Heap, class Node>
void delete_node(Heap& heap, Node* node) noexcept {
    using T = typename Node::value_type;
    if constexpr (is_custom<Heap>) detail::destroy_with(heap, __builtin_addressof(node->value));
    else node->value.~T();
    detail::deallocate_with(heap, node, 1);
}

// For `--checked`. `misuse` says what it means if the link is the end, as in "incrementing end()".
struct tree_links;
void check_node(const tree_links* link, const char* misuse) noexcept asm("__minicpp_check_tree_node");
void check_node(const ring_link* link, const char* misuse) noexcept asm("__minicpp_check_list_node");
[[noreturn]] void end_of_chain_misused(const char* misuse) noexcept asm("__minicpp_check_end_of_chain_misused");
inline void check_node(const chain_link* link, const char* misuse) noexcept {
    if (!link) detail::end_of_chain_misused(misuse);
}
// All chains end alike, so only a ring can tell a foreign link.
void check_same_ring(const ring_link* link, const ring_link* member) noexcept asm("__minicpp_check_same_ring");
inline void check_same_ring(const chain_link*, const chain_link*) noexcept {}

// Link is `ring_link` or `chain_link`. Category makes argument-dependent lookup search `std`.
template <class T, class Link, class Node, class Category>
struct node_iterator {
    using iterator_category = Category;
    using value_type = __remove_cv(T);
    using difference_type = ptrdiff_t;
    using pointer = T*;
    using reference = T&;

    Link* link;

    node_iterator() noexcept : link(nullptr) {}
    explicit node_iterator(const Link* position) noexcept : link(const_cast<Link*>(position)) {}
    template <class U, enable_if_t<__is_same(const U, T), int> = 0>
    node_iterator(node_iterator<U, Link, Node, Category> other) noexcept : link(other.link) {}

    T& operator*() const noexcept {
        if constexpr (checked) detail::check_node(static_cast<Node*>(link), "dereferencing end()");
        return static_cast<Node*>(link)->value;
    }
    T* operator->() const noexcept {
        if constexpr (checked) return __builtin_addressof(**this);
        else return __builtin_addressof(static_cast<Node*>(link)->value);
    }

    node_iterator& operator++() noexcept {
        if constexpr (checked) detail::check_node(static_cast<Node*>(link), "incrementing end()");
        link = link->next;
        return *this;
    }
    node_iterator operator++(int) noexcept {
        node_iterator old = *this;
        if constexpr (checked) detail::check_node(static_cast<Node*>(link), "incrementing end()");
        link = link->next;
        return old;
    }
    node_iterator& operator--() noexcept {
        link = link->previous;
        if constexpr (checked) detail::check_node(static_cast<Node*>(link), "decrementing begin()");
        return *this;
    }
    node_iterator operator--(int) noexcept {
        node_iterator old = *this;
        link = link->previous;
        if constexpr (checked) detail::check_node(static_cast<Node*>(link), "decrementing begin()");
        return old;
    }

    friend bool operator==(node_iterator a, node_iterator b) noexcept {
        if constexpr (checked) detail::check_same_ring(a.link, b.link);
        return a.link == b.link;
    }
    friend bool operator!=(node_iterator a, node_iterator b) noexcept {
        if constexpr (checked) detail::check_same_ring(a.link, b.link);
        return a.link != b.link;
    }
};

// Links is one of the two kinds of link, or a class derived from one.
template <class Links, class T>
using linked_iterator =
    node_iterator<T, typename Links::link, element_node<Links, __remove_cv(T)>, typename Links::category>;

// The two functions below relink by `next` alone, and keep the chain whole throughout, so that
// nothing is lost if `less` throws. Each returns the last node of its sorted result.

// Merges two adjacent sorted runs: from after `head` to `left_last`, and from there to `right_last`.
template <class Node, class Link, class Compare>
Link* merge_runs(Link* head, Link* left_last, Link* right_last, Compare& less) {
    for (; head != left_last; head = head->next) {
        Link* right = left_last->next;
        if (!less(static_cast<Node*>(right)->value, static_cast<Node*>(head->next)->value)) continue;
        left_last->next = right->next;
        right->next = head->next;
        head->next = right;
        if (right == right_last) return left_last;
    }
    return right_last;
}

// Stably sorts the first `count` nodes after `head`.
template <class Node, class Link, class Compare>
Link* sort_chain(Link* head, size_t count, Compare& less) {
    if (count < 2) return count == 0 ? head : head->next;
    Link* left_last = detail::sort_chain<Node>(head, count / 2, less);
    Link* right_last = detail::sort_chain<Node>(left_last, count - count / 2, less);
    return detail::merge_runs<Node>(head, left_last, right_last, less);
}

}  // namespace detail
}  // namespace std
