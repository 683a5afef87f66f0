// What map and unordered_map add to their table: access to a value by its key.
#pragma once
#include <bits/associative.h>
#include <tuple>

namespace std {
namespace detail {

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
        return add_if_new(this->locate(key), key, static_cast<Args&&>(args)...);
    }
    template <class... Args>
    pair<position, bool> try_emplace(Key&& key, Args&&... args) {
        return add_if_new(this->locate(key), static_cast<Key&&>(key), static_cast<Args&&>(args)...);
    }
    template <class... Args>
    position try_emplace(hint near, const Key& key, Args&&... args) {
        return add_if_new(this->locate_near(near, key), key, static_cast<Args&&>(args)...).first;
    }
    template <class... Args>
    position try_emplace(hint near, Key&& key, Args&&... args) {
        return add_if_new(this->locate_near(near, key), static_cast<Key&&>(key), static_cast<Args&&>(args)...).first;
    }

    template <class U = T>
    pair<position, bool> insert_or_assign(const Key& key, U&& value) {
        return store(this->locate(key), key, static_cast<U&&>(value));
    }
    template <class U = T>
    pair<position, bool> insert_or_assign(Key&& key, U&& value) {
        return store(this->locate(key), static_cast<Key&&>(key), static_cast<U&&>(value));
    }
    template <class U = T>
    position insert_or_assign(hint near, const Key& key, U&& value) {
        return store(this->locate_near(near, key), key, static_cast<U&&>(value)).first;
    }
    template <class U = T>
    position insert_or_assign(hint near, Key&& key, U&& value) {
        return store(this->locate_near(near, key), static_cast<Key&&>(key), static_cast<U&&>(value)).first;
    }

private:
    // A program's own allocator gets the tuples that the standard promises it.
    template <class Place, class K, class... Args>
    auto* build_pair(const Place& place, K&& key, Args&&... args) {
        if constexpr (is_custom<typename Table::allocator_type>) {
            return this->build(place, piecewise_construct, std::forward_as_tuple(static_cast<K&&>(key)),
                               std::forward_as_tuple(static_cast<Args&&>(args)...));
        } else {
            return this->build(place, key_then_arguments(), piecewise_construct, static_cast<K&&>(key),
                               static_cast<Args&&>(args)...);
        }
    }

    template <class K>
    T& value_for(K&& key) {
        auto place = this->locate(key);
        if (place.match) return static_cast<typename Table::stored_node*>(place.match)->value.second;
        return build_pair(place, static_cast<K&&>(key))->value.second;
    }

    template <class Place, class... Args>
    pair<position, bool> add_if_new(const Place& place, Args&&... args) {
        if (place.match) return {position(place.match), false};
        return {position(build_pair(place, static_cast<Args&&>(args)...)), true};
    }

    template <class Place, class K, class U>
    pair<position, bool> store(const Place& place, K&& key, U&& value) {
        if (place.match) position(place.match)->second = static_cast<U&&>(value);
        return add_if_new(place, static_cast<K&&>(key), static_cast<U&&>(value));
    }
};

// For deduction guides: the parts of the pairs that an iterator yields.
template <class Iterator> using key_type_of = __remove_cv(typename value_of<Iterator>::first_type);
template <class Iterator> using mapped_type_of = typename value_of<Iterator>::second_type;
template <class Iterator> using entry_of = pair<const key_type_of<Iterator>, mapped_type_of<Iterator>>;
#if __cplusplus >= 202302L
template <class R> using range_key = __remove_cv(tuple_element_t<0, ranges::range_value_t<R>>);
template <class R> using range_mapped = tuple_element_t<1, ranges::range_value_t<R>>;
#endif

}  // namespace detail
}  // namespace std
