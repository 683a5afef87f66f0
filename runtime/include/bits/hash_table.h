// The hash table of the four unordered containers. All nodes form one chain, in which those of a
// bucket are adjacent; a bucket points to the link before its first node. Bucket counts and the
// order of iteration are those of g++. Relinking lives in the runtime, which has the same structs.
#pragma once
#include <bits/associative.h>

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

void hash_make_room(hash_anchor* table, size_t extra, bool unique) asm("__minicpp_hash_make_room");
void hash_rehash(hash_anchor* table, size_t buckets, bool unique) asm("__minicpp_hash_rehash");
// Gives an empty table at least this many buckets.
void hash_start(hash_anchor* table, size_t buckets) asm("__minicpp_hash_start");
// Links the node after `before`, or at the start of its bucket if that is null.
void hash_insert(hash_anchor* table, chain_link* before, hash_links* node) noexcept asm("__minicpp_hash_insert");
void hash_remove(hash_anchor* table, chain_link* node) noexcept asm("__minicpp_hash_remove");
void hash_swap(hash_anchor* a, hash_anchor* b) noexcept asm("__minicpp_hash_swap");
// The node after the last one of a bucket, or null.
chain_link* hash_bucket_end(const hash_anchor* table, size_t bucket) noexcept asm("__minicpp_hash_bucket_end");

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

template <class Key, class Value, class Hash, class Equal, class Allocator, bool Unique,
          class Iterator = chain_iterator<hash_links, exposed_element<Key, Value>>,
          class ConstIterator = chain_iterator<hash_links, const Value>>
