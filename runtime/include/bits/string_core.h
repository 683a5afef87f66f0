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

}  // namespace detail
}  // namespace std
