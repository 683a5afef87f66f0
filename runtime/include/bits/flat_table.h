// What the flat sets and maps share: everything that needs only their keys, which lie sorted in a sequence.
#pragma once
#include <algorithm>
#include <bits/uses_allocator_construction.h>
#include <compare>
#include <vector>

#if __cplusplus >= 202302L
namespace std {

struct sorted_unique_t { explicit sorted_unique_t() = default; };
inline constexpr sorted_unique_t sorted_unique{};
struct sorted_equivalent_t { explicit sorted_equivalent_t() = default; };
inline constexpr sorted_equivalent_t sorted_equivalent{};

namespace detail {

template <class Compare> concept transparent = requires { typename Compare::is_transparent; };

template <class A, class... Containers> concept allocator_of = (uses_allocator<Containers, A>::value && ...);
template <class... Types> using last_type = __remove_cvref(__type_pack_element<sizeof...(Types) - 1, Types...>);

template <class T, class... Args>
T from_all_but_last(Args&... args) {
    tuple<Args&...> all(args...);
    return [&]<size_t... I>(index_sequence<I...>) {
        return T(std::get<I>(all)...);
    }(make_index_sequence<sizeof...(Args) - 1>());
}

// Self derives from this, and has `begin()`, `emplace(args...)` and `erase(first, last)`.
template <class Self, class Key, class Compare, class Keys, bool Unique>
class flat_table {
    Self& self() noexcept { return static_cast<Self&>(*this); }
    const Self& self() const noexcept { return static_cast<const Self&>(*this); }

protected:
    using sorted_tag = conditional_t<Unique, sorted_unique_t, sorted_equivalent_t>;

    Keys sorted_keys;
    [[no_unique_address]] Compare less;

    flat_table(Keys keys, const Compare& order) : sorted_keys(std::move(keys)), less(order) {}

    template <class K>
    ptrdiff_t lower_index(const K& key) const {
        return std::lower_bound(sorted_keys.begin(), sorted_keys.end(), key, less) - sorted_keys.begin();
    }
    template <class K>
    ptrdiff_t upper_index(const K& key) const {
        return std::upper_bound(sorted_keys.begin(), sorted_keys.end(), key, less) - sorted_keys.begin();
    }
    template <class K>
    bool matches(ptrdiff_t lower, const K& key) const {
        return size_t(lower) < size() && !less(key, sorted_keys[lower]);
    }
    template <class K>
    ptrdiff_t index_or_end(const K& key) const {
        ptrdiff_t lower = lower_index(key);
        return matches(lower, key) ? lower : ptrdiff_t(size());
    }

    // Where a new element with this key belongs, and whether there may be one.
    template <class K>
    pair<ptrdiff_t, bool> place_for(const K& key) const {
        if constexpr (!Unique) return {upper_index(key), true};
        ptrdiff_t lower = lower_index(key);
        return {lower, !matches(lower, key)};
    }
    // Among equivalent keys, the new one goes as near to the hint as the order allows.
    template <class K>
    pair<ptrdiff_t, bool> place_for(const K& key, ptrdiff_t hint) const {
        if constexpr (Unique) return place_for(key);
        else return {std::clamp(hint, lower_index(key), upper_index(key)), true};
    }

    // The indices of the keys in sorted order. Of equivalent ones, a unique table keeps the earliest.
    vector<size_t> sorted_order() const {
        vector<size_t> order(size());
        for (size_t i = 0; i < order.size(); ++i) order[i] = i;
        auto precedes = [this](size_t a, size_t b) { return less(sorted_keys[a], sorted_keys[b]); };
        std::stable_sort(order.begin(), order.end(), precedes);
        if constexpr (Unique) {
            auto repeats = [&](size_t a, size_t b) { return !precedes(a, b); };
            order.erase(std::unique(order.begin(), order.end(), repeats), order.end());
        }
        return order;
    }
    template <class Sequence>
    static void arrange(Sequence& elements, const vector<size_t>& order) {
        vector<typename Sequence::value_type> arranged;
        arranged.reserve(order.size());
        for (size_t index : order) arranged.push_back(std::move(elements[index]));
        elements.erase(std::move(arranged.begin(), arranged.end(), elements.begin()), elements.end());
    }

