// vector<bool>, which packs 64 elements into a word.
#pragma once
#include <bits/bit_reference.h>
#include <bits/indexed_iterator.h>
#include <bits/vector.h>

namespace std {
namespace detail {

void check_bit_element(const unsigned long* words, size_t index) noexcept asm("__minicpp_check_bit_element");

struct bit_storage {
    unsigned long* words;
    constexpr bit_reference operator[](size_t index) const noexcept { return bit_reference(words, index); }
    constexpr const void* start() const noexcept { return words; }
    constexpr void check_element(size_t index) const noexcept {
        if (!__builtin_is_constant_evaluated()) detail::check_bit_element(words, index);
    }
};
using bit_iterator = indexed_iterator<bool, bit_storage, bit_reference>;
using const_bit_iterator = indexed_iterator<const bool, bit_storage, bool>;

}  // namespace detail

inline namespace __minicpp {

template <class Allocator>
class vector<bool, Allocator>
    : public detail::container_base<vector<bool, Allocator>, bool, detail::bit_iterator, detail::const_bit_iterator> {
    using word_heap = detail::rebound<Allocator, unsigned long>;

    vector<unsigned long, word_heap> words;  // Bits past `length` may hold anything.
    size_t length = 0;

public:
    using allocator_type = Allocator;
    using pointer = detail::bit_iterator;
    using const_pointer = detail::const_bit_iterator;
    using reference = detail::bit_reference;
    using const_reference = bool;
    using iterator = detail::bit_iterator;
    using const_iterator = detail::const_bit_iterator;

    vector() = default;
    constexpr explicit vector(const Allocator& source) noexcept : words(word_heap(source)) {}
    constexpr explicit vector(size_t count, const Allocator& source = Allocator()) : vector(count, false, source) {}
    constexpr vector(size_t count, const bool& value, const Allocator& source = Allocator())
        : words(words_for(count), word_of(value), word_heap(source)), length(count) {}
    template <class Iterator, class = detail::if_iterator<Iterator>>
    constexpr vector(Iterator first, Iterator last, const Allocator& source = Allocator()) : vector(source) {
        if constexpr (detail::is_multipass<Iterator>) reserve(std::distance(first, last));
        for (; first != last; ++first) push_back(bool(*first));
    }
    template <detail::range_of<bool> Range>
    constexpr vector(detail::from_range_tag, Range&& range, const Allocator& source = Allocator()) : vector(source) {
        for (auto&& element : range) emplace_back(static_cast<decltype(element)>(element));
    }
    constexpr vector(initializer_list<bool> values, const Allocator& source = Allocator())
        : vector(values.begin(), values.end(), source) {}
    vector(const vector&) = default;
    constexpr vector(vector&& other) noexcept : words(std::move(other.words)), length(other.length) {
        other.length = 0;
    }
    constexpr vector(const vector& other, const Allocator& source)
        : words(other.words, word_heap(source)), length(other.length) {}
    constexpr vector(vector&& other, const Allocator& source)
        : words(std::move(other.words), word_heap(source)), length(other.length) {
        other.clear();
    }

    vector& operator=(const vector&) = default;
    constexpr vector& operator=(vector&& other) noexcept(detail::moves_storage<Allocator>) {
        words = std::move(other.words);
        length = other.length;
        other.clear();
        return *this;
    }
    constexpr vector& operator=(initializer_list<bool> values) {
        assign(values);
        return *this;
    }

    constexpr void assign(size_t count, bool value) {
        words.assign(words_for(count), word_of(value));
        length = count;
    }
    template <class Iterator, class = detail::if_iterator<Iterator>>
    constexpr void assign(Iterator first, Iterator last) {
        for (clear(); first != last; ++first) push_back(bool(*first));
    }
    constexpr void assign(initializer_list<bool> values) { assign(values.begin(), values.end()); }
    constexpr Allocator get_allocator() const noexcept { return Allocator(words.get_allocator()); }

    constexpr iterator begin() noexcept { return iterator(bits_for_iterator(), 0); }
    constexpr iterator end() noexcept { return iterator(bits_for_iterator(), length); }
    constexpr const_iterator begin() const noexcept { return const_iterator(bits_for_iterator(), 0); }
    constexpr const_iterator end() const noexcept { return const_iterator(bits_for_iterator(), length); }

    constexpr bool empty() const noexcept { return length == 0; }
    constexpr size_t size() const noexcept { return length; }
    constexpr size_t capacity() const noexcept { return words.capacity() * 64; }
    constexpr size_t max_size() const noexcept { return std::min(words.max_size(), size_t(-1) / 2 / 64) * 64; }
    constexpr void reserve(size_t count) {
        if (count > max_size()) detail::throw_length_error("vector::reserve");
        words.reserve(words_for(count));
    }
    constexpr void shrink_to_fit() { words.shrink_to_fit(); }
    constexpr void resize(size_t count, bool value = false) {
        size_t old_words_end = std::min(count, words.size() * 64);
        words.resize(words_for(count), word_of(value));
        for (size_t i = length; i < old_words_end; ++i) bits()[i] = value;
        length = count;
    }

    constexpr reference operator[](size_t index) noexcept {
        if constexpr (detail::checked) detail::check_index("vector::operator[]", index, length);
        return reference(words.data(), index);
    }
    constexpr bool operator[](size_t index) const noexcept {
        if constexpr (detail::checked) detail::check_index("vector::operator[]", index, length);
        return words.data()[index / 64] >> index % 64 & 1;
    }
    constexpr reference at(size_t index) { return bits()[checked_index(index)]; }
    constexpr bool at(size_t index) const { return bits()[checked_index(index)]; }
    constexpr reference front() noexcept { return (*this)[0]; }
    constexpr bool front() const noexcept { return (*this)[0]; }
    constexpr reference back() noexcept { return (*this)[length - 1]; }
    constexpr bool back() const noexcept { return (*this)[length - 1]; }

    constexpr void push_back(bool value) {
        if (length == words.size() * 64) words.push_back(0);
        bits()[length++] = value;
    }
    template <class... Args>
    constexpr reference emplace_back(Args&&... args) {
        push_back(bool(static_cast<Args&&>(args)...));
        return back();
    }
    constexpr void pop_back() noexcept {
        if constexpr (detail::checked) detail::check(!empty(), "vector::pop_back on an empty vector");
        if (--length % 64 == 0) words.pop_back();
    }

    constexpr iterator insert(const_iterator position, size_t count, bool value) {
        if constexpr (detail::checked) check_position(position, "inserting at an iterator that is outside this vector");
        resize(length + count);
        iterator gap = begin() + position.index;
        std::copy_backward(gap, end() - count, end());
        std::fill_n(gap, count, value);
        return gap;
    }
    constexpr iterator insert(const_iterator position, bool value) { return insert(position, 1, value); }
    template <class... Args>
    constexpr iterator emplace(const_iterator position, Args&&... args) {
        return insert(position, 1, bool(static_cast<Args&&>(args)...));
    }
    template <class Iterator, class = detail::if_iterator<Iterator>>
    constexpr iterator insert(const_iterator position, Iterator first, Iterator last) {
        const vector read(first, last, get_allocator());
        iterator gap = insert(position, read.length, false);
        std::copy(read.begin(), read.end(), gap);
        return gap;
    }
    constexpr iterator insert(const_iterator position, initializer_list<bool> values) {
        return insert(position, values.begin(), values.end());
    }

    template <detail::range_of<bool> Range>
    constexpr void assign_range(Range&& range) {
        clear();
        append_range(range);
    }
    template <detail::range_of<bool> Range>
    constexpr void append_range(Range&& range) {
        insert_range(end(), range);
    }
    template <detail::range_of<bool> Range>
    constexpr iterator insert_range(const_iterator position, Range&& range) {
        vector read(detail::from_range_tag(), range, get_allocator());
        return insert(position, std::make_move_iterator(read.begin()), std::make_move_iterator(read.end()));
    }

    constexpr iterator erase(const_iterator position) { return erase(position, position + 1); }
    constexpr iterator erase(const_iterator first, const_iterator last) {
        if constexpr (detail::checked) {
            check_position(last, "erasing at an iterator that is outside this vector");
            first.check_reaches(last);
        }
        iterator gap = begin() + first.index;
        resize(std::copy(last, this->cend(), gap).index);
        return gap;
    }
    constexpr void clear() noexcept {
        words.clear();
        length = 0;
    }

    constexpr void flip() noexcept {
        for (unsigned long& word : words) word = ~word;
    }
    constexpr void swap(vector& other) noexcept {
        words.swap(other.words);
        std::swap(length, other.length);
    }
    static constexpr void swap(reference a, reference b) noexcept { std::swap(reference(a), reference(b)); }

private:
    static constexpr size_t words_for(size_t count) noexcept { return count / 64 + (count % 64 != 0); }
    static constexpr unsigned long word_of(bool value) noexcept { return value ? ~0UL : 0; }
    constexpr detail::bit_storage bits() const noexcept { return {const_cast<unsigned long*>(words.data())}; }
    constexpr detail::bit_storage bits_for_iterator() const noexcept {
        if constexpr (detail::checked && !detail::is_custom<Allocator>) {
            if (!__builtin_is_constant_evaluated()) {
                detail::note_owner(detail::container_kind::vector_of_bool, &words, words.data());
            }
        }
        return bits();
    }
    constexpr void check_position(const_iterator position, const char* what) const noexcept {
        detail::check(position.storage.words == words.data() && position.index <= length, what);
    }

    constexpr size_t checked_index(size_t index) const {
        if (index >= length) {
            detail::throw_out_of_range(
                "vector<bool>::_M_range_check: __n (which is %zu) >= this->size() (which is %zu)", index, length);
        }
        return index;
    }
};

}  // namespace __minicpp

template <class Allocator>
struct hash<vector<bool, Allocator>> : unary_function<vector<bool, Allocator>, size_t> {
    constexpr size_t operator()(const vector<bool, Allocator>& bits) const noexcept {
        size_t result = bits.size();
        for (bool bit : bits) result = result * 31 + bit;
        return result;
    }
};

}  // namespace std