class hash_table
    : public associative<hash_table<Key, Value, Hash, Equal, Allocator, Unique>, Key, element_node<hash_links, Value>,
                         Value, Iterator, ConstIterator, Allocator, Unique> {
    using operations = associative<hash_table, Key, element_node<hash_links, Value>, Value, Iterator, ConstIterator,
                                   Allocator, Unique>;
    using hash_place = conditional_t<Unique, unique_hash_place, shared_hash_place>;
    friend operations;

    static_assert(!__is_base_of(scalar_hash<Key, false>, Hash),
                  "there is no std::hash for this key type; specialise it, or give the container a hash function");

    hash_anchor anchor;
    [[no_unique_address]] Hash hash_of;
    [[no_unique_address]] Equal same;

public:
    using stored_node = element_node<hash_links, Value>;
    using value_type = Value;
    using hasher = Hash;
    using key_equal = Equal;
    using size_type = size_t;
    using difference_type = ptrdiff_t;
    using reference = Value&;
    using const_reference = const Value&;
    using pointer = Value*;
    using const_pointer = const Value*;
    using iterator = Iterator;
    using const_iterator = ConstIterator;
    using local_iterator = Iterator;
    using const_local_iterator = ConstIterator;

    // The constructors delegate, so that the destructor runs if an element throws.
    hash_table() : hash_of(), same() {}
    explicit hash_table(size_t buckets, const Hash& hash = Hash(), const Equal& equal = Equal(),
                        const Allocator& source = Allocator())
        : operations(source), hash_of(hash), same(equal) {
        if (buckets > 0) detail::hash_start(&anchor, buckets);
    }
    explicit hash_table(const Allocator& source) : operations(source), hash_of(), same() {}
    template <class Input, class = category_of<Input>>
    hash_table(Input first, Input last, size_t buckets = 0, const Hash& hash = Hash(), const Equal& equal = Equal(),
               const Allocator& source = Allocator())
        : hash_table(std::max(buckets, expected(first, last)), hash, equal, source) {
        this->insert(first, last);
    }
    hash_table(initializer_list<Value> values, size_t buckets = 0, const Hash& hash = Hash(),
               const Equal& equal = Equal(), const Allocator& source = Allocator())
        : hash_table(values.begin(), values.end(), buckets, hash, equal, source) {}
    hash_table(const hash_table& other) : hash_table(other, other.heap) {}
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
    hash_table(hash_table&& other) noexcept : operations(other.heap), hash_of(other.hash_of), same(other.same) {
        detail::hash_swap(&anchor, &other.anchor);
    }
    hash_table(hash_table&& other, const Allocator& source) : hash_table(0, other.hash_of, other.same, source) {
        this->take_elements(other);
    }
    ~hash_table() {
        delete_nodes();
        if (anchor.buckets) ::operator delete(anchor.buckets, anchor.bucket_count * sizeof(void*));
    }

    hash_table& operator=(const hash_table& other) {
        if (this != &other) *this = hash_table(other);
        return *this;
    }
    hash_table& operator=(hash_table&& other) noexcept {
        hash_table(static_cast<hash_table&&>(other)).swap(*this);
        return *this;
    }

    Iterator begin() noexcept { return Iterator(anchor.head.next); }
    Iterator end() noexcept { return Iterator(); }
    ConstIterator begin() const noexcept { return ConstIterator(anchor.head.next); }
    ConstIterator end() const noexcept { return ConstIterator(); }
    ConstIterator cbegin() const noexcept { return begin(); }
    ConstIterator cend() const noexcept { return end(); }

    bool empty() const noexcept { return anchor.size == 0; }
    size_t size() const noexcept { return anchor.size; }
    size_t max_size() const noexcept { return size_t(-1) / 2 / sizeof(stored_node); }
    Hash hash_function() const { return hash_of; }
    Equal key_eq() const { return same; }

    void clear() noexcept {
        if (anchor.size == 0) return;
        delete_nodes();
        detail::fill_bytes(anchor.buckets, 0, anchor.bucket_count * sizeof(void*));
        anchor.head.next = nullptr;
        anchor.size = 0;
    }
    void swap(hash_table& other) noexcept {
        detail::hash_swap(&anchor, &other.anchor);
        if constexpr (!__is_empty(Hash)) std::swap(hash_of, other.hash_of);
        if constexpr (!__is_empty(Equal)) std::swap(same, other.same);
        if constexpr (!__is_empty(Allocator)) std::swap(this->heap, other.heap);
    }

    Iterator find(const Key& key) { return Iterator(search(key)); }
    ConstIterator find(const Key& key) const { return ConstIterator(search(key)); }
    bool contains(const Key& key) const { return search(key) != nullptr; }
    size_t count(const Key& key) const {
        if constexpr (Unique) {
            return search(key) != nullptr;
        } else {
            auto range = equal_range(key);
            return std::distance(range.first, range.second);
        }
    }
    pair<Iterator, Iterator> equal_range(const Key& key) {
        Iterator first(search(key)), last = first;
        while (last.link && same(key, this->key_of(*last))) ++last;
        return {first, last};
    }
    pair<ConstIterator, ConstIterator> equal_range(const Key& key) const {
        return const_cast<hash_table*>(this)->equal_range(key);
    }

    size_t bucket_count() const noexcept { return anchor.bucket_count; }
    size_t max_bucket_count() const noexcept { return max_size(); }
    size_t bucket(const Key& key) const { return hash_of(key) % anchor.bucket_count; }
    size_t bucket_size(size_t index) const { return std::distance(begin(index), end(index)); }
    Iterator begin(size_t index) { return Iterator(bucket_begin(index)); }
    Iterator end(size_t index) { return Iterator(detail::hash_bucket_end(&anchor, index)); }
    ConstIterator begin(size_t index) const { return ConstIterator(bucket_begin(index)); }
    ConstIterator end(size_t index) const { return ConstIterator(detail::hash_bucket_end(&anchor, index)); }
    ConstIterator cbegin(size_t index) const { return begin(index); }
    ConstIterator cend(size_t index) const { return end(index); }

    float load_factor() const noexcept { return float(anchor.size) / float(anchor.bucket_count); }
    float max_load_factor() const noexcept { return anchor.max_load_factor; }
    void max_load_factor(float factor) noexcept {
        anchor.max_load_factor = factor;
        anchor.size_limit = 0;
    }
    void rehash(size_t buckets) { detail::hash_rehash(&anchor, buckets, Unique); }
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
        if (anchor.size >= anchor.size_limit) detail::hash_make_room(&anchor, 1, Unique);
        if constexpr (Unique) return {nullptr, hash};
        else return {probe<true>(key, hash), hash};
    }
    hash_place locate_from_end(const Key& key) { return locate(key); }
    hash_place locate_near(ConstIterator, const Key& key) { return locate(key); }

    template <class Input>
    void expect(Input first, Input last) {
        if (size_t extra = expected(first, last)) detail::hash_make_room(&anchor, extra, Unique);
    }

    template <class Place>
    void attach(const Place& place, stored_node* node) noexcept {
        node->hash = place.hash;
        detail::hash_insert(&anchor, place.before, node);
    }
    void detach(chain_link* link) noexcept { detail::hash_remove(&anchor, link); }

private:
    // How many elements a range is sure to add.
    template <class Input>
    static size_t expected(Input first, Input last) {
        if constexpr (!Unique && is_multipass<Input>) return std::distance(first, last);
        else return 0;
    }

    // The first node with this key, or the link before that node; null if there is none.
    template <bool WantsLinkBefore>
    chain_link* probe(const Key& key, size_t hash) const {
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

    chain_link* search(const Key& key) const { return probe<false>(key, hash_of(key)); }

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

}  // namespace detail
}  // namespace std
