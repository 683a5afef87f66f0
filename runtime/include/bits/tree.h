// The red-black tree of map, multimap, set and multiset. Its nodes also form a ring in sorted
// order, so an iterator steps in one load, and a place for a node is simply the node after it.
// Balancing needs no keys and lives in the runtime, which has the same two structs.
#pragma once
#include <bits/associative.h>
#include <bits/transparent_lookup.h>

namespace std {
namespace detail {

struct tree_links : ring_link {
    tree_links* parent;
    bool red;
    tree_links* children[2];  // Left, then right.
};

struct tree_anchor {
    ring_link ring = {&ring, &ring};
    tree_links* root = nullptr;
    size_t size = 0;
};

void tree_insert(tree_anchor* tree, ring_link* following, tree_links* node) noexcept asm("__minicpp_tree_insert");
void tree_remove(tree_anchor* tree, ring_link* node) noexcept asm("__minicpp_tree_remove");
void tree_swap(tree_anchor* a, tree_anchor* b) noexcept asm("__minicpp_tree_swap");

struct tree_place {
    ring_link* match;
    ring_link* following;
};

template <class Compare, class Key, class = void> inline constexpr bool compares_as_const = false;
template <class Compare, class Key>
inline constexpr bool compares_as_const<
    Compare, Key,
    void_t<decltype(std::declval<const Compare&>()(std::declval<const Key&>(), std::declval<const Key&>()))>> = true;
// The usual comparison needs no asking.
template <class Key> inline constexpr bool compares_as_const<less<Key>, Key> = true;

// A map's `value_compare`. It is nested so that a class derived from it can see `comp`.
template <class Value, class Compare>
struct map_order {
    class type : public binary_function<Value, Value, bool> {
    protected:
        Compare comp;

