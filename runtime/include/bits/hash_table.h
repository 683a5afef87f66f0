// The hash table of the four unordered containers. All nodes form one chain, in which those of a
// bucket are adjacent; a bucket points to the link before its first node. Bucket counts and the
// order of iteration are those of g++. Relinking lives in the runtime, which has the same structs.
#pragma once
#include <bits/associative.h>
#include <bits/transparent_lookup.h>

namespace std {
namespace detail {

struct hash_links : chain_link {
    size_t hash;
};

struct hash_anchor {
    chain_link head = {nullptr};
    chain_link** buckets = nullptr;  // Null until the first element arrives.
    size_t bucket_count = 1;
    size_t size = 0;
    size_t size_limit = 0;  // Above this, the buckets may have to grow.
    float max_load_factor = 1;
};

void hash_make_room(hash_anchor* table, size_t extra, bool unique, table_heap*) asm("__minicpp_hash_make_room");
void hash_rehash(hash_anchor* table, size_t buckets, bool unique, table_heap*) asm("__minicpp_hash_rehash");
// Gives an empty table at least this many buckets.
void hash_start(hash_anchor* table, size_t buckets, table_heap*) asm("__minicpp_hash_start");
// Links the node after `before`, or at the start of its bucket if that is null.
void hash_insert(hash_anchor* table, chain_link* before, hash_links* node) noexcept asm("__minicpp_hash_insert");
void hash_remove(hash_anchor* table, chain_link* node) noexcept asm("__minicpp_hash_remove");
void hash_swap(hash_anchor* a, hash_anchor* b) noexcept asm("__minicpp_hash_swap");
// The node after the last one of a bucket, or null.
chain_link* hash_bucket_end(const hash_anchor* table, size_t bucket) noexcept asm("__minicpp_hash_bucket_end");

// For `--checked`. The iterators at `first` and at every node after it become invalid.
void invalidate_chain_iterators(const chain_link* first) noexcept asm("__minicpp_check_invalidate_chain_iterators");

// Each kind of place needs one link, so that it is returned in two registers.
struct unique_hash_place {
    chain_link* match;
    size_t hash;
    static constexpr chain_link* before = nullptr;
};
struct shared_hash_place {
    chain_link* before;
    size_t hash;
    static constexpr chain_link* match = nullptr;
};

template <class Key, class Value, class Hash, class Equal, class Allocator, bool Unique>
class hash_table : public associative<hash_table<Key, Value, Hash, Equal, Allocator, Unique>, hash_links, Key, Value,
                                      Allocator, Unique> {
    using operations = associative<hash_table, hash_links, Key, Value, Allocator, Unique>;
    using hash_place = conditional_t<Unique, unique_hash_place, shared_hash_place>;
    friend operations;

    static_assert(!__is_base_of(scalar_hash<Key, false>, Hash),
                  "there is no std::hash for this key type; specialise it, or give the container a hash function");

    hash_anchor anchor;
    [[no_unique_address]] Hash hash_of;
    [[no_unique_address]] Equal same;

    // An empty table like another.
    hash_table(const hash_table& model, in_place_t)
        : operations(allocator_arg, model.heap), hash_of(model.hash_of), same(model.same) {}

protected:
    using stored_node = element_node<hash_links, Value>;

public:
    using value_type = Value;
    using hasher = Hash;
    using key_equal = Equal;
    using size_type = size_t;
    using difference_type = ptrdiff_t;
    using reference = Value&;
    using const_reference = const Value&;
    using iterator = element_iterator<hash_links, Key, Value>;
    using const_iterator = linked_iterator<hash_links, const Value>;
    using local_iterator = iterator;
    using const_local_iterator = const_iterator;

    // The constructors delegate, so that the destructor runs if an element throws.
    hash_table() noexcept(__is_nothrow_constructible(Hash) && __is_nothrow_constructible(Equal) &&
                          __is_nothrow_constructible(Allocator))
        : hash_of(), same() {}
    explicit hash_table(const Allocator& source) : operations(allocator_arg, source), hash_of(), same() {}

    explicit hash_table(size_t buckets, const Hash& hash = Hash(), const Equal& equal = Equal(),
                        const Allocator& source = Allocator())
        : operations(allocator_arg, source), hash_of(hash), same(equal) {
        if (buckets > 0) detail::hash_start(&anchor, buckets, detail::table_heap_of(this->heap));
    }
    hash_table(size_t buckets, const Allocator& source) : hash_table(buckets, Hash(), Equal(), source) {}
    hash_table(size_t buckets, const Hash& hash, const Allocator& source)
        : hash_table(buckets, hash, Equal(), source) {}

    template <class Input, class = if_iterator<Input>>
    hash_table(Input first, Input last, size_t buckets = 0, const Hash& hash = Hash(), const Equal& equal = Equal(),
               const Allocator& source = Allocator())
        : hash_table(std::max(buckets, expected(first, last)), hash, equal, source) {
        this->insert(first, last);
    }
    template <class Input, class = if_iterator<Input>>
    hash_table(Input first, Input last, size_t buckets, const Allocator& source)
        : hash_table(first, last, buckets, Hash(), Equal(), source) {}
    template <class Input, class = if_iterator<Input>>
    hash_table(Input first, Input last, size_t buckets, const Hash& hash, const Allocator& source)
        : hash_table(first, last, buckets, hash, Equal(), source) {}

    hash_table(initializer_list<Value> values, size_t buckets = 0, const Hash& hash = Hash(),
               const Equal& equal = Equal(), const Allocator& source = Allocator())
        : hash_table(values.begin(), values.end(), buckets, hash, equal, source) {}
    template <detail::range_of<Value> Range, class... Settings>
    hash_table(from_range_tag, Range&& range, const Settings&... settings) : hash_table(settings...) {
        this->insert_range(range);
    }
    hash_table(initializer_list<Value> values, size_t buckets, const Allocator& source)
        : hash_table(values, buckets, Hash(), Equal(), source) {}
    hash_table(initializer_list<Value> values, size_t buckets, const Hash& hash, const Allocator& source)
        : hash_table(values, buckets, hash, Equal(), source) {}

    hash_table(const hash_table& other) : hash_table(other, detail::heap_for_copy(other.get_allocator())) {}
    hash_table(const hash_table& other, const Allocator& source)
        : hash_table(other.anchor.buckets ? other.anchor.bucket_count : 0, other.hash_of, other.same, source) {
        anchor.size_limit = other.anchor.size_limit;
        anchor.max_load_factor = other.anchor.max_load_factor;
        chain_link* tail = &anchor.head;
        for (chain_link* link = other.anchor.head.next; link; link = link->next) {
            const stored_node* node = static_cast<stored_node*>(link);
            tail = this->build(shared_hash_place{tail, node->hash}, node->value);
        }
    }
    hash_table(hash_table&& other) noexcept(__is_nothrow_constructible(Hash, const Hash&) &&
                                            __is_nothrow_constructible(Equal, const Equal&))
        : operations(allocator_arg, std::move(other.heap)), hash_of(other.hash_of), same(other.same) {
        swap_storage(other);
    }
    hash_table(hash_table&& other, const Allocator& source) : hash_table(0, other.hash_of, other.same, source) {
        this->take_elements(other);
    }
    ~hash_table() {
        delete_nodes();
        detail::free_table(detail::table_heap_of(this->heap), anchor.buckets, anchor.bucket_count);
    }

    hash_table& operator=(const hash_table& other) {
        if (this == __builtin_addressof(other)) return *this;
        if constexpr (!__is_empty(Hash)) hash_of = other.hash_of;
        if constexpr (!__is_empty(Equal)) same = other.same;
        this->copy_elements(other);
        return *this;
    }
    hash_table& operator=(hash_table&& other) noexcept(moves_storage<Allocator> &&
                                                       __is_nothrow_assignable(Hash&, Hash&&) &&
                                                       __is_nothrow_assignable(Equal&, Equal&&)) {
        if constexpr (!__is_empty(Hash)) hash_of = std::move(other.hash_of);
        if constexpr (!__is_empty(Equal)) same = std::move(other.same);
        this->move_elements(other);
        return *this;
    }

    iterator begin() noexcept { return iterator(anchor.head.next); }
    iterator end() noexcept { return iterator(); }
    const_iterator begin() const noexcept { return const_iterator(anchor.head.next); }
    const_iterator end() const noexcept { return const_iterator(); }
    const_iterator cbegin() const noexcept { return begin(); }
    const_iterator cend() const noexcept { return end(); }

    bool empty() const noexcept { return anchor.size == 0; }
    size_t size() const noexcept { return anchor.size; }
    Hash hash_function() const { return hash_of; }
    Equal key_eq() const { return same; }

    void clear() noexcept {
        if (anchor.size == 0) return;
        delete_nodes();
        detail::fill_bytes(anchor.buckets, 0, anchor.bucket_count * sizeof(void*));
        anchor.head.next = nullptr;
        anchor.size = 0;
    }
    void swap(hash_table& other) noexcept(is_nothrow_swappable_v<Hash> && is_nothrow_swappable_v<Equal>) {
        using std::swap;
        swap_storage(other);
        if constexpr (!__is_empty(Hash)) swap(hash_of, other.hash_of);
        if constexpr (!__is_empty(Equal)) swap(same, other.same);
        if constexpr (follows_swaps<Allocator>) detail::swap_heaps(this->heap, other.heap);
    }

    iterator find(const Key& key) { return iterator(search(key)); }
    const_iterator find(const Key& key) const { return const_iterator(search(key)); }
    bool contains(const Key& key) const { return search(key) != nullptr; }
    size_t count(const Key& key) const {
        if constexpr (Unique) {
            return search(key) != nullptr;
        } else {
            auto range = equal_range(key);
            return std::distance(range.first, range.second);
        }
    }
    pair<iterator, iterator> equal_range(const Key& key) { return run_of(key); }
    pair<const_iterator, const_iterator> equal_range(const Key& key) const { return run_of(key); }

    size_t bucket_count() const noexcept { return anchor.bucket_count; }
    size_t max_bucket_count() const noexcept { return this->max_size(); }
    size_t bucket(const Key& key) const { return hash_of(key) % anchor.bucket_count; }
    size_t bucket_size(size_t index) const { return std::distance(begin(index), end(index)); }
    iterator begin(size_t index) { return iterator(bucket_begin(index)); }
    iterator end(size_t index) { return iterator(detail::hash_bucket_end(&anchor, index)); }
    const_iterator begin(size_t index) const { return const_iterator(bucket_begin(index)); }
    const_iterator end(size_t index) const { return const_iterator(detail::hash_bucket_end(&anchor, index)); }
    const_iterator cbegin(size_t index) const { return begin(index); }
    const_iterator cend(size_t index) const { return end(index); }

    float load_factor() const noexcept { return float(anchor.size) / float(anchor.bucket_count); }
    float max_load_factor() const noexcept { return anchor.max_load_factor; }
    void max_load_factor(float factor) noexcept {
        anchor.max_load_factor = factor;
        anchor.size_limit = 0;
    }
    void rehash(size_t buckets) { detail::hash_rehash(&anchor, buckets, Unique, detail::table_heap_of(this->heap)); }
    void reserve(size_t count) {
        double buckets = count / double(anchor.max_load_factor);
        rehash(size_t(buckets) + (size_t(buckets) < buckets));
    }

    // Each run of equal keys must be a permutation of the other table's.
    bool operator==(const hash_table& other) const {
        if (size() != other.size()) return false;
        for (const Value& value : *this) {
            if (copies_of(value) != other.copies_of(value)) return false;
        }
        return true;
    }
    bool operator!=(const hash_table& other) const { return !(*this == other); }

protected:
    static constexpr const char* missing_key_message = "unordered_map::at";

    // This also grows the buckets, so that `attach` cannot fail.
    hash_place locate(const Key& key) {
        size_t hash = hash_of(key);
        if constexpr (Unique) {
            if (chain_link* match = probe<false>(key, hash)) return {match, hash};
        }
        if (anchor.size >= anchor.size_limit) make_room(1);
        if constexpr (Unique) return {nullptr, hash};
        else return {probe<true>(key, hash), hash};
    }
    hash_place locate_from_end(const Key& key) { return locate(key); }
    hash_place locate_after(const_iterator last, const Key& key) { return locate_near(last, key); }
    hash_place locate_near(const_iterator hint, const Key& key) {
        hash_place place = locate(key);
        if constexpr (!Unique) {
            if (hint.link && same(key, this->key_of(*hint))) place.before = hint.link;
        }
        return place;
    }

    template <class K> chain_link* search(const K& key) const { return probe<false>(key, hash_of(key)); }

    template <class K>
    pair<iterator, iterator> run_of(const K& key) const {
        iterator first(search(key)), last = first;
        while (last.link && same(key, this->key_of(*last))) ++last;
        return {first, last};
    }

    void expect_merge(size_t count) {
        if constexpr (Unique) make_room(count);
        else reserve(anchor.size + count);
    }
    void swap_storage(hash_table& other) noexcept { detail::hash_swap(&anchor, &other.anchor); }

    template <class Input>
    void expect(Input first, Input last) {
        if (size_t extra = expected(first, last)) make_room(extra);
    }

    template <class Place>
    void attach(const Place& place, stored_node* node) noexcept {
        node->hash = place.hash;
        detail::hash_insert(&anchor, place.before, node);
    }
    void detach(chain_link* link) noexcept { detail::hash_remove(&anchor, link); }

private:
    // The standard keeps the iterators valid while the load stays within its limit.
    void make_room(size_t extra) {
        if constexpr (checked) {
            if (anchor.size + extra > anchor.bucket_count * double(anchor.max_load_factor)) {
                detail::invalidate_chain_iterators(anchor.head.next);
            }
        }
        detail::hash_make_room(&anchor, extra, Unique, detail::table_heap_of(this->heap));
    }

    // How many elements a range is sure to add.
    template <class Input>
    static size_t expected(Input first, Input last) {
        if constexpr (!Unique && is_multipass<Input>) return std::distance(first, last);
        else return 0;
    }

    // The first node with this key, or the link before that node; null if there is none.
    template <bool WantsLinkBefore, class K>
    chain_link* probe(const K& key, size_t hash) const {
        if (anchor.size == 0) return nullptr;
        // Small integers are their own hashes, and need no slow division.
        size_t index = hash < anchor.bucket_count ? hash : hash % anchor.bucket_count;
        chain_link* before = anchor.buckets[index];
        if (!before) return nullptr;
        for (stored_node* node = static_cast<stored_node*>(before->next);;) {
            if (node->hash == hash && same(key, this->key_of(node->value))) return WantsLinkBefore ? before : node;
            before = node;
            node = static_cast<stored_node*>(node->next);
            if (!node || node->hash % anchor.bucket_count != index) return nullptr;
        }
    }

    chain_link* bucket_begin(size_t index) const noexcept {
        return anchor.buckets && anchor.buckets[index] ? anchor.buckets[index]->next : nullptr;
    }

    size_t copies_of(const Value& value) const {
        size_t copies = 0;
        auto range = equal_range(this->key_of(value));
        for (; range.first != range.second; ++range.first) copies += *range.first == value;
        return copies;
    }

    void delete_nodes() noexcept {
        for (chain_link* link = anchor.head.next; link;) {
            stored_node* node = static_cast<stored_node*>(link);
            link = link->next;
            detail::delete_node(this->heap, node);
        }
    }
};

template <class Key, class Value, class Hash, class Equal, class Allocator, bool Unique>
using hash_table_for = conditional_t<is_transparent<Hash> && is_transparent<Equal>,
                                     transparent_hash_table<hash_table<Key, Value, Hash, Equal, Allocator, Unique>>,
                                     hash_table<Key, Value, Hash, Equal, Allocator, Unique>>;

// For deduction guides.
template <class Hash> using if_hash = enable_if_t<!__is_integral(Hash) && !is_allocator<Hash>>;

}  // namespace detail
}  // namespace std
