// Inserting into and erasing from the eight associative containers, over a tree or a hash table.
//
// A table provides `locate(key)`, which returns a place for a new node. The place's `match` is
// the node that already has the key, if keys are unique. `attach(place, node)` and `detach(link)`
// then cannot fail.
#pragma once
#include <bits/nodes.h>

namespace std {
namespace detail {

// Owns a node that has been taken out of its container.
template <class Node, class Allocator>
struct node_handle {
    Node* node = nullptr;
    [[no_unique_address]] Allocator heap;

    node_handle() noexcept {}
    explicit node_handle(Node* taken, const Allocator& source) noexcept : node(taken), heap(source) {}
    node_handle(node_handle&& other) noexcept : node(other.node), heap(other.heap) { other.node = nullptr; }
    node_handle& operator=(node_handle other) noexcept {
        std::swap(node, other.node);
        std::swap(heap, other.heap);
        return *this;
    }
    ~node_handle() {
        if (node) detail::delete_node(heap, node);
    }

    bool empty() const noexcept { return node == nullptr; }
    explicit operator bool() const noexcept { return node != nullptr; }
    auto& value() const noexcept { return node->value; }
    auto& key() const noexcept { return const_cast<__remove_cv(decltype(node->value.first))&>(node->value.first); }
    auto& mapped() const noexcept { return node->value.second; }
};

template <class Iterator, class Handle>
struct node_insertion {
    Iterator position;
    bool inserted;
    Handle node;
};

// A set's elements are its keys, so even its `iterator` is constant.
template <class Key, class Value>
using exposed_element = conditional_t<__is_same(Key, Value), const Value, Value>;

template <class T, class Key> inline constexpr bool is_pair_with_key = false;
template <class First, class Second, class Key>
inline constexpr bool is_pair_with_key<pair<First, Second>, Key> = __is_same(__remove_cvref(First), Key);

template <class Table, class Key, class Node, class Value, class Iterator, class ConstIterator, class Allocator,
          bool Unique>
class associative {
    using insert_result = conditional_t<Unique, pair<Iterator, bool>, Iterator>;

    // As with g++, only a `map` looks for a key among the arguments, and then builds no duplicate.
    static constexpr bool is_map = Unique && !__is_same(Key, Value) && __is_base_of(ring_link, Node);

public:
    using key_type = Key;
    using allocator_type = Allocator;
    using node_type = node_handle<Node, Allocator>;
    using insert_return_type = node_insertion<Iterator, node_type>;

    Allocator get_allocator() const noexcept { return heap; }

    insert_result insert(const Value& value) { return add(key_of(value), value); }
    insert_result insert(Value&& value) { return add(key_of(value), static_cast<Value&&>(value)); }
    template <class Pair, enable_if_t<!__is_same(Key, Value) && __is_constructible(Value, Pair&&), int> = 0>
    insert_result insert(Pair&& value) {
        if constexpr (is_map && is_pair_with_key<__remove_cvref(Pair), Key>)
            return add(value.first, static_cast<Pair&&>(value));
        else return emplace(static_cast<Pair&&>(value));
    }
    Iterator insert(ConstIterator hint, const Value& value) { return emplace_hint(hint, value); }
    Iterator insert(ConstIterator hint, Value&& value) { return emplace_hint(hint, static_cast<Value&&>(value)); }
    template <class Input, class = category_of<Input>>
    void insert(Input first, Input last) {
        table().expect(first, last);
        for (; first != last; ++first) {
            if constexpr (__is_same(__remove_cvref(decltype(*first)), Value)) {
                decltype(auto) value = *first;
                auto place = table().locate_from_end(key_of(value));
                if (!place.match) build(place, static_cast<decltype(*first)&&>(value));
            } else {
                emplace_hint(table().end(), *first);
            }
        }
    }
    void insert(initializer_list<Value> values) { insert(values.begin(), values.end()); }

    // The key is known only once the element exists, so a duplicate is built and thrown away.
    template <class... Args>
    insert_result emplace(Args&&... args) {
        Node* node = detail::create_node<Node>(heap, static_cast<Args&&>(args)...);
        try {
            return settle(table().locate(key_of(node->value)), node);
        } catch (...) {
            detail::delete_node(heap, node);
            throw;
        }
    }
    template <class K, class T, enable_if_t<is_map && __is_same(__remove_cvref(K), Key), int> = 0>
    insert_result emplace(K&& key, T&& mapped) {
        return add(key, static_cast<K&&>(key), static_cast<T&&>(mapped));
    }
    template <class... Args>
    Iterator emplace_hint(ConstIterator hint, Args&&... args) {
        node_type handle(detail::create_node<Node>(heap, static_cast<Args&&>(args)...), heap);
        return adopt(table().locate_near(hint, key_of(handle.node->value)), handle);
    }

    Iterator erase(ConstIterator position) noexcept {
        Iterator following(position.link->next);
        table().detach(position.link);
        detail::delete_node(heap, static_cast<Node*>(position.link));
        return following;
    }
    Iterator erase(ConstIterator first, ConstIterator last) noexcept {
        while (first != last) first = erase(first);
        return Iterator(last.link);
    }
    size_t erase(const Key& key) {
        if constexpr (Unique) {
            ConstIterator position = table().find(key);
            if (position.link == table().end().link) return 0;
            erase(position);
            return 1;
        } else {
            size_t old_size = table().size();
            auto range = table().equal_range(key);
            erase(range.first, range.second);
            return old_size - table().size();
        }
    }

