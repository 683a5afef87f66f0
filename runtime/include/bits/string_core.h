// The operations that change a string's length or storage. The runtime's basic_string.c does them.
#pragma once
#include <bits/basics.h>
#include <string_view>

namespace std {
namespace detail {

// `self` is a basic_string, and `width` the size of its characters. A count of -1 means "up to the terminator".
struct string_core {
    static void construct(void* self, const void* text, size_t count, size_t width) asm("__minicpp_string_construct");
    static void construct_part(void* self, const void* source, size_t position, size_t count, const char* function,
                               size_t width) asm("__minicpp_string_construct_part");
    static void construct_filled(void* self, size_t count, unsigned fill, size_t width)
        asm("__minicpp_string_construct_filled");
    static void construct_joined(void* self, const void* left, size_t left_count, const void* right,
                                 size_t right_count, size_t width) asm("__minicpp_string_construct_joined");
    static void construct_moved(void* self, void* source) noexcept asm("__minicpp_string_construct_moved");
    static void destroy(void* self) noexcept asm("__minicpp_string_destroy");
    static void swap(void* self, void* other) noexcept asm("__minicpp_string_swap");
    static void assign(void* self, const void* text, size_t count, size_t width) asm("__minicpp_string_assign");
    static void assign_moved(void* self, void* source, size_t width) noexcept asm("__minicpp_string_assign_moved");
    static void append(void* self, const void* text, size_t count, size_t width) asm("__minicpp_string_append");
    static void push_back(void* self, unsigned character, size_t width) asm("__minicpp_string_push_back");
    static void replace(void* self, size_t position, size_t removed, const void* text, size_t count, size_t width)
        asm("__minicpp_string_replace");
    static void replace_filled(void* self, size_t position, size_t removed, size_t count, unsigned fill, size_t width)
        asm("__minicpp_string_replace_filled");
    static void erase(void* self, size_t position, size_t count, size_t width) asm("__minicpp_string_erase");
    static void resize(void* self, size_t size, unsigned fill, size_t width) asm("__minicpp_string_resize");
    static void reserve(void* self, size_t capacity, size_t width) asm("__minicpp_string_reserve");
    static void shrink_to_fit(void* self, size_t width) asm("__minicpp_string_shrink_to_fit");
    // How many characters of a text of `size` the range (position, count) covers. Throws in the name of `function`.
    static size_t clamp(size_t size, size_t position, size_t count, const char* function)
        asm("__minicpp_string_clamp");
};

// The same for a string with a program's own allocator, which the runtime cannot call. Each operation makes room
// first, so that the runtime's never needs to.
template <class String, class Char>
struct allocated_string_core : string_core {
    static constexpr size_t width = sizeof(Char), terminated = -1;

    static void construct(String* self, const Char* text, size_t count, size_t) {
        if (!text && count) detail::throw_logic_error("basic_string: construction from null is not valid");
        construct_joined(self, text, count, text, 0, width);
    }
    static void construct_part(String* self, const String* source, size_t position, size_t count, const char* function,
                               size_t) {
        construct(self, source->data_ + position, clamp(source->size_, position, count, function), width);
    }
    static void construct_filled(String* self, size_t count, unsigned fill, size_t) {
        start(self, count);
        string_core::resize(self, count, fill, width);
    }
    static void construct_joined(String* self, const Char* left, size_t left_count, const Char* right,
                                 size_t right_count, size_t) {
        start(self, count_of(left, left_count) + count_of(right, right_count));
        string_core::append(self, left, left_count, width);
        string_core::append(self, right, right_count, width);
    }
    static void destroy(String* self) noexcept {
        if (self->data_ != self->local_) detail::deallocate_with(self->heap, self->data_, self->heap_bytes_ / width);
    }

    static void assign(String* self, const Char* text, size_t count, size_t) { replace(self, 0, self->size_, text, count, width); }
    static void assign_moved(String* self, String* source, size_t) {
        using Allocator = typename String::allocator_type;
        if (self == source) return;
        if (!moves_storage<Allocator> && self->heap != source->heap) return assign(self, source->data_, source->size_, width);
        destroy(self);
        if constexpr (follows_moves<Allocator>) self->heap = std::move(source->heap);
        construct_moved(self, source);
    }
    static void append(String* self, const Char* text, size_t count, size_t) { replace(self, self->size_, 0, text, count, width); }
    static void push_back(String* self, unsigned character, size_t) { replace_filled(self, self->size_, 0, 1, character, width); }

    static void replace(String* self, size_t position, size_t removed, const Char* text, size_t count, size_t) {
        count = count_of(text, count);
        if (size_t(text) - size_t(self->data_) < self->size_ * width) {
            const String copy(text, count, self->heap);
            return replace(self, position, removed, copy.data_, count, width);
        }
        make_room(self, position, removed, count);
        string_core::replace(self, position, removed, text, count, width);
    }
    static void replace_filled(String* self, size_t position, size_t removed, size_t count, unsigned fill, size_t) {
        make_room(self, position, removed, count);
        string_core::replace_filled(self, position, removed, count, fill, width);
    }
    static void resize(String* self, size_t size, unsigned fill, size_t) {
        reserve(self, size, width);
        string_core::resize(self, size, fill, width);
    }

    static void reserve(String* self, size_t wanted, size_t) {
        if (wanted <= self->capacity()) return;
        move_to_storage_for(self, std::max(wanted, std::min(2 * self->capacity(), self->max_size())));
    }
    static void shrink_to_fit(String* self, size_t) {
        if (self->data_ != self->local_ && self->size_ < self->capacity()) move_to_storage_for(self, self->size_);
    }

private:
    static size_t count_of(const Char* text, size_t count) {
        return count == terminated ? String::traits_type::length(text) : count;
    }

    // Makes an empty string with room for exactly `capacity` characters.
    static void start(String* self, size_t capacity) {
        string_core::construct_filled(self, 0, 0, width);
        if (capacity > self->capacity()) move_to_storage_for(self, capacity);
    }

    static void make_room(String* self, size_t position, size_t removed, size_t added) {
        size_t kept = self->size_ - clamp(self->size_, position, removed, "basic_string::replace");
        if (added > self->max_size() - kept) detail::throw_length_error("basic_string::_M_replace");
        reserve(self, kept + added, width);
    }

    static void move_to_storage_for(String* self, size_t capacity) {
        if (capacity > self->max_size()) detail::throw_length_error("basic_string::_M_create");
        bool fits_locally = capacity < sizeof self->local_ / width;
        Char* storage = fits_locally ? self->local_ : detail::allocate_with<Char>(self->heap, capacity + 1);
        Char* old_storage = self->data_;
        size_t old_count = self->capacity() + 1;
        detail::move_bytes(storage, old_storage, (self->size_ + 1) * width);
        if (old_storage != self->local_) detail::deallocate_with(self->heap, old_storage, old_count);
        if (!fits_locally) self->heap_bytes_ = (capacity + 1) * width;
        self->data_ = storage;
    }
};

}  // namespace detail
}  // namespace std
