// The operations of string_core.h again, for where the runtime cannot do them: in a constant expression, and with a
// program's own allocator or traits.
#pragma once
#include <bits/string_core.h>
#include <bits/uninitialized.h>

namespace std::detail {

// Each takes the width of a character only to be called as string_core's are.
template <class String, class Char>
struct string_twin {
    static constexpr void construct(String* self, const Char* text, size_t count, size_t = 0) {
        if (!text && count) detail::throw_logic_error("basic_string: construction from null is not valid");
        construct_joined(self, text, count, text, 0);
    }
    static constexpr void construct_part(String* self, const String* source, size_t position, size_t count,
                                         const char* function, size_t = 0) {
        count = clamp(source->size_, position, count, function);
        construct(self, source->data_ + position, count);
    }
    static constexpr void construct_filled(String* self, size_t count, Char fill, size_t = 0) {
        start(self, count);
        resize(self, count, fill);
    }
    static constexpr void construct_joined(String* self, const Char* left, size_t left_count, const Char* right,
                                           size_t right_count, size_t = 0) {
        left_count = count_of(left, left_count);
        right_count = count_of(right, right_count);
        start(self, left_count + right_count);
        Char* gap = open_gap(self, 0, 0, left_count + right_count);
        copy(copy(gap, left, left_count), right, right_count);
    }
    static constexpr void construct_moved(String* self, String* source) noexcept { put(self, take(source)); }
    static constexpr void destroy(String* self) noexcept {
        if (self->data_ != self->local_) detail::deallocate_with(self->heap, self->data_, self->capacity() + 1);
    }
    static constexpr void swap(String* self, String* other) noexcept {
        contents held = take(self);
        put(self, take(other));
        put(other, held);
    }

    static constexpr void assign(String* self, const Char* text, size_t count, size_t = 0) {
        replace(self, 0, self->size_, text, count);
    }
    static constexpr void assign_moved(String* self, String* source, size_t = 0) {
        using Allocator = typename String::allocator_type;
        if (self == source) return;
        if (!moves_storage<Allocator> && self->heap != source->heap) return assign(self, source->data_, source->size_);
        destroy(self);
        if constexpr (follows_moves<Allocator>) self->heap = std::move(source->heap);
        construct_moved(self, source);
    }
    static constexpr void append(String* self, const Char* text, size_t count, size_t = 0) {
        replace(self, self->size_, 0, text, count);
    }
    static constexpr void push_back(String* self, Char character, size_t = 0) {
        traits::assign(*open_gap(self, self->size_, 0, 1), character);
    }
    static constexpr void replace(String* self, size_t position, size_t removed, const Char* text, size_t count,
                                  size_t = 0) {
        count = count_of(text, count);
        // A constant expression cannot ask whether the text lies within the string.
        if (__builtin_is_constant_evaluated() || size_t(text) - size_t(self->data_) < self->size_ * sizeof(Char)) {
            const String saved(text, count, self->heap);
            copy(open_gap(self, position, removed, count), saved.data_, count);
        } else {
            copy(open_gap(self, position, removed, count), text, count);
        }
    }
    static constexpr void replace_filled(String* self, size_t position, size_t removed, size_t count, Char fill,
                                         size_t = 0) {
        traits::assign(open_gap(self, position, removed, count), count, fill);
    }
    static constexpr void erase(String* self, size_t position, size_t count, size_t = 0) {
        open_gap(self, position, clamp(self->size_, position, count, "basic_string::erase"), 0);
    }
    static constexpr void resize(String* self, size_t size, Char fill, size_t = 0) {
        if (size < self->size_) erase(self, size, String::npos);
        else replace_filled(self, self->size_, 0, size - self->size_, fill);
    }

    static constexpr void reserve(String* self, size_t wanted, size_t = 0) {
        if (wanted <= self->capacity()) return;
        move_to_storage_for(self, std::max(wanted, std::min(2 * self->capacity(), self->max_size())));
    }
    static constexpr void shrink_to_fit(String* self, size_t = 0) {
        if (self->data_ != self->local_ && self->size_ < self->capacity()) move_to_storage_for(self, self->size_);
    }
    static constexpr size_t clamp(size_t size, size_t position, size_t count, const char* function) {
        if (position > size) string_core::clamp(size, position, count, function);
        return std::min(count, size - position);
    }

private:
    using traits = typename String::traits_type;

    static constexpr size_t local_count = 16 / sizeof(Char);

    // A string's text on its way to another string. `storage` is null if the text is in `local`.
    struct contents {
        Char* storage;
        size_t size, heap_bytes;
        Char local[local_count];
    };

    static constexpr size_t count_of(const Char* text, size_t count) {
        return count == String::npos ? traits::length(text) : count;
    }
    static constexpr Char* copy(Char* to, const Char* from, size_t count) {
        if constexpr (__is_same(traits, char_traits<Char>)) return std::copy(from, from + count, to);
        if (count == 1) traits::assign(*to, *from);
        else if (count > 1) traits::copy(to, from, count);
        return to + count;
    }

    static constexpr void use_local_storage(String* self) noexcept {
        for (size_t i = 0; i < local_count; ++i) self->local_[i] = Char();
        self->data_ = self->local_;
    }
    // Makes an empty string with room for exactly `capacity` characters.
    static constexpr void start(String* self, size_t capacity) {
        use_local_storage(self);
        self->size_ = 0;
        if (capacity >= local_count) move_to_storage_for(self, capacity);
    }

    static constexpr contents take(String* self) noexcept {
        contents taken{nullptr, self->size_, 0, {}};
        if (self->data_ == self->local_) copy(taken.local, self->data_, self->size_);
        else taken.storage = self->data_, taken.heap_bytes = self->heap_bytes_;
        use_local_storage(self);
        self->size_ = 0;
        return taken;
    }
    static constexpr void put(String* self, const contents& taken) noexcept {
        use_local_storage(self);
        self->size_ = taken.size;
        if (taken.storage) self->data_ = taken.storage, self->heap_bytes_ = taken.heap_bytes;
        else copy(self->data_, taken.local, taken.size);
    }

    // Replaces `removed` characters at `position` by `added` ones that the caller must then write.
    static constexpr Char* open_gap(String* self, size_t position, size_t removed, size_t added) {
        size_t kept = self->size_ - clamp(self->size_, position, removed, "basic_string::replace");
        if (added > self->max_size() - kept) detail::throw_length_error("basic_string::_M_replace");
        reserve(self, kept + added);
        Char *gap = self->data_ + position, *end = self->data_ + self->size_ + 1;
        Char* tail = gap + (self->size_ - kept);
        if (gap + added > tail) std::copy_backward(tail, end, gap + added + (end - tail));
        else std::copy(tail, end, gap + added);
        self->size_ = kept + added;
        return gap;
    }

    static constexpr void move_to_storage_for(String* self, size_t capacity) {
        if (capacity > self->max_size()) detail::throw_length_error("basic_string::_M_create");
        Char* storage = capacity < local_count ? nullptr : detail::allocate_with<Char>(self->heap, capacity + 1);
        contents old = take(self);
        if (storage) {
            if (__builtin_is_constant_evaluated()) detail::construct_each(allocator<Char>(), storage, capacity + 1);
            self->data_ = storage;
            self->heap_bytes_ = (capacity + 1) * sizeof(Char);
        }
        *copy(self->data_, old.storage ? old.storage : old.local, old.size) = Char();
        self->size_ = old.size;
        if (old.storage) detail::deallocate_with(self->heap, old.storage, old.heap_bytes / sizeof(Char));
    }
};

}  // namespace std::detail