    node_type extract(ConstIterator position) noexcept {
        table().detach(position.link);
        return node_type(static_cast<Node*>(position.link), heap);
    }
    node_type extract(const Key& key) {
        ConstIterator position = table().find(key);
        return position == table().end() ? node_type() : extract(position);
    }
    // A template, so that inserting a braced list need not consider it.
    template <class HandleAllocator>
    conditional_t<Unique, insert_return_type, Iterator> insert(node_handle<Node, HandleAllocator>&& handle) {
        bool had_node = !handle.empty();
        Iterator position = had_node ? adopt(table().locate(key_of(handle.node->value)), handle) : table().end();
        if constexpr (Unique) {
            return {position, had_node && handle.empty(), static_cast<node_type&&>(handle)};
        } else {
            return position;
        }
    }
    template <class HandleAllocator>
    Iterator insert(ConstIterator hint, node_handle<Node, HandleAllocator>&& handle) {
        return handle.empty() ? table().end() : adopt(table().locate_near(hint, key_of(handle.node->value)), handle);
    }
    template <class Source>
    void merge(Source&& source) {
        if ((void*)&source == (void*)&table()) return;
        for (auto position = source.begin(); position != source.end();) {
            auto current = position++;
            auto place = table().locate(key_of(*current));
            if (place.match) continue;
            node_type handle = source.extract(current);
            adopt(place, handle);
        }
    }

protected:
    [[no_unique_address]] Allocator heap;

    associative() {}
    explicit associative(const Allocator& source) noexcept : heap(source) {}

    static const Key& key_of(const Value& value) noexcept {
        if constexpr (__is_same(Key, Value)) return value;
        else return value.first;
    }

    template <class Place, class... Args>
    Node* build(const Place& place, Args&&... args) {
        Node* node = detail::create_node<Node>(heap, static_cast<Args&&>(args)...);
        table().attach(place, node);
        return node;
    }

    // Fills an empty table from one whose allocator may differ.
    void take_elements(Table& other) {
        if (heap == other.heap) return table().swap(other);
        for (const Value& value : other) emplace_hint(table().end(), static_cast<Value&&>(const_cast<Value&>(value)));
    }

    // Builds an element from the arguments, unless the key is unique and taken.
    template <class... Args>
    insert_result add(const Key& key, Args&&... args) {
        auto place = table().locate(key);
        if constexpr (Unique) {
            if (place.match) return {Iterator(place.match), false};
            return {Iterator(build(place, static_cast<Args&&>(args)...)), true};
        } else {
            return Iterator(build(place, static_cast<Args&&>(args)...));
        }
    }

private:
    Table& table() noexcept { return *static_cast<Table*>(this); }

    template <class Place>
    insert_result settle(const Place& place, Node* node) noexcept {
        if (place.match) detail::delete_node(heap, node);
        else table().attach(place, node);
        if constexpr (Unique) return {Iterator(place.match ? place.match : node), !place.match};
        else return Iterator(node);
    }

    // Takes the handle's node, unless the key is unique and taken.
    template <class Place>
    Iterator adopt(const Place& place, node_type& handle) noexcept {
        if (place.match) return Iterator(place.match);
        Node* node = handle.node;
        handle.node = nullptr;
        table().attach(place, node);
        return Iterator(node);
    }
};

// What map and unordered_map add to their table: access to a value by its key.
template <class Table, class Key, class T>
class mapping : public Table {
    using position = typename Table::iterator;
    using hint = typename Table::const_iterator;

public:
    using mapped_type = T;
    using Table::Table;

    T& operator[](const Key& key) { return value_for(key); }
    T& operator[](Key&& key) { return value_for(static_cast<Key&&>(key)); }

    T& at(const Key& key) {
        position found = this->find(key);
        if (found == this->end()) detail::throw_out_of_range(Table::missing_key_message);
        return found->second;
    }
    const T& at(const Key& key) const { return const_cast<mapping*>(this)->at(key); }

    template <class... Args>
    pair<position, bool> try_emplace(const Key& key, Args&&... args) {
        return this->add(key, key_then_arguments(), piecewise_construct, key, static_cast<Args&&>(args)...);
    }
    template <class... Args>
    pair<position, bool> try_emplace(Key&& key, Args&&... args) {
        return this->add(key, key_then_arguments(), piecewise_construct, static_cast<Key&&>(key),
                         static_cast<Args&&>(args)...);
    }
    template <class... Args>
    position try_emplace(hint, const Key& key, Args&&... args) {
        return try_emplace(key, static_cast<Args&&>(args)...).first;
    }

    template <class U = T>
    pair<position, bool> insert_or_assign(const Key& key, U&& value) {
        return store(key, static_cast<U&&>(value));
    }
    template <class U = T>
    pair<position, bool> insert_or_assign(Key&& key, U&& value) {
        return store(static_cast<Key&&>(key), static_cast<U&&>(value));
    }
    template <class U = T>
    position insert_or_assign(hint, const Key& key, U&& value) {
        return store(key, static_cast<U&&>(value)).first;
    }

private:
    template <class K>
    T& value_for(K&& key) {
        auto place = this->locate(key);
        if (place.match) return static_cast<typename Table::stored_node*>(place.match)->value.second;
        return this->build(place, key_then_arguments(), piecewise_construct, static_cast<K&&>(key))->value.second;
    }

    template <class K, class U>
    pair<position, bool> store(K&& key, U&& value) {
        pair<position, bool> result = try_emplace(static_cast<K&&>(key), static_cast<U&&>(value));
        if (!result.second) result.first->second = static_cast<U&&>(value);
        return result;
    }
};

// For deduction guides: the parts of the pairs that an iterator yields.
template <class Iterator> using key_type_of = __remove_cv(typename value_of<Iterator>::first_type);
template <class Iterator> using mapped_type_of = typename value_of<Iterator>::second_type;

}  // namespace detail
}  // namespace std
