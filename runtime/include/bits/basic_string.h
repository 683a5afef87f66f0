// The class basic_string.
#pragma once
#include <bits/string_twin.h>

namespace std {
namespace detail {

// Selects the constructor behind operator+.
enum class joining {};

// Whether Text converts to String's kind of view. Pointers and strings are ruled out without completing that class.
template <class Text, class String, class View, bool = __is_class(Text) && !__is_base_of(String, Text)>
inline constexpr bool is_view_like = false;
template <class Text, class String, class View>
inline constexpr bool is_view_like<Text, String, View, true> =
    __is_convertible(const Text&, View) && !__is_convertible(const Text&, typename View::const_pointer);

}  // namespace detail

inline namespace __minicpp {

template <class Char, class Traits, class Allocator>
class basic_string {
    static_assert(__is_same(Char, typename Allocator::value_type),
                  "the allocator must be for the type of the characters");
    static_assert(sizeof(Char) <= 4 && sizeof(Char) != 3, "not supported by minicpp: characters of this size");

    using twin = detail::string_twin<basic_string, Char>;
    using core = conditional_t<detail::is_custom<Allocator> || !__is_same(Traits, char_traits<Char>), twin,
                               detail::string_core>;
    friend twin;

    using view = basic_string_view<Char, Traits>;
    template <class Text> using if_view = enable_if_t<detail::is_view_like<Text, basic_string, view>, int>;

    Char* data_;
    size_t size_;
    union {
        size_t heap_bytes_;
        Char local_[16 / sizeof(Char)];
    };
    [[no_unique_address]] Allocator heap;

    constexpr size_t clamp(size_t position, size_t count, const char* function) const {
        if (__builtin_is_constant_evaluated()) return twin::clamp(size_, position, count, function);
        return core::clamp(size_, position, count, function);
    }
    constexpr basic_string(const basic_string& other, size_t position, size_t count, const char* function) : heap() {
        if (__builtin_is_constant_evaluated()) twin::construct_part(this, &other, position, count, function);
        else core::construct_part(this, &other, position, count, function, sizeof(Char));
    }
    template <class Range> constexpr basic_string gathered(Range& range) const {
        return {detail::from_range_tag(), range, heap};
    }

    constexpr void note_owner() const noexcept {
        if (!detail::is_custom<Allocator> && !__builtin_is_constant_evaluated()) {
            detail::note_owner(detail::container_kind::string, &data_, data_);
        }
    }
    // The standard lets any change invalidate every iterator. Those whose characters move are sure to go wrong.
    constexpr void invalidate_from(size_t at) const noexcept {
        if (at >= size_ || __builtin_is_constant_evaluated()) return;
        detail::invalidate_iterators(data_ + at, data_ + size_, data_ == local_ ? nullptr : data_, nullptr);
    }

public:
    using traits_type = Traits;
    using value_type = Char;
    using allocator_type = Allocator;
    using size_type = size_t;
    using difference_type = ptrdiff_t;
    using reference = Char&;
    using const_reference = const Char&;
    using pointer = typename allocator_traits<Allocator>::pointer;
    using const_pointer = typename allocator_traits<Allocator>::const_pointer;
    using iterator = detail::pointer_iterator<Char, __string_tag>;
    using const_iterator = detail::pointer_iterator<const Char, __string_tag>;
    using reverse_iterator = std::reverse_iterator<iterator>;
    using const_reverse_iterator = std::reverse_iterator<const_iterator>;

    static constexpr size_t npos = -1;

    // Construction

    constexpr basic_string() noexcept(__is_nothrow_constructible(Allocator)) : data_(local_), size_(0), local_() {}
    constexpr basic_string(const Char* text) {
        if (__builtin_is_constant_evaluated()) twin::construct(this, text, npos);
        else core::construct(this, text, npos, sizeof(Char));
    }
    template <detail::refused_text Null> basic_string(Null) = delete;
    constexpr basic_string(const Char* text, size_t count) {
        if (__builtin_is_constant_evaluated()) twin::construct(this, text, count);
        else core::construct(this, text, count, sizeof(Char));
    }
    constexpr basic_string(size_t count, Char fill) {
        if (__builtin_is_constant_evaluated()) twin::construct_filled(this, count, fill);
        else core::construct_filled(this, count, fill, sizeof(Char));
    }
    constexpr basic_string(const basic_string& other) : heap(detail::heap_for_copy(other.heap)) {
        if (__builtin_is_constant_evaluated()) twin::construct(this, other.data_, other.size_);
        else core::construct(this, other.data_, other.size_, sizeof(Char));
    }
    constexpr basic_string(basic_string&& other) noexcept : heap(static_cast<Allocator&&>(other.heap)) {
        if (__builtin_is_constant_evaluated()) twin::construct_moved(this, &other);
        else core::construct_moved(this, &other);
    }

    // The forms above are so common that they are spared a default argument.
    constexpr explicit basic_string(const Allocator& source) noexcept
        : data_(local_), size_(0), local_(), heap(source) {}
    template <class Source = Allocator, class = detail::if_allocator<Source>>
    constexpr basic_string(const Char* text, const Allocator& source) : basic_string(text, npos, source) {}
    constexpr basic_string(const Char* text, size_t count, const Allocator& source) : heap(source) {
        if (__builtin_is_constant_evaluated()) twin::construct(this, text, count);
        else core::construct(this, text, count, sizeof(Char));
    }
    template <class Source = Allocator, class = detail::if_allocator<Source>>
    constexpr basic_string(size_t count, Char fill, const Allocator& source) : heap(source) {
        if (__builtin_is_constant_evaluated()) twin::construct_filled(this, count, fill);
        else core::construct_filled(this, count, fill, sizeof(Char));
    }
    constexpr basic_string(const basic_string& other, const Allocator& source)
        : basic_string(other.data_, other.size_, source) {}
    constexpr basic_string(basic_string&& other, const Allocator& source) : heap(source) {
        if (heap == other.heap) twin::construct_moved(this, &other);
        else twin::construct(this, other.data_, other.size_);
    }

    constexpr basic_string(const basic_string& other, size_t position, const Allocator& source = Allocator())
        : basic_string(other, position, npos, source) {}
    constexpr basic_string(const basic_string& other, size_t position, size_t count,
                           const Allocator& source = Allocator())
        : heap(source) {
        if (__builtin_is_constant_evaluated())
            twin::construct_part(this, &other, position, count, "basic_string::basic_string");
        else core::construct_part(this, &other, position, count, "basic_string::basic_string", sizeof(Char));
    }
    constexpr basic_string(initializer_list<Char> list, const Allocator& source = Allocator())
        : basic_string(list.begin(), list.size(), source) {}
    template <class Text, if_view<Text> = 0>
    constexpr explicit basic_string(const Text& text, const Allocator& source = Allocator())
        : basic_string(text, 0, npos, source) {}
    template <class Text, if_view<Text> = 0>
    constexpr basic_string(const Text& text, size_t position, size_t count, const Allocator& source = Allocator())
        : heap(source) {
        view part = view(text).substr(position, count);
        if (__builtin_is_constant_evaluated()) twin::construct(this, part.data(), part.size());
        else core::construct(this, part.data(), part.size(), sizeof(Char));
    }
    template <class Iterator, class = detail::if_iterator<Iterator>>
    constexpr basic_string(Iterator first, Iterator last, const Allocator& source = Allocator())
        : basic_string(source) {
        if constexpr (detail::checked) detail::check_range(first, last);
        if constexpr (__is_same(const typename detail::contiguous<Iterator>::element, const Char)) {
            assign(detail::bare_iterator(first), last - first);
        } else {
            if constexpr (detail::is_random_access<Iterator>) reserve(last - first);
            for (; first != last; ++first) push_back(*first);
        }
    }
    template <detail::range_of<Char> Range>
    constexpr basic_string(detail::from_range_tag, Range&& range, const Allocator& source = Allocator())
        : basic_string(source) {
        for (auto&& character : range) push_back(character);
    }
    constexpr basic_string(detail::joining, const basic_string& model, const Char* left, size_t left_count,
                           const Char* right, size_t right_count)
        : heap(detail::heap_for_copy(model.heap)) {
        if (__builtin_is_constant_evaluated()) twin::construct_joined(this, left, left_count, right, right_count);
        else core::construct_joined(this, left, left_count, right, right_count, sizeof(Char));
    }
    constexpr ~basic_string() {
        if (__builtin_is_constant_evaluated()) twin::destroy(this);
        else core::destroy(this);
    }

    // Assignment

    constexpr basic_string& operator=(const basic_string& other) {
        if constexpr (detail::follows_copies<Allocator>) {
            if (heap != other.heap) {
                basic_string copy(other, other.heap);
                twin::swap(this, &copy);
                detail::swap_heaps(heap, copy.heap);
            }
            heap = other.heap;
        }
        return assign(other.data_, other.size_);
    }
    constexpr basic_string& operator=(basic_string&& other) noexcept(detail::moves_storage<Allocator>) {
        if (__builtin_is_constant_evaluated()) twin::assign_moved(this, &other);
        else core::assign_moved(this, &other, sizeof(Char));
        return *this;
    }
    constexpr basic_string& operator=(const Char* text) { return assign(text, npos); }
    template <detail::refused_text Null> basic_string& operator=(Null) = delete;
    constexpr basic_string& operator=(Char character) { return assign(&character, 1); }
    constexpr basic_string& operator=(initializer_list<Char> list) { return assign(list); }
    template <class Text, if_view<Text> = 0>
    constexpr basic_string& operator=(const Text& text) {
        return assign(text);
    }

    constexpr basic_string& assign(const Char* text, size_t count = npos) {
        if (__builtin_is_constant_evaluated()) twin::assign(this, text, count);
        else core::assign(this, text, count, sizeof(Char));
        return *this;
    }
    constexpr basic_string& assign(const basic_string& other) { return *this = other; }
    constexpr basic_string& assign(const basic_string& other, size_t position, size_t count = npos) {
        return assign(other.data_ + position, other.clamp(position, count, "basic_string::assign"));
    }
    constexpr basic_string& assign(basic_string&& other) noexcept(detail::moves_storage<Allocator>) {
        return *this = static_cast<basic_string&&>(other);
    }
    constexpr basic_string& assign(size_t count, Char fill) { return replace(size_t(0), size_, count, fill); }
    constexpr basic_string& assign(initializer_list<Char> list) { return assign(list.begin(), list.size()); }
    template <class Text, if_view<Text> = 0>
    constexpr basic_string& assign(const Text& text, size_t position = 0, size_t count = npos) {
        view part = view(text).substr(position, count);
        return assign(part.data(), part.size());
    }
    template <class Iterator, class = detail::if_iterator<Iterator>>
    constexpr basic_string& assign(Iterator first, Iterator last) { return *this = basic_string(first, last, heap); }

    // Access

    constexpr const Char* c_str() const noexcept { return data_; }
    constexpr const Char* data() const noexcept { return data_; }
    constexpr Char* data() noexcept { return data_; }
    constexpr operator basic_string_view<Char, Traits>() const noexcept { return {data_, size_}; }
    constexpr Allocator get_allocator() const noexcept { return heap; }

    // The terminator may be read too.
    constexpr const Char& operator[](size_t index) const noexcept {
        if constexpr (detail::checked) {
            if (index > size_) detail::index_out_of_range("string::operator[]", index, size_);
        }
        return data_[index];
    }
    constexpr Char& operator[](size_t index) noexcept {
        if constexpr (detail::checked) {
            if (index > size_) detail::index_out_of_range("string::operator[]", index, size_);
        }
        return data_[index];
    }
    constexpr const Char& at(size_t index) const { return const_cast<basic_string*>(this)->at(index); }
    constexpr Char& at(size_t index) {
        if (index >= size_) {
            detail::throw_out_of_range("basic_string::at: __n (which is %zu) >= this->size() (which is %zu)", index,
                                       size_);
        }
        return data_[index];
    }
    constexpr const Char& front() const noexcept { return const_cast<basic_string*>(this)->front(); }
    constexpr Char& front() noexcept {
        if constexpr (detail::checked) detail::check(size_ > 0, "string::front on an empty string");
        return data_[0];
    }
    constexpr const Char& back() const noexcept { return const_cast<basic_string*>(this)->back(); }
    constexpr Char& back() noexcept {
        if constexpr (detail::checked) detail::check(size_ > 0, "string::back on an empty string");
        return data_[size_ - 1];
    }

    constexpr iterator begin() noexcept {
        if constexpr (detail::checked) note_owner();
        return iterator(data_);
    }
    constexpr iterator end() noexcept {
        if constexpr (detail::checked) note_owner();
        return iterator(data_ + size_);
    }
    constexpr const_iterator begin() const noexcept {
        if constexpr (detail::checked) note_owner();
        return const_iterator(data_);
    }
    constexpr const_iterator end() const noexcept {
        if constexpr (detail::checked) note_owner();
        return const_iterator(data_ + size_);
    }
    constexpr const_iterator cbegin() const noexcept { return begin(); }
    constexpr const_iterator cend() const noexcept { return end(); }
    constexpr reverse_iterator rbegin() noexcept { return reverse_iterator(end()); }
    constexpr reverse_iterator rend() noexcept { return reverse_iterator(begin()); }
    constexpr const_reverse_iterator rbegin() const noexcept { return const_reverse_iterator(end()); }
    constexpr const_reverse_iterator rend() const noexcept { return const_reverse_iterator(begin()); }
    constexpr const_reverse_iterator crbegin() const noexcept { return rbegin(); }
    constexpr const_reverse_iterator crend() const noexcept { return rend(); }

    // Size and capacity

    constexpr size_t size() const noexcept { return size_; }
    constexpr size_t length() const noexcept { return size_; }
    constexpr bool empty() const noexcept { return size_ == 0; }
    constexpr size_t max_size() const noexcept {
        return std::min(detail::most_objects<Char>(heap) - 1, npos / 4 / sizeof(Char));
    }
    constexpr size_t capacity() const noexcept {
        return (data_ == local_ ? sizeof local_ : heap_bytes_) / sizeof(Char) - 1;
    }
    constexpr void reserve(size_t capacity = 0) {
        if (__builtin_is_constant_evaluated()) twin::reserve(this, capacity);
        else core::reserve(this, capacity, sizeof(Char));
    }
    constexpr void shrink_to_fit() {
        if (__builtin_is_constant_evaluated()) twin::shrink_to_fit(this);
        else core::shrink_to_fit(this, sizeof(Char));
    }
    constexpr void resize(size_t size, Char fill = Char()) {
        if (__builtin_is_constant_evaluated()) twin::resize(this, size, fill);
        else core::resize(this, size, fill, sizeof(Char));
    }
    constexpr void clear() noexcept { data_[size_ = 0] = Char(); }
    template <class Operation>
    constexpr void resize_and_overwrite(size_t size, Operation overwrite) {
        resize(size);
        size_ = std::move(overwrite)(+data_, +size);
        data_[size_] = Char();
    }
    constexpr void swap(basic_string& other) noexcept {
        if (this == &other) return;
        if (__builtin_is_constant_evaluated()) twin::swap(this, &other);
        else core::swap(this, &other);
        if constexpr (detail::follows_swaps<Allocator>) detail::swap_heaps(heap, other.heap);
    }

    // Adding at the end

    constexpr void push_back(Char character) {
        Char* data = data_;
        size_t size = size_ + 1;
        if (data == local_ || size * sizeof(Char) >= heap_bytes_) {
            if (__builtin_is_constant_evaluated()) return twin::push_back(this, character);
            return core::push_back(this, character, sizeof(Char));
        }
        size_ = size;
        if constexpr (__is_same(Traits, char_traits<Char>)) data[size - 1] = character;
        else Traits::assign(data[size - 1], character);
        data[size] = Char();
    }
    constexpr void pop_back() noexcept {
        if constexpr (detail::checked) detail::check(size_ > 0, "string::pop_back on an empty string");
        data_[--size_] = Char();
    }

    constexpr basic_string& operator+=(const basic_string& other) { return append(other.data_, other.size_); }
    constexpr basic_string& operator+=(const Char* text) { return append(text, npos); }
    constexpr basic_string& operator+=(Char character) {
        push_back(character);
        return *this;
    }
    constexpr basic_string& operator+=(initializer_list<Char> list) { return append(list); }
    template <class Text, if_view<Text> = 0>
    constexpr basic_string& operator+=(const Text& text) {
        return append(text);
    }

    constexpr basic_string& append(const Char* text, size_t count = npos) {
        if (__builtin_is_constant_evaluated()) twin::append(this, text, count);
        else core::append(this, text, count, sizeof(Char));
        return *this;
    }
    constexpr basic_string& append(const basic_string& other) { return append(other.data_, other.size_); }
    constexpr basic_string& append(const basic_string& other, size_t position, size_t count = npos) {
        return append(other.data_ + position, other.clamp(position, count, "basic_string::append"));
    }
    constexpr basic_string& append(size_t count, Char fill) { return replace(size_, 0, count, fill); }
    constexpr basic_string& append(initializer_list<Char> list) { return append(list.begin(), list.size()); }
    template <class Text, if_view<Text> = 0>
    constexpr basic_string& append(const Text& text, size_t position = 0, size_t count = npos) {
        view part = view(text).substr(position, count);
        return append(part.data(), part.size());
    }
    template <class Iterator, class = detail::if_iterator<Iterator>>
    constexpr basic_string& append(Iterator first, Iterator last) { return append(basic_string(first, last, heap)); }

    // Editing by index

    constexpr basic_string& replace(size_t at, size_t removed, const Char* text, size_t count = npos) {
        if constexpr (detail::checked) {
            if (removed != (count == npos ? Traits::length(text) : count)) invalidate_from(at);
        }
        if (__builtin_is_constant_evaluated()) twin::replace(this, at, removed, text, count);
        else core::replace(this, at, removed, text, count, sizeof(Char));
        return *this;
    }
    constexpr basic_string& replace(size_t at, size_t removed, const basic_string& other, size_t position = 0,
                          size_t count = npos) {
        return replace(at, removed, other.data_ + position, other.clamp(position, count, "basic_string::replace"));
    }
    constexpr basic_string& replace(size_t at, size_t removed, size_t count, Char fill) {
        if constexpr (detail::checked) {
            if (removed != count) invalidate_from(at);
        }
        if (__builtin_is_constant_evaluated()) twin::replace_filled(this, at, removed, count, fill);
        else core::replace_filled(this, at, removed, count, fill, sizeof(Char));
        return *this;
    }
    template <class Text, if_view<Text> = 0>
    constexpr basic_string& replace(size_t at, size_t removed, const Text& text, size_t position = 0,
                          size_t count = npos) {
        view part = view(text).substr(position, count);
        return replace(at, removed, part.data(), part.size());
    }

    constexpr basic_string& insert(size_t at, const Char* text, size_t count = npos) {
        return replace(at, 0, text, count);
    }
    constexpr basic_string& insert(size_t at, const basic_string& other) {
        return replace(at, 0, other.data_, other.size_);
    }
    constexpr basic_string& insert(size_t at, const basic_string& other, size_t position, size_t count = npos) {
        return replace(at, 0, other.data_ + position, other.clamp(position, count, "basic_string::insert"));
    }
    constexpr basic_string& insert(size_t at, size_t count, Char fill) {
        return replace(at, clamp(at, 0, "basic_string::insert"), count, fill);
    }
    template <class Text, if_view<Text> = 0>
    constexpr basic_string& insert(size_t at, const Text& text, size_t position = 0, size_t count = npos) {
        return replace(at, 0, text, position, count);
    }

    constexpr basic_string& erase(size_t at = 0, size_t count = npos) {
        if constexpr (detail::checked) {
            if (count != 0) invalidate_from(at);
        }
        if (__builtin_is_constant_evaluated()) twin::erase(this, at, count);
        else core::erase(this, at, count, sizeof(Char));
        return *this;
    }

    // Editing by iterator

    constexpr basic_string& replace(const_iterator first, const_iterator last, const basic_string& other) {
        return replace(first.base() - data_, last - first, other);
    }
    template <class... Source> requires __is_constructible(basic_string, Source..., Allocator&)
    constexpr basic_string& replace(const_iterator first, const_iterator last, Source&&... source) {
        return replace(first.base() - data_, last - first, basic_string(static_cast<Source&&>(source)..., heap));
    }
    constexpr basic_string& replace(const_iterator first, const_iterator last, initializer_list<Char> list) {
        return replace(first.base() - data_, last - first, list.begin(), list.size());
    }

    constexpr iterator insert(const_iterator at, Char character) { return insert(at, size_t(1), character); }
    constexpr iterator insert(const_iterator at, size_t count, Char fill) {
        size_t index = at.base() - data_;
        return iterator(replace(index, 0, count, fill).data_ + index);
    }
    constexpr iterator insert(const_iterator at, initializer_list<Char> list) {
        return insert(at, list.begin(), list.end());
    }
    template <class Iterator, class = detail::if_iterator<Iterator>>
    constexpr iterator insert(const_iterator at, Iterator first, Iterator last) {
        size_t index = at.base() - data_;
        return iterator(insert(index, basic_string(first, last, heap)).data_ + index);
    }

    constexpr iterator erase(const_iterator at) {
        if constexpr (detail::checked) detail::check(at != end(), "erasing end() from a string");
        return erase(at, at + 1);
    }
    constexpr iterator erase(const_iterator first, const_iterator last) {
        if constexpr (detail::checked) first.check_reaches(last);
        size_t index = first.base() - data_;
        return iterator(erase(index, last - first).data_ + index);
    }

    // Editing with a range

    template <detail::range_of<Char> Range>
    constexpr basic_string& assign_range(Range&& range) { return assign(gathered(range)); }
    template <detail::range_of<Char> Range>
    constexpr basic_string& append_range(Range&& range) { return append(gathered(range)); }
    template <detail::range_of<Char> Range>
    constexpr iterator insert_range(const_iterator at, Range&& range) {
        size_t index = at.base() - data_;
        return iterator(insert(index, gathered(range)).data_ + index);
    }
    template <detail::range_of<Char> Range>
    constexpr basic_string& replace_with_range(const_iterator first, const_iterator last, Range&& range) {
        return replace(first, last, gathered(range));
    }

    // Parts and comparison

    constexpr basic_string substr(size_t position = 0, size_t count = npos) const {
        return basic_string(*this, position, count, "basic_string::substr");
    }
    constexpr size_t copy(Char* to, size_t count, size_t position = 0) const {
        count = clamp(position, count, "basic_string::copy");
        Traits::copy(to, data_ + position, count);
        return count;
    }

    constexpr int compare(const basic_string& other) const noexcept {
        return detail::compare_texts<Traits>(data_, size_, other.data_, other.size_);
    }
    constexpr int compare(const Char* text) const noexcept {
        return detail::compare_texts<Traits>(data_, size_, text, Traits::length(text));
    }
    template <class Text, if_view<Text> = 0>
    constexpr int compare(const Text& text) const noexcept {
        return compare(0, npos, text);
    }
    constexpr int compare(size_t at, size_t count, const Char* text, size_t text_count) const {
        return detail::compare_texts<Traits>(data_ + at, clamp(at, count, "basic_string::compare"), text, text_count);
    }
    constexpr int compare(size_t at, size_t count, const Char* text) const {
        return compare(at, count, text, Traits::length(text));
    }
    constexpr int compare(size_t at, size_t count, const basic_string& other, size_t position = 0,
                size_t other_count = npos) const {
        return compare(at, count, other.data_ + position, other.clamp(position, other_count, "basic_string::compare"));
    }
    template <class Text, if_view<Text> = 0>
    constexpr int compare(size_t at, size_t count, const Text& text, size_t position = 0,
                size_t text_count = npos) const {
        view part = view(text).substr(position, text_count);
        return compare(at, count, part.data(), part.size());
    }

    template <class Part> constexpr bool contains(const Part& part) const noexcept { return find(part) != npos; }
    template <class Part>
    constexpr bool starts_with(const Part& part) const noexcept {
        return basic_string_view<Char, Traits>(*this).starts_with(part);
    }
    template <class Part>
    constexpr bool ends_with(const Part& part) const noexcept {
        return basic_string_view<Char, Traits>(*this).ends_with(part);
    }

    // Searching

    constexpr size_t find(const Char* text, size_t from, size_t count) const noexcept {
        return detail::find_text<Traits>(data_, size_, text, from, count);
    }
    constexpr size_t find(const Char* text, size_t from = 0) const noexcept {
        return find(text, from, Traits::length(text));
    }
    constexpr size_t find(const basic_string& text, size_t from = 0) const noexcept {
        return find(text.data_, from, text.size_);
    }
    template <class Text, if_view<Text> = 0>
    constexpr size_t find(const Text& text, size_t from = 0) const noexcept {
        view wanted = text;
        return find(wanted.data(), from, wanted.size());
    }
    constexpr size_t find(Char wanted, size_t from = 0) const noexcept {
        return detail::find_character<Traits>(data_, size_, wanted, from);
    }

    constexpr size_t rfind(const Char* text, size_t from, size_t count) const noexcept {
        return detail::find_last_text<Traits>(data_, size_, text, from, count);
    }
    constexpr size_t rfind(const Char* text, size_t from = npos) const noexcept {
        return rfind(text, from, Traits::length(text));
    }
    constexpr size_t rfind(const basic_string& text, size_t from = npos) const noexcept {
        return rfind(text.data_, from, text.size_);
    }
    template <class Text, if_view<Text> = 0>
    constexpr size_t rfind(const Text& text, size_t from = npos) const noexcept {
        view wanted = text;
        return rfind(wanted.data(), from, wanted.size());
    }
    constexpr size_t rfind(Char wanted, size_t from = npos) const noexcept { return rfind(&wanted, from, 1); }

    constexpr size_t find_first_of(const Char* text, size_t from, size_t count) const noexcept {
        return detail::find_by_set<Traits>(data_, size_, text, from, count, detail::first_in_set);
    }
    constexpr size_t find_first_of(const Char* text, size_t from = 0) const noexcept {
        return find_first_of(text, from, Traits::length(text));
    }
    constexpr size_t find_first_of(const basic_string& text, size_t from = 0) const noexcept {
        return find_first_of(text.data_, from, text.size_);
    }
    template <class Text, if_view<Text> = 0>
    constexpr size_t find_first_of(const Text& text, size_t from = 0) const noexcept {
        view wanted = text;
        return find_first_of(wanted.data(), from, wanted.size());
    }
    constexpr size_t find_first_of(Char wanted, size_t from = 0) const noexcept {
        return find_first_of(&wanted, from, 1);
    }

    constexpr size_t find_last_of(const Char* text, size_t from, size_t count) const noexcept {
        return detail::find_by_set<Traits>(data_, size_, text, from, count, detail::last_in_set);
    }
    constexpr size_t find_last_of(const Char* text, size_t from = npos) const noexcept {
        return find_last_of(text, from, Traits::length(text));
    }
    constexpr size_t find_last_of(const basic_string& text, size_t from = npos) const noexcept {
        return find_last_of(text.data_, from, text.size_);
    }
    template <class Text, if_view<Text> = 0>
    constexpr size_t find_last_of(const Text& text, size_t from = npos) const noexcept {
        view wanted = text;
        return find_last_of(wanted.data(), from, wanted.size());
    }
    constexpr size_t find_last_of(Char wanted, size_t from = npos) const noexcept {
        return find_last_of(&wanted, from, 1);
    }

    constexpr size_t find_first_not_of(const Char* text, size_t from, size_t count) const noexcept {
        return detail::find_by_set<Traits>(data_, size_, text, from, count, detail::first_not_in_set);
    }
    constexpr size_t find_first_not_of(const Char* text, size_t from = 0) const noexcept {
        return find_first_not_of(text, from, Traits::length(text));
    }
    constexpr size_t find_first_not_of(const basic_string& text, size_t from = 0) const noexcept {
        return find_first_not_of(text.data_, from, text.size_);
    }
    template <class Text, if_view<Text> = 0>
    constexpr size_t find_first_not_of(const Text& text, size_t from = 0) const noexcept {
        view wanted = text;
        return find_first_not_of(wanted.data(), from, wanted.size());
    }
    constexpr size_t find_first_not_of(Char wanted, size_t from = 0) const noexcept {
        return find_first_not_of(&wanted, from, 1);
    }

    constexpr size_t find_last_not_of(const Char* text, size_t from, size_t count) const noexcept {
        return detail::find_by_set<Traits>(data_, size_, text, from, count, detail::last_not_in_set);
    }
    constexpr size_t find_last_not_of(const Char* text, size_t from = npos) const noexcept {
        return find_last_not_of(text, from, Traits::length(text));
    }
    constexpr size_t find_last_not_of(const basic_string& text, size_t from = npos) const noexcept {
        return find_last_not_of(text.data_, from, text.size_);
    }
    template <class Text, if_view<Text> = 0>
    constexpr size_t find_last_not_of(const Text& text, size_t from = npos) const noexcept {
        view wanted = text;
        return find_last_not_of(wanted.data(), from, wanted.size());
    }
    constexpr size_t find_last_not_of(Char wanted, size_t from = npos) const noexcept {
        return find_last_not_of(&wanted, from, 1);
    }
};

template <class Iterator, class Allocator = allocator<detail::value_of<Iterator>>,
          class = detail::if_iterator<Iterator>, class = detail::if_allocator<Allocator>>
basic_string(Iterator, Iterator, Allocator = Allocator())
    -> basic_string<detail::value_of<Iterator>, char_traits<detail::value_of<Iterator>>, Allocator>;
template <class Char, class Traits, class Allocator = allocator<Char>, class = detail::if_allocator<Allocator>>
explicit basic_string(basic_string_view<Char, Traits>, const Allocator& = Allocator())
    -> basic_string<Char, Traits, Allocator>;
template <class Char, class Traits, class Allocator = allocator<Char>, class = detail::if_allocator<Allocator>>
basic_string(basic_string_view<Char, Traits>, size_t, size_t, const Allocator& = Allocator())
    -> basic_string<Char, Traits, Allocator>;
#if __cplusplus >= 202302L
template <ranges::input_range R, class Allocator = allocator<ranges::range_value_t<R>>,
          class = detail::if_allocator<Allocator>>
basic_string(from_range_t, R&&, Allocator = Allocator())
    -> basic_string<ranges::range_value_t<R>, char_traits<ranges::range_value_t<R>>, Allocator>;
#endif

}  // namespace __minicpp
}  // namespace std