    // Empties the table if a change to it throws, as its order can no longer be trusted.
    template <class Change>
    void change_or_clear(Change change) {
        try {
            change();
        } catch (...) {
            self().clear();
            throw;
        }
    }

    template <class I>
    static auto inserted(pair<I, bool> result) {
        if constexpr (Unique) return result;
        else return result.first;
    }

public:
    using key_type = Key;
    using key_compare = Compare;
    using size_type = size_t;
    using difference_type = ptrdiff_t;

    Compare key_comp() const { return less; }
    [[nodiscard]] bool empty() const noexcept { return sorted_keys.empty(); }
    size_t size() const noexcept { return sorted_keys.size(); }
    size_t max_size() const noexcept { return sorted_keys.max_size(); }

    auto end() noexcept { return self().begin() + ptrdiff_t(size()); }
    auto end() const noexcept { return self().begin() + ptrdiff_t(size()); }
    auto rbegin() noexcept { return std::make_reverse_iterator(end()); }
    auto rbegin() const noexcept { return std::make_reverse_iterator(end()); }
    auto rend() noexcept { return std::make_reverse_iterator(self().begin()); }
    auto rend() const noexcept { return std::make_reverse_iterator(self().begin()); }
    auto cbegin() const noexcept { return self().begin(); }
    auto cend() const noexcept { return end(); }
    auto crbegin() const noexcept { return rbegin(); }
    auto crend() const noexcept { return rend(); }

    auto find(const Key& key) { return self().begin() + index_or_end(key); }
    auto find(const Key& key) const { return self().begin() + index_or_end(key); }
    auto lower_bound(const Key& key) { return self().begin() + lower_index(key); }
    auto lower_bound(const Key& key) const { return self().begin() + lower_index(key); }
    auto upper_bound(const Key& key) { return self().begin() + upper_index(key); }
    auto upper_bound(const Key& key) const { return self().begin() + upper_index(key); }
    auto equal_range(const Key& key) { return std::make_pair(lower_bound(key), upper_bound(key)); }
    auto equal_range(const Key& key) const { return std::make_pair(lower_bound(key), upper_bound(key)); }
    size_t count(const Key& key) const { return upper_index(key) - lower_index(key); }
    bool contains(const Key& key) const { return matches(lower_index(key), key); }

    // With a transparent comparator, anything that compares with the keys can stand for one.
    template <class K> requires transparent<Compare>
    auto find(const K& key) { return self().begin() + index_or_end(key); }
    template <class K> requires transparent<Compare>
    auto find(const K& key) const { return self().begin() + index_or_end(key); }
    template <class K> requires transparent<Compare>
    auto lower_bound(const K& key) { return self().begin() + lower_index(key); }
    template <class K> requires transparent<Compare>
    auto lower_bound(const K& key) const { return self().begin() + lower_index(key); }
    template <class K> requires transparent<Compare>
    auto upper_bound(const K& key) { return self().begin() + upper_index(key); }
    template <class K> requires transparent<Compare>
    auto upper_bound(const K& key) const { return self().begin() + upper_index(key); }
    template <class K> requires transparent<Compare>
    auto equal_range(const K& key) { return std::make_pair(lower_bound(key), upper_bound(key)); }
    template <class K> requires transparent<Compare>
    auto equal_range(const K& key) const { return std::make_pair(lower_bound(key), upper_bound(key)); }
    template <class K> requires transparent<Compare>
    size_t count(const K& key) const { return upper_index(key) - lower_index(key); }
    template <class K> requires transparent<Compare>
    bool contains(const K& key) const { return matches(lower_index(key), key); }

    size_t erase(const Key& key) {
        auto [first, last] = equal_range(key);
        size_t count = last - first;
        self().erase(first, last);
        return count;
    }
};

}  // namespace detail

}  // namespace std
#endif
