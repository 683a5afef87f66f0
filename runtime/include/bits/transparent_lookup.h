// Lookups by any type, for sets and maps whose comparison or hash declares `is_transparent`, as `less<>` does.
#pragma once
#include <bits/associative.h>

namespace std {
namespace detail {

template <class Function, class = void> inline constexpr bool is_transparent = false;
template <class Function>
inline constexpr bool is_transparent<Function, void_t<typename Function::is_transparent>> = true;

template <class Tree>
class transparent_tree : public Tree {
    using position = typename Tree::iterator;
    using constant = typename Tree::const_iterator;
    using key = typename Tree::key_type;

public:
    using Tree::Tree;

    template <class K = key> position find(const K& k) { return position(this->search(k)); }
    template <class K = key> constant find(const K& k) const { return const_cast<transparent_tree*>(this)->find(k); }
    template <class K = key> bool contains(const K& k) const { return find(k) != this->end(); }
    template <class K = key>
    size_t count(const K& k) const {
        return std::distance(lower_bound(k), upper_bound(k));
    }
    template <class K = key>
    position lower_bound(const K& k) {
        return position(this->template bound<false>(k));
    }
    template <class K = key>
    constant lower_bound(const K& k) const {
        return const_cast<transparent_tree*>(this)->lower_bound(k);
    }
    template <class K = key>
    position upper_bound(const K& k) {
        return position(this->template bound<true>(k));
    }
    template <class K = key>
    constant upper_bound(const K& k) const {
        return const_cast<transparent_tree*>(this)->upper_bound(k);
    }
    template <class K = key>
    pair<position, position> equal_range(const K& k) {
        return {lower_bound(k), upper_bound(k)};
    }
    template <class K = key>
    pair<constant, constant> equal_range(const K& k) const {
        return {lower_bound(k), upper_bound(k)};
    }
};

template <class Table>
class transparent_hash_table : public Table {
    using position = typename Table::iterator;
    using constant = typename Table::const_iterator;
    using key = typename Table::key_type;

public:
    using Table::Table;

    template <class K = key> position find(const K& k) { return position(this->search(k)); }
    template <class K = key> constant find(const K& k) const { return constant(this->search(k)); }
    template <class K = key> bool contains(const K& k) const { return this->search(k) != nullptr; }
    template <class K = key> pair<position, position> equal_range(const K& k) { return this->run_of(k); }
    template <class K = key> pair<constant, constant> equal_range(const K& k) const { return this->run_of(k); }
    template <class K = key>
    size_t count(const K& k) const {
        auto run = this->run_of(k);
        return std::distance(run.first, run.second);
    }
};

}  // namespace detail
}  // namespace std
