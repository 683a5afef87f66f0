// An element that has been taken out of a set or map, still in its node.
#pragma once
#include <bits/nodes.h>

namespace std {
namespace detail {

template <class Table, class Links, class Key, class Value, class Allocator, bool Unique> class associative;

// What a handle shows of its node depends on whether that came from a set or a map.
template <class Node, bool IsMap, class Value = typename Node::value_type>
class node_contents {
protected:
    Node* node = nullptr;

public:
    using value_type = Value;
    Value& value() const noexcept { return node->value; }
};

template <class Node, class Key, class T>
class node_contents<Node, true, pair<const Key, T>> {
protected:
    Node* node = nullptr;

public:
    using key_type = Key;
    using mapped_type = T;
    Key& key() const noexcept { return const_cast<Key&>(node->value.first); }
    T& mapped() const noexcept { return node->value.second; }
};

template <class Node, bool IsMap, class Allocator>
class node_handle : public node_contents<Node, IsMap> {
    template <class, class, class, class, class, bool> friend class associative;
    using heap_type = typename node_heap<Allocator, Node>::type;

    // It exists only while there is a node.
    union {
        heap_type heap;
    };

    node_handle(Node* taken, const heap_type& source) noexcept : heap(source) { this->node = taken; }

    Node* release() noexcept {
        Node* released = this->node;
        this->node = nullptr;
        heap.~heap_type();
        return released;
    }
    void take(node_handle& other) noexcept {
        if (!other.node) return;
        ::new ((void*)&heap) heap_type(std::move(other.heap));
        this->node = other.release();
    }

public:
    using allocator_type = Allocator;

    constexpr node_handle() noexcept {}
    node_handle(node_handle&& other) noexcept { take(other); }
    node_handle& operator=(node_handle&& other) noexcept {
        node_handle old(std::move(*this));
        take(other);
        return *this;
    }
    ~node_handle() {
        if (!this->node) return;
        detail::delete_node(heap, this->node);
        heap.~heap_type();
    }

    bool empty() const noexcept { return this->node == nullptr; }
    explicit operator bool() const noexcept { return this->node != nullptr; }
    Allocator get_allocator() const { return Allocator(heap); }
    void swap(node_handle& other) noexcept { std::swap(*this, other); }
};

template <class Iterator, class Handle>
struct node_insertion {
    Iterator position;
    bool inserted;
    Handle node;
};

}  // namespace detail
}  // namespace std