    public:
        explicit type(Compare order) : comp(order) {}
        bool operator()(const Value& a, const Value& b) const { return comp(a.first, b.first); }
    };
};

template <class Key, class Value, class Compare, class Allocator, bool Unique>
class tree
    : public container_base<tree<Key, Value, Compare, Allocator, Unique>, Value,
                            element_iterator<tree_links, Key, Value>, linked_iterator<tree_links, const Value>>,
      public associative<tree<Key, Value, Compare, Allocator, Unique>, tree_links, Key, Value, Allocator, Unique> {
    using operations = associative<tree, tree_links, Key, Value, Allocator, Unique>;
    friend operations;

    tree_anchor anchor;
    [[no_unique_address]] Compare precedes;

    // An empty tree like another.
    tree(const tree& model, in_place_t) : operations(allocator_arg, model.heap), precedes(model.precedes) {}

protected:
    using stored_node = element_node<tree_links, Value>;

public:
    using key_compare = Compare;
    using value_compare = conditional_t<__is_same(Key, Value), Compare, typename map_order<Value, Compare>::type>;
    using iterator = element_iterator<tree_links, Key, Value>;
    using const_iterator = linked_iterator<tree_links, const Value>;

    // The constructors delegate, so that the destructor runs if an element throws.
    tree() noexcept(__is_nothrow_constructible(Compare) && __is_nothrow_constructible(Allocator)) : precedes() {}
    explicit tree(const Compare& order, const Allocator& source = Allocator())
        : operations(allocator_arg, source), precedes(order) {}
    explicit tree(const Allocator& source) : operations(allocator_arg, source), precedes() {}
    template <class Input, class = if_iterator<Input>>
    tree(Input first, Input last, const Compare& order = Compare(), const Allocator& source = Allocator())
        : tree(order, source) {
        this->insert(first, last);
    }
    template <class Input, class = if_iterator<Input>>
    tree(Input first, Input last, const Allocator& source) : tree(first, last, Compare(), source) {}
    tree(initializer_list<Value> values, const Compare& order = Compare(), const Allocator& source = Allocator())
        : tree(values.begin(), values.end(), order, source) {}
    template <detail::range_of<Value> Range, class... Settings>
    tree(from_range_tag, Range&& range, const Settings&... settings) : tree(settings...) {
        this->insert_range(range);
    }
    tree(initializer_list<Value> values, const Allocator& source) : tree(values, Compare(), source) {}
    tree(const tree& other) : tree(other, detail::heap_for_copy(other.get_allocator())) {}
    tree(const tree& other, const Allocator& source) : tree(other.precedes, source) {
        copy_subtree(other.anchor.root, nullptr, &anchor.root, &anchor.ring);
    }
    tree(tree&& other) noexcept(__is_nothrow_constructible(Compare, const Compare&))
        : operations(allocator_arg, std::move(other.heap)), precedes(other.precedes) {
        swap_storage(other);
    }
    tree(tree&& other, const Allocator& source) : tree(other.precedes, source) { this->take_elements(other); }
    ~tree() { clear(); }

    tree& operator=(const tree& other) {
        if (this == __builtin_addressof(other)) return *this;
        if constexpr (!__is_empty(Compare)) precedes = other.precedes;
        this->copy_elements(other);
        return *this;
    }
    tree& operator=(tree&& other) noexcept(moves_storage<Allocator> && __is_nothrow_assignable(Compare&, Compare&&)) {
        if constexpr (!__is_empty(Compare)) precedes = std::move(other.precedes);
        this->move_elements(other);
        return *this;
    }

    iterator begin() noexcept { return iterator(anchor.ring.next); }
    iterator end() noexcept { return iterator(&anchor.ring); }
    const_iterator begin() const noexcept { return const_iterator(anchor.ring.next); }
    const_iterator end() const noexcept { return const_iterator(&anchor.ring); }

    bool empty() const noexcept { return anchor.size == 0; }
    size_t size() const noexcept { return anchor.size; }
    Compare key_comp() const { return precedes; }
    value_compare value_comp() const { return value_compare(precedes); }

    // Elements die from the last to the first, as with g++.
    void clear() noexcept {
        for (ring_link* link = anchor.ring.previous; link != &anchor.ring;) {
            stored_node* node = static_cast<stored_node*>(link);
            link = link->previous;
            detail::delete_node(this->heap, node);
        }
        anchor.ring.next = anchor.ring.previous = &anchor.ring;
        anchor.root = nullptr;
        anchor.size = 0;
    }
    void swap(tree& other) noexcept(is_nothrow_swappable_v<Compare>) {
        using std::swap;
        swap_storage(other);
        if constexpr (!__is_empty(Compare)) swap(precedes, other.precedes);
        if constexpr (follows_swaps<Allocator>) detail::swap_heaps(this->heap, other.heap);
    }

    iterator find(const Key& key) { return iterator(search(key)); }
    const_iterator find(const Key& key) const { return const_iterator(self()->search(key)); }
    bool contains(const Key& key) const { return self()->search(key) != &anchor.ring; }
    size_t count(const Key& key) const {
        if constexpr (Unique) return self()->search(key) != &anchor.ring;
        else return std::distance(lower_bound(key), upper_bound(key));
    }
    iterator lower_bound(const Key& key) { return iterator(bound<false>(key)); }
    const_iterator lower_bound(const Key& key) const { return const_iterator(self()->template bound<false>(key)); }
    iterator upper_bound(const Key& key) { return iterator(bound<true>(key)); }
    const_iterator upper_bound(const Key& key) const { return const_iterator(self()->template bound<true>(key)); }
    pair<iterator, iterator> equal_range(const Key& key) { return {lower_bound(key), upper_bound(key)}; }
    pair<const_iterator, const_iterator> equal_range(const Key& key) const {
        return {lower_bound(key), upper_bound(key)};
    }

protected:
    static constexpr const char* missing_key_message = "map::at";

    // Searches are not const, because programs before C++17 leave `const` off a comparison's call operator.
    tree* self() const noexcept { return const_cast<tree*>(this); }

    static const Key& key_at(ring_link* link) noexcept {
        if constexpr (__is_same(Key, Value)) return static_cast<stored_node*>(link)->value;
        else return static_cast<stored_node*>(link)->value.first;
    }

    // The first node after all smaller keys and, if `SkipsEqual`, after the equal ones too.
    template <bool SkipsEqual, class K>
    ring_link* bound(const K& key) {
        static_assert(__builtin_standard_year() < 2017 || compares_as_const<Compare, Key>,
                      "the comparison must be callable as const, on two keys");
        ring_link* last = &anchor.ring;
        bool is_before = false;
        for (tree_links* node = anchor.root; node;) {
            last = node;
            if constexpr (SkipsEqual) is_before = !precedes(key, key_at(node));
            else is_before = bool(precedes(key_at(node), key));
            // Waiting for a quick comparison costs less than a mispredicted branch. For a slow one it costs more.
            if constexpr (__is_scalar(Key)) {
                tree_links *left = node->children[0], *right = node->children[1];
                node = is_before ? right : left;
            } else {
                node = is_before ? node->children[1] : node->children[0];
            }
        }
        ring_link* next = last->next;
        return is_before ? next : last;
    }

    template <class K>
    ring_link* search(const K& key) {
        ring_link* found = bound<false>(key);
        return found != &anchor.ring && !precedes(key, key_at(found)) ? found : &anchor.ring;
    }

    tree_place locate(const Key& key) {
        if constexpr (Unique) {
            ring_link* following = bound<false>(key);
            bool taken = following != &anchor.ring && !precedes(key, key_at(following));
            return {taken ? following : nullptr, following};
        } else {
            return {nullptr, bound<true>(key)};
        }
    }

    // Takes constant time if the key belongs right before the hint.
    tree_place locate_near(const_iterator hint, const Key& key) {
        ring_link* following = hint.link;
        ring_link* before = following->previous;
        if (before != &anchor.ring && !in_order(key_at(before), key)) return locate(key);
        if (following == &anchor.ring || in_order(key, key_at(following))) return {nullptr, following};
        if constexpr (Unique) return locate(key);
        else return {nullptr, bound<false>(key)};
    }

    // Takes constant time if the key belongs last, as each key of a sorted range does.
    tree_place locate_from_end(const Key& key) {
        if (anchor.size > 0 && !in_order(key_at(anchor.ring.previous), key)) return locate(key);
        return {nullptr, &anchor.ring};
    }

    tree_place locate_after(const_iterator, const Key& key) { return locate(key); }

    template <class Input> void expect(Input, Input) noexcept {}
    void expect_merge(size_t) noexcept {}
    void swap_storage(tree& other) noexcept { detail::tree_swap(&anchor, &other.anchor); }

    void attach(const tree_place& place, stored_node* node) noexcept {
        detail::tree_insert(&anchor, place.following, node);
    }
    void detach(ring_link* link) noexcept {
        if constexpr (checked) check(link != &anchor.ring, "erasing end() from a map or set");
        detail::tree_remove(&anchor, link);
    }

private:
    // Whether an element with key `a` may stand before one with key `b`.
    bool in_order(const Key& a, const Key& b) {
        if constexpr (Unique) return precedes(a, b);
        else return !precedes(b, a);
    }

    // Copies a subtree with its shape and colours, so nothing is compared or balanced. The order is g++'s: a node,
    // its right side, its left side. Each node joins the ring at once, where the destructor would find it.
    void copy_subtree(const tree_links* source, tree_links* parent, tree_links** slot, ring_link* following) {
        for (; source; source = source->children[0]) {
            const Value& value = static_cast<const stored_node*>(source)->value;
            tree_links* node = *slot = detail::create_node<stored_node>(this->heap, value);
            *node = {{following, following->previous}, parent, source->red, {nullptr, nullptr}};
            following->previous = following->previous->next = node;
            ++anchor.size;
            copy_subtree(source->children[1], node, &node->children[1], following);
            following = parent = node;
            slot = &node->children[0];
        }
    }
};

template <class Key, class Value, class Compare, class Allocator, bool Unique>
using tree_for = conditional_t<is_transparent<Compare>, transparent_tree<tree<Key, Value, Compare, Allocator, Unique>>,
                               tree<Key, Value, Compare, Allocator, Unique>>;

}  // namespace detail
}  // namespace std
