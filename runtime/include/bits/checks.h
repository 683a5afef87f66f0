// What `--checked` adds to the library. Write a check as `if constexpr (detail::checked) ...`.
#pragma once

namespace std::detail {

inline constexpr bool checked = __builtin_is_checked();

// Each stops the program with a report. `what` names the operation, as in "vector::operator[]".
[[noreturn]] void index_out_of_range(const char* what, unsigned long index, unsigned long size) noexcept
    asm("__minicpp_index_out_of_range");
// `what` is the whole cause, as in "vector::front on an empty vector".
[[noreturn]] void precondition_failed(const char* what) noexcept asm("__minicpp_precondition_failed");

// Iterators that point from `first` to `last`, both included, may only be assigned to from now on.
void invalidate_iterators(const volatile void* first, const volatile void* last) noexcept
    asm("__minicpp_check_invalidate_iterators");
// The runtime, which has no checks, is about to print this value, or to read these characters.
void check_printed(long value) noexcept asm("__minicpp_put_nothing");
void check_text(const void* text, unsigned long count, unsigned long width) noexcept asm("__minicpp_check_text");

// The library owns this block, and may keep it to the end. It is no leak, nor is what it leads to.
void adopt_block(const volatile void* block) noexcept asm("__minicpp_check_adopt");
// The `size` bytes at `end` are a container's spare room, which holds no value.
void mark_end(const volatile void* end, unsigned long size) noexcept asm("__minicpp_check_mark_end");
void check_same_container(const volatile void* a, const volatile void* b) noexcept
    asm("__minicpp_check_same_container");

constexpr void check_index(const char* what, unsigned long index, unsigned long size) noexcept {
    if (index >= size) index_out_of_range(what, index, size);
}

constexpr void check(bool holds, const char* what) noexcept {
    if (!holds) precondition_failed(what);
}

}  // namespace std::detail
