// The class basic_string. Whatever changes a string's length is a call to runtime/basic_string.c.
#pragma once
#include <bits/basics.h>
#include <string_view>

namespace std {
namespace detail {

// `self` is a basic_string, and `width` the size of its characters. A count of -1 means "up to the terminator".
void string_construct(void* self, const void* text, size_t count, size_t width) asm("__minicpp_string_construct");
void string_construct_part(void* self, const void* source, size_t position, size_t count, const char* function,
                           size_t width) asm("__minicpp_string_construct_part");
void string_construct_filled(void* self, size_t count, unsigned fill, size_t width)
    asm("__minicpp_string_construct_filled");
void string_construct_joined(void* self, const void* left, size_t left_count, const void* right, size_t right_count,
                             size_t width) asm("__minicpp_string_construct_joined");
void string_construct_moved(void* self, void* source) noexcept asm("__minicpp_string_construct_moved");
void string_destroy(void* self) noexcept asm("__minicpp_string_destroy");
void string_swap(void* self, void* other) noexcept asm("__minicpp_string_swap");
void string_assign(void* self, const void* text, size_t count, size_t width) asm("__minicpp_string_assign");
void string_assign_moved(void* self, void* source, size_t width) noexcept asm("__minicpp_string_assign_moved");
void string_append(void* self, const void* text, size_t count, size_t width) asm("__minicpp_string_append");
void string_push_back(void* self, unsigned character, size_t width) asm("__minicpp_string_push_back");
void string_replace(void* self, size_t position, size_t removed, const void* text, size_t count, size_t width)
    asm("__minicpp_string_replace");
void string_replace_filled(void* self, size_t position, size_t removed, size_t count, unsigned fill, size_t width)
    asm("__minicpp_string_replace_filled");
void string_erase(void* self, size_t position, size_t count, size_t width) asm("__minicpp_string_erase");
void string_resize(void* self, size_t size, unsigned fill, size_t width) asm("__minicpp_string_resize");
void string_reserve(void* self, size_t capacity, size_t width) asm("__minicpp_string_reserve");
void string_shrink_to_fit(void* self, size_t width) asm("__minicpp_string_shrink_to_fit");
// How many characters of a text of `size` the range (position, count) covers. Throws in the name of `function`.
size_t string_clamp(size_t size, size_t position, size_t count, const char* function) asm("__minicpp_string_clamp");

// Selects the constructor behind operator+.
enum class joining {};

}  // namespace detail

inline namespace minicpp {

// Overloads for string_view are templates so that other arguments rule them out without completing that class.
template <class Char, class Traits, class Allocator>
class basic_string {
    static_assert(__is_same(Allocator, allocator<Char>), "not supported by minicpp: a string with its own allocator");

    Char* data_;
    size_t size_;
    union {
        size_t heap_bytes_;
        Char local_[16 / sizeof(Char)];
    };

    size_t clamp(size_t position, size_t count, const char* function) const {
        return detail::string_clamp(size_, position, count, function);
    }
    basic_string(const basic_string& other, size_t position, size_t count, const char* function) {
        detail::string_construct_part(this, &other, position, count, function, sizeof(Char));
    }

public:
    using traits_type = Traits;
    using value_type = Char;
    using allocator_type = Allocator;
    using size_type = size_t;
    using difference_type = ptrdiff_t;
    using reference = Char&;
    using const_reference = const Char&;
    using pointer = Char*;
    using const_pointer = const Char*;
    using iterator = detail::pointer_iterator<Char>;
    using const_iterator = detail::pointer_iterator<const Char>;
    using reverse_iterator = std::reverse_iterator<iterator>;
    using const_reverse_iterator = std::reverse_iterator<const_iterator>;

    static constexpr size_t npos = -1;

    // Construction

    basic_string() noexcept : data_(local_), size_(0), heap_bytes_(0) {}
    basic_string(const Char* text) { detail::string_construct(this, text, npos, sizeof(Char)); }
    basic_string(const Char* text, size_t count) { detail::string_construct(this, text, count, sizeof(Char)); }
    basic_string(const basic_string& other) { detail::string_construct(this, other.data_, other.size_, sizeof(Char)); }
    basic_string(basic_string&& other) noexcept { detail::string_construct_moved(this, &other); }
    basic_string(const basic_string& other, size_t position, size_t count = npos)
        : basic_string(other, position, count, "basic_string::basic_string") {}
    basic_string(size_t count, Char fill) { detail::string_construct_filled(this, count, fill, sizeof(Char)); }
    basic_string(initializer_list<Char> list) : basic_string(list.begin(), list.size()) {}
    template <class T>
    explicit basic_string(basic_string_view<Char, T> text) : basic_string(text.data(), text.size()) {}
    template <class T>
    basic_string(basic_string_view<Char, T> text, size_t position, size_t count)
        : basic_string(text.substr(position, count)) {}
    template <class Iterator, class = detail::category_of<Iterator>>
    basic_string(Iterator first, Iterator last) : basic_string() {
        if constexpr (__is_same(Iterator, Char*) || __is_same(Iterator, const Char*) || __is_same(Iterator, iterator) ||
                      __is_same(Iterator, const_iterator)) {
            assign(detail::bare_iterator(first), last - first);
        } else {
            if constexpr (detail::is_random_access<Iterator>) reserve(last - first);
            for (; first != last; ++first) push_back(*first);
        }
    }
    template <class T> explicit basic_string(const allocator<T>&) noexcept : basic_string() {}
    template <class Source, class T> basic_string(const Source& source, const allocator<T>&) : basic_string(source) {}
    basic_string(detail::joining, const Char* left, size_t left_count, const Char* right, size_t right_count) {
        detail::string_construct_joined(this, left, left_count, right, right_count, sizeof(Char));
    }
    ~basic_string() { detail::string_destroy(this); }

    // Assignment

    basic_string& operator=(const basic_string& other) { return assign(other.data_, other.size_); }
    basic_string& operator=(basic_string&& other) noexcept {
        detail::string_assign_moved(this, &other, sizeof(Char));
        return *this;
    }
    basic_string& operator=(const Char* text) { return assign(text, npos); }
    basic_string& operator=(Char character) { return assign(&character, 1); }
    basic_string& operator=(initializer_list<Char> list) { return assign(list); }
    template <class T> basic_string& operator=(basic_string_view<Char, T> text) { return assign(text); }

    basic_string& assign(const Char* text, size_t count = npos) {
        detail::string_assign(this, text, count, sizeof(Char));
        return *this;
    }
    basic_string& assign(const basic_string& other, size_t position = 0, size_t count = npos) {
        return assign(other.data_ + position, other.clamp(position, count, "basic_string::assign"));
    }
    basic_string& assign(basic_string&& other) noexcept { return *this = static_cast<basic_string&&>(other); }
    basic_string& assign(size_t count, Char fill) { return replace(size_t(0), size_, count, fill); }
    basic_string& assign(initializer_list<Char> list) { return assign(list.begin(), list.size()); }
    template <class T>
    basic_string& assign(basic_string_view<Char, T> text, size_t position = 0, size_t count = npos) {
        text = text.substr(position, count);
        return assign(text.data(), text.size());
    }
    template <class Iterator, class = detail::category_of<Iterator>>
    basic_string& assign(Iterator first, Iterator last) { return *this = basic_string(first, last); }

    // Access

    const Char* c_str() const noexcept { return data_; }
    const Char* data() const noexcept { return data_; }
    Char* data() noexcept { return data_; }
    operator basic_string_view<Char, Traits>() const noexcept { return {data_, size_}; }
    Allocator get_allocator() const noexcept { return Allocator(); }

    // The terminator may be read too.
    const Char& operator[](size_t index) const noexcept {
        if constexpr (detail::checked) {
            if (index > size_) detail::index_out_of_range("string::operator[]", index, size_);
        }
        return data_[index];
    }
    Char& operator[](size_t index) noexcept {
        if constexpr (detail::checked) {
            if (index > size_) detail::index_out_of_range("string::operator[]", index, size_);
        }
        return data_[index];
    }
    const Char& at(size_t index) const { return const_cast<basic_string*>(this)->at(index); }
    Char& at(size_t index) {
        if (index >= size_) {
            detail::throw_out_of_range("basic_string::at: __n (which is %zu) >= this->size() (which is %zu)", index,
                                       size_);
        }
        return data_[index];
    }
    const Char& front() const noexcept { return const_cast<basic_string*>(this)->front(); }
    Char& front() noexcept {
        if constexpr (detail::checked) detail::check(size_ > 0, "string::front on an empty string");
        return data_[0];
    }
    const Char& back() const noexcept { return const_cast<basic_string*>(this)->back(); }
    Char& back() noexcept {
        if constexpr (detail::checked) detail::check(size_ > 0, "string::back on an empty string");
        return data_[size_ - 1];
    }

    iterator begin() noexcept { return iterator(data_); }
    iterator end() noexcept { return iterator(data_ + size_); }
    const_iterator begin() const noexcept { return const_iterator(data_); }
    const_iterator end() const noexcept { return const_iterator(data_ + size_); }
    const_iterator cbegin() const noexcept { return begin(); }
    const_iterator cend() const noexcept { return end(); }
    reverse_iterator rbegin() noexcept { return reverse_iterator(end()); }
    reverse_iterator rend() noexcept { return reverse_iterator(begin()); }
    const_reverse_iterator rbegin() const noexcept { return const_reverse_iterator(end()); }
    const_reverse_iterator rend() const noexcept { return const_reverse_iterator(begin()); }
    const_reverse_iterator crbegin() const noexcept { return rbegin(); }
    const_reverse_iterator crend() const noexcept { return rend(); }

    // Size and capacity

    size_t size() const noexcept { return size_; }
    size_t length() const noexcept { return size_; }
    bool empty() const noexcept { return size_ == 0; }
    size_t max_size() const noexcept { return npos / 4 / sizeof(Char); }
    size_t capacity() const noexcept { return (data_ == local_ ? sizeof local_ : heap_bytes_) / sizeof(Char) - 1; }
    void reserve(size_t capacity = 0) { detail::string_reserve(this, capacity, sizeof(Char)); }
    void shrink_to_fit() { detail::string_shrink_to_fit(this, sizeof(Char)); }
    void resize(size_t size, Char fill = Char()) { detail::string_resize(this, size, fill, sizeof(Char)); }
    void clear() noexcept { data_[size_ = 0] = Char(); }
    void swap(basic_string& other) noexcept { detail::string_swap(this, &other); }

    // Adding at the end

    void push_back(Char character) {
        Char* data = data_;
        size_t size = size_ + 1;
        if (data == local_ || size * sizeof(Char) >= heap_bytes_) {
            return detail::string_push_back(this, character, sizeof(Char));
        }
        size_ = size;
        data[size - 1] = character;
        data[size] = Char();
    }
    void pop_back() noexcept {
        if constexpr (detail::checked) detail::check(size_ > 0, "string::pop_back on an empty string");
        data_[--size_] = Char();
    }

    basic_string& operator+=(const basic_string& other) { return append(other.data_, other.size_); }
    basic_string& operator+=(const Char* text) { return append(text, npos); }
    basic_string& operator+=(Char character) {
        push_back(character);
        return *this;
    }
    basic_string& operator+=(initializer_list<Char> list) { return append(list); }
    template <class T> basic_string& operator+=(basic_string_view<Char, T> text) { return append(text); }

    basic_string& append(const Char* text, size_t count = npos) {
        detail::string_append(this, text, count, sizeof(Char));
        return *this;
    }
    basic_string& append(const basic_string& other) { return append(other.data_, other.size_); }
    basic_string& append(const basic_string& other, size_t position, size_t count = npos) {
        return append(other.data_ + position, other.clamp(position, count, "basic_string::append"));
    }
    basic_string& append(size_t count, Char fill) { return replace(size_, 0, count, fill); }
    basic_string& append(initializer_list<Char> list) { return append(list.begin(), list.size()); }
    template <class T>
    basic_string& append(basic_string_view<Char, T> text, size_t position = 0, size_t count = npos) {
        text = text.substr(position, count);
        return append(text.data(), text.size());
    }
    template <class Iterator, class = detail::category_of<Iterator>>
    basic_string& append(Iterator first, Iterator last) { return append(basic_string(first, last)); }

    // Editing by index

    basic_string& replace(size_t at, size_t removed, const Char* text, size_t count = npos) {
        detail::string_replace(this, at, removed, text, count, sizeof(Char));
        return *this;
    }
    basic_string& replace(size_t at, size_t removed, const basic_string& other, size_t position = 0,
                          size_t count = npos) {
        return replace(at, removed, other.data_ + position, other.clamp(position, count, "basic_string::replace"));
    }
    basic_string& replace(size_t at, size_t removed, size_t count, Char fill) {
        detail::string_replace_filled(this, at, removed, count, fill, sizeof(Char));
        return *this;
    }
    template <class T>
    basic_string& replace(size_t at, size_t removed, basic_string_view<Char, T> text, size_t position = 0,
                          size_t count = npos) {
        text = text.substr(position, count);
        return replace(at, removed, text.data(), text.size());
    }

    basic_string& insert(size_t at, const Char* text, size_t count = npos) { return replace(at, 0, text, count); }
    basic_string& insert(size_t at, const basic_string& other) { return replace(at, 0, other.data_, other.size_); }
    basic_string& insert(size_t at, const basic_string& other, size_t position, size_t count = npos) {
        return replace(at, 0, other.data_ + position, other.clamp(position, count, "basic_string::insert"));
    }
    basic_string& insert(size_t at, size_t count, Char fill) {
        return replace(at, clamp(at, 0, "basic_string::insert"), count, fill);
    }
    template <class T>
    basic_string& insert(size_t at, basic_string_view<Char, T> text, size_t position = 0, size_t count = npos) {
        return replace(at, 0, text, position, count);
    }

    basic_string& erase(size_t at = 0, size_t count = npos) {
        detail::string_erase(this, at, count, sizeof(Char));
        return *this;
    }

    // Editing by iterator

    template <class... Source>
    basic_string& replace(const_iterator first, const_iterator last, const Source&... source) {
        return replace(first.base() - data_, last - first, basic_string(source...));
    }
    basic_string& replace(const_iterator first, const_iterator last, initializer_list<Char> list) {
        return replace(first.base() - data_, last - first, list.begin(), list.size());
    }

    iterator insert(const_iterator at, Char character) { return insert(at, size_t(1), character); }
    iterator insert(const_iterator at, size_t count, Char fill) {
        size_t index = at.base() - data_;
        return iterator(replace(index, 0, count, fill).data_ + index);
    }
    iterator insert(const_iterator at, initializer_list<Char> list) { return insert(at, list.begin(), list.end()); }
    template <class Iterator, class = detail::category_of<Iterator>>
    iterator insert(const_iterator at, Iterator first, Iterator last) {
        size_t index = at.base() - data_;
        return iterator(insert(index, basic_string(first, last)).data_ + index);
    }

    iterator erase(const_iterator at) { return erase(at, at + 1); }
    iterator erase(const_iterator first, const_iterator last) {
        size_t index = first.base() - data_;
        return iterator(erase(index, last - first).data_ + index);
    }

    // Parts and comparison

    basic_string substr(size_t position = 0, size_t count = npos) const {
        return basic_string(*this, position, count, "basic_string::substr");
    }
    size_t copy(Char* to, size_t count, size_t position = 0) const {
        count = clamp(position, count, "basic_string::copy");
        Traits::copy(to, data_ + position, count);
        return count;
    }

    int compare(const basic_string& other) const noexcept {
        return detail::compare_texts<Traits>(data_, size_, other.data_, other.size_);
    }
    int compare(const Char* text) const noexcept {
        return detail::compare_texts<Traits>(data_, size_, text, Traits::length(text));
    }
    template <class T> int compare(basic_string_view<Char, T> text) const noexcept { return compare(0, npos, text); }
    int compare(size_t at, size_t count, const Char* text, size_t text_count) const {
        return detail::compare_texts<Traits>(data_ + at, clamp(at, count, "basic_string::compare"), text, text_count);
    }
    int compare(size_t at, size_t count, const Char* text) const {
        return compare(at, count, text, Traits::length(text));
    }
    int compare(size_t at, size_t count, const basic_string& other, size_t position = 0,
                size_t other_count = npos) const {
        return compare(at, count, other.data_ + position, other.clamp(position, other_count, "basic_string::compare"));
    }
    template <class T>
    int compare(size_t at, size_t count, basic_string_view<Char, T> text, size_t position = 0,
                size_t text_count = npos) const {
        text = text.substr(position, text_count);
        return compare(at, count, text.data(), text.size());
    }

    template <class Part> bool contains(const Part& part) const noexcept { return find(part) != npos; }
    template <class Part>
    bool starts_with(const Part& part) const noexcept {
        return basic_string_view<Char, Traits>(*this).starts_with(part);
    }
    template <class Part>
    bool ends_with(const Part& part) const noexcept { return basic_string_view<Char, Traits>(*this).ends_with(part); }

    // Searching

    size_t find(const Char* text, size_t from, size_t count) const noexcept {
        return detail::find_text<Traits>(data_, size_, text, from, count);
    }
    size_t find(const Char* text, size_t from = 0) const noexcept { return find(text, from, Traits::length(text)); }
    size_t find(const basic_string& text, size_t from = 0) const noexcept { return find(text.data_, from, text.size_); }
    template <class T>
    size_t find(basic_string_view<Char, T> text, size_t from = 0) const noexcept {
        return find(text.data(), from, text.size());
    }
    size_t find(Char wanted, size_t from = 0) const noexcept {
        return detail::find_character<Traits>(data_, size_, wanted, from);
    }

    size_t rfind(const Char* text, size_t from, size_t count) const noexcept {
        return detail::find_last_text<Traits>(data_, size_, text, from, count);
    }
    size_t rfind(const Char* text, size_t from = npos) const noexcept {
        return rfind(text, from, Traits::length(text));
    }
    size_t rfind(const basic_string& text, size_t from = npos) const noexcept {
        return rfind(text.data_, from, text.size_);
    }
    template <class T>
    size_t rfind(basic_string_view<Char, T> text, size_t from = npos) const noexcept {
        return rfind(text.data(), from, text.size());
    }
    size_t rfind(Char wanted, size_t from = npos) const noexcept { return rfind(&wanted, from, 1); }

    size_t find_first_of(const Char* text, size_t from, size_t count) const noexcept {
        return detail::find_by_set<Traits>(data_, size_, text, from, count, detail::first_in_set);
    }
    size_t find_first_of(const Char* text, size_t from = 0) const noexcept {
        return find_first_of(text, from, Traits::length(text));
    }
    size_t find_first_of(const basic_string& text, size_t from = 0) const noexcept {
        return find_first_of(text.data_, from, text.size_);
    }
    template <class T>
    size_t find_first_of(basic_string_view<Char, T> text, size_t from = 0) const noexcept {
        return find_first_of(text.data(), from, text.size());
    }
    size_t find_first_of(Char wanted, size_t from = 0) const noexcept { return find_first_of(&wanted, from, 1); }

    size_t find_last_of(const Char* text, size_t from, size_t count) const noexcept {
        return detail::find_by_set<Traits>(data_, size_, text, from, count, detail::last_in_set);
    }
    size_t find_last_of(const Char* text, size_t from = npos) const noexcept {
        return find_last_of(text, from, Traits::length(text));
    }
    size_t find_last_of(const basic_string& text, size_t from = npos) const noexcept {
        return find_last_of(text.data_, from, text.size_);
    }
    template <class T>
    size_t find_last_of(basic_string_view<Char, T> text, size_t from = npos) const noexcept {
        return find_last_of(text.data(), from, text.size());
    }
    size_t find_last_of(Char wanted, size_t from = npos) const noexcept { return find_last_of(&wanted, from, 1); }

    size_t find_first_not_of(const Char* text, size_t from, size_t count) const noexcept {
        return detail::find_by_set<Traits>(data_, size_, text, from, count, detail::first_not_in_set);
    }
    size_t find_first_not_of(const Char* text, size_t from = 0) const noexcept {
        return find_first_not_of(text, from, Traits::length(text));
    }
    size_t find_first_not_of(const basic_string& text, size_t from = 0) const noexcept {
        return find_first_not_of(text.data_, from, text.size_);
    }
    template <class T>
    size_t find_first_not_of(basic_string_view<Char, T> text, size_t from = 0) const noexcept {
        return find_first_not_of(text.data(), from, text.size());
    }
    size_t find_first_not_of(Char wanted, size_t from = 0) const noexcept {
        return find_first_not_of(&wanted, from, 1);
    }

    size_t find_last_not_of(const Char* text, size_t from, size_t count) const noexcept {
        return detail::find_by_set<Traits>(data_, size_, text, from, count, detail::last_not_in_set);
    }
    size_t find_last_not_of(const Char* text, size_t from = npos) const noexcept {
        return find_last_not_of(text, from, Traits::length(text));
    }
    size_t find_last_not_of(const basic_string& text, size_t from = npos) const noexcept {
        return find_last_not_of(text.data_, from, text.size_);
    }
    template <class T>
    size_t find_last_not_of(basic_string_view<Char, T> text, size_t from = npos) const noexcept {
        return find_last_not_of(text.data(), from, text.size());
    }
    size_t find_last_not_of(Char wanted, size_t from = npos) const noexcept {
        return find_last_not_of(&wanted, from, 1);
    }
};

}  // namespace minicpp
}  // namespace std
