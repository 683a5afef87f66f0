// Inserting into and erasing from the eight associative containers, over a tree or a hash table.
//
// Table derives from this class, and provides:
//   locate(key)                A place for a new node. Its `match` is the node that already has the key, if keys are
//   unique. locate_near(hint, key)     The same, given a guess. locate_after(last, key)    The same, given the element
//   that `merge` added last. attach(place, node)        Links a node in. This cannot fail. detach(link) Unlinks one.
//   expect(first, last)        Makes room for a range.
//   expect_merge(count)        Makes room for the elements of another container.
#pragma once
#include <bits/node_handle.h>

namespace std {
namespace detail {

// A set's elements are its keys, so even its `iterator` is constant.
template <class Links, class Key, class Value>
using element_iterator = linked_iterator<Links, conditional_t<__is_same(Key, Value), const Value, Value>>;

template <class T, class Key> inline constexpr bool is_pair_with_key = false;
template <class First, class Second, class Key>
inline constexpr bool is_pair_with_key<pair<First, Second>, Key> = __is_same(__remove_cvref(First), Key);

template <class Table, class Links, class Key, class Value, class Allocator, bool Unique>
class associative {
    static_assert(__is_same(Value, typename Allocator::value_type),
                  "the allocator must be for the type of the elements");

    static constexpr bool is_map = !__is_same(Key, Value);
    // As with g++, only a `map` looks for a key among the arguments, and then builds no duplicate.
    static constexpr bool peeks_at_key = is_map && Unique && __is_base_of(ring_link, Links);

    template <class Pair> using if_pair = enable_if_t<is_map && __is_constructible(Value, Pair&&), int>;

protected:
    using stored_node = element_node<Links, Value>;

public:
    using key_type = Key;
    using allocator_type = Allocator;
    using pointer = typename allocator_traits<Allocator>::pointer;
    using const_pointer = typename allocator_traits<Allocator>::const_pointer;
    using iterator = element_iterator<Links, Key, Value>;
    using const_iterator = linked_iterator<Links, const Value>;
    using node_type = node_handle<stored_node, is_map, Allocator>;
    using insert_return_type = node_insertion<iterator, node_type>;

private:
    using insert_result = conditional_t<Unique, pair<iterator, bool>, iterator>;

    // Whether the table searches for a K as it is.
    template <class K>
    static constexpr bool stands_for_key = requires(Table& searched, K& key) {
        requires !__is_same(__remove_cvref(K), Key) && !__is_convertible(K, const_iterator);
        searched.template find<__remove_cvref(K)>(key);
    };

public:
    Allocator get_allocator() const noexcept { return Allocator(heap); }
    size_t max_size() const noexcept { return detail::most_objects<stored_node>(heap); }

    // Inserting

    insert_result insert(const Value& value) { return add(key_of(value), value); }
    insert_result insert(Value&& value) { return add(key_of(value), static_cast<Value&&>(value)); }
    template <class Pair, if_pair<Pair> = 0>
    insert_result insert(Pair&& value) {
        if constexpr (peeks_at_key && is_pair_with_key<__remove_cvref(Pair), Key>) {
            return add(value.first, static_cast<Pair&&>(value));
        } else {
            return emplace(static_cast<Pair&&>(value));
        }
    }

    iterator insert(const_iterator hint, const Value& value) { return add_near(hint, key_of(value), value); }
    iterator insert(const_iterator hint, Value&& value) {
        return add_near(hint, key_of(value), static_cast<Value&&>(value));
    }
    template <class Pair, if_pair<Pair> = 0>
    iterator insert(const_iterator hint, Pair&& value) {
        return emplace_hint(hint, static_cast<Pair&&>(value));
    }

    template <class Input, class = if_iterator<Input>>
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
    template <detail::range_of<Value> Range>
    void insert_range(Range&& range) {
        for (auto&& element : range) this->emplace(static_cast<decltype(element)>(element));
    }
    void insert(initializer_list<Value> values) { insert(values.begin(), values.end()); }

    // The key is known only once the element exists, so a duplicate is built and thrown away.
    template <class... Args>
    insert_result emplace(Args&&... args) {
        stored_node* node = detail::create_node<stored_node>(heap, static_cast<Args&&>(args)...);
        try {
            return settle(table().locate(key_of(node->value)), node);
        } catch (...) {
            detail::delete_node(heap, node);
            throw;
        }
    }
    template <class K, class T, enable_if_t<peeks_at_key && __is_same(__remove_cvref(K), Key), int> = 0>
    insert_result emplace(K&& key, T&& mapped) {
        return add(key, static_cast<K&&>(key), static_cast<T&&>(mapped));
    }
    template <class... Args>
    iterator emplace_hint(const_iterator hint, Args&&... args) {
        node_type handle(detail::create_node<stored_node>(heap, static_cast<Args&&>(args)...), heap);
        return adopt(table().locate_near(hint, key_of(handle.node->value)), handle);
    }

    // Erasing

    iterator erase(const_iterator position) noexcept {
        if constexpr (checked) {
            detail::check(position.link, "erasing end() from an unordered container");
            detail::check_same_ring(position.link, table().end().link);
        }
        iterator following(position.link->next);
        table().detach(position.link);
        detail::delete_node(heap, static_cast<stored_node*>(position.link));
        return following;
    }
    // Without this, a key that can be made from anything would compete for a map's iterator.
    template <class Mutable, enable_if_t<is_map && __is_same(Mutable, iterator), int> = 0>
    iterator erase(Mutable position) noexcept {
        return erase(const_iterator(position));
    }
    iterator erase(const_iterator first, const_iterator last) noexcept {
        while (first != last) first = erase(first);
        return iterator(last.link);
    }
    template <class K> requires stands_for_key<K>
    size_t erase(K&& key) {
        size_t old_size = table().size();
        auto range = table().equal_range(key);
        erase(range.first, range.second);
        return old_size - table().size();
    }
    size_t erase(const Key& key) {
        if constexpr (Unique) {
            const_iterator position = table().find(key);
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

    // Moving nodes between containers

    node_type extract(const_iterator position) noexcept {
        table().detach(position.link);
        return node_type(static_cast<stored_node*>(position.link), heap);
    }
    node_type extract(const Key& key) {
        const_iterator position = table().find(key);
        return position == table().end() ? node_type() : extract(position);
    }

    template <class K> requires stands_for_key<K>
    node_type extract(K&& key) {
        const_iterator position = table().find(key);
        return position == table().end() ? node_type() : extract(position);
    }

    // These are templates, so that inserting a braced list need not consider them.
    template <bool IsMap>
    conditional_t<Unique, insert_return_type, iterator> insert(node_handle<stored_node, IsMap, Allocator>&& handle) {
        bool had_node = !handle.empty();
        iterator position = had_node ? adopt(table().locate(key_of(handle.node->value)), handle) : table().end();
        if constexpr (Unique) return {position, had_node && handle.empty(), std::move(handle)};
        else return position;
    }
    template <bool IsMap>
    iterator insert(const_iterator hint, node_handle<stored_node, IsMap, Allocator>&& handle) {
        return handle.empty() ? table().end() : adopt(table().locate_near(hint, key_of(handle.node->value)), handle);
    }

    template <class Source>
    void merge(Source&& source) {
        if ((void*)&source == (void*)&table()) return;
        // The steps are g++'s, since they decide the order of an unordered container.
        size_t unseen = source.size();
        if constexpr (!Unique) table().expect_merge(unseen);
        const_iterator latest = table().end();
        for (auto position = source.begin(); position != source.end(); --unseen) {
            auto current = position++;
            if constexpr (Unique) {
                if (table().contains(key_of(*current))) continue;
                if (latest == table().end()) table().expect_merge(unseen);
            }
            auto place = table().locate_after(latest, key_of(*current));
            node_type handle = source.extract(current);
            latest = adopt(place, handle);
        }
    }

protected:
    using heap_type = typename node_heap<Allocator, stored_node>::type;
    [[no_unique_address]] heap_type heap;

    associative() : heap() {}
    template <class Source> associative(allocator_arg_t, Source&& source) noexcept
        : heap(static_cast<Source&&>(source)) {}

    static const Key& key_of(const Value& value) noexcept {
        if constexpr (is_map) return value.first;
        else return value;
    }

    template <class Place, class... Args>
    stored_node* build(const Place& place, Args&&... args) {
        stored_node* node = detail::create_node<stored_node>(heap, static_cast<Args&&>(args)...);
        table().attach(place, node);
        return node;
    }

    // Builds an element from the arguments, unless the key is unique and taken.
    template <class... Args>
    insert_result add(const Key& key, Args&&... args) {
        auto place = table().locate(key);
        if constexpr (Unique) {
            if (place.match) return {iterator(place.match), false};
            return {iterator(build(place, static_cast<Args&&>(args)...)), true};
        } else {
            return iterator(build(place, static_cast<Args&&>(args)...));
        }
    }
    template <class... Args>
    iterator add_near(const_iterator hint, const Key& key, Args&&... args) {
        auto place = table().locate_near(hint, key);
        return iterator(place.match ? place.match : build(place, static_cast<Args&&>(args)...));
    }

    // Fills an empty table from one whose allocator may differ.
    void take_elements(Table& other) {
        if constexpr (!is_always_equal<Allocator>) {
            if (heap != other.heap) {
                for (auto& value : other) {
                    // A key is const only to the table's users.
                    Key&& key = std::move(const_cast<Key&>(key_of(value)));
                    if constexpr (is_map) emplace_hint(table().end(), std::move(key), std::move(value.second));
                    else emplace_hint(table().end(), std::move(key));
                }
                return other.clear();
            }
        }
        table().swap_storage(other);
    }

    // The assignments, but for the comparison or hash. The old elements die last, since `other` may be part of one.
    void copy_elements(const Table& other) {
        Table copy(other, Allocator(follows_copies<Allocator> ? other.heap : heap));
        copy.swap_storage(table());
        if constexpr (follows_copies<Allocator>) detail::swap_heaps(heap, copy.heap);
    }
    void move_elements(Table& other) {
        Table old(table(), in_place);
        old.swap_storage(table());
        if constexpr (follows_moves<Allocator>) heap = std::move(other.heap);
        if constexpr (moves_storage<Allocator>) table().swap_storage(other);
        else take_elements(other);
    }

private:
    Table& table() noexcept { return *static_cast<Table*>(this); }

    template <class Place>
    insert_result settle(const Place& place, stored_node* node) noexcept {
        if (place.match) detail::delete_node(heap, node);
        else table().attach(place, node);
        if constexpr (Unique) return {iterator(place.match ? place.match : node), !place.match};
        else return iterator(node);
    }

    // Takes the handle's node, unless the key is unique and taken.
    template <class Place>
    iterator adopt(const Place& place, node_type& handle) noexcept {
        if (place.match) return iterator(place.match);
        stored_node* node = handle.release();
        table().attach(place, node);
        return iterator(node);
    }
};

}  // namespace detail
}  // namespace std
