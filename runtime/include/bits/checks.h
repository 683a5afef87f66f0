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
// The other two are the bounds of the allocation, or null where no other container can have an iterator.
void invalidate_iterators(const volatile void* first, const volatile void* last, const volatile void* storage,
                          const volatile void* storage_end) noexcept asm("__minicpp_check_invalidate_in_storage");
// The runtime, which has no checks, is about to print this value, or to read these characters.
void check_printed(long value) noexcept asm("__minicpp_put_nothing");
void check_text(const void* text, unsigned long count, unsigned long width) noexcept asm("__minicpp_check_text");

// The library owns this block, and may keep it to the end. It is no leak, nor is what it leads to.
void adopt_block(const volatile void* block) noexcept asm("__minicpp_check_adopt");
// The `size` bytes at `end` are spare room in a container's `storage`, and hold no value.
void mark_end(const volatile void* storage, const volatile void* end, unsigned long size) noexcept
    asm("__minicpp_check_mark_end");
// The same for an element that has been popped, to which a reference may remain.
void mark_removed(const volatile void* storage, const volatile void* element, unsigned long size) noexcept
    asm("__minicpp_check_mark_removed");
void check_same_container(const volatile void* a, const volatile void* b) noexcept
    asm("__minicpp_check_same_container");
void check_range_ends(const volatile void* first, const volatile void* last) noexcept asm("__minicpp_check_range_ends");

// A container that hands out an iterator into `storage` says so. See runtime/instruments/owners.c.
enum class container_kind { vector, vector_of_bool, string, deque, list };
void note_owner(container_kind kind, const void* container, const volatile void* storage) noexcept
    asm("__minicpp_check_note_owner");

// Unchecked code must overwrite the whole of such a mark when it builds an element, and hardly ever with the same bytes.
template <class T>
inline constexpr bool can_mark_vacant =
    sizeof(T) >= 4 && (__is_scalar(T) || (__is_trivial(T) && __has_unique_object_representations(T)));

constexpr void check_index(const char* what, unsigned long index, unsigned long size) noexcept {
    if (index >= size) index_out_of_range(what, index, size);
}

[[gnu::always_inline]] constexpr void check(bool holds, const char* what) noexcept {
    if (!holds) precondition_failed(what);
}

constexpr void check_ends_in_order(bool holds) noexcept {
    detail::check(holds, "the end of a range comes before its beginning");
}

// Whether it is one of the library's iterators with a `check_reaches`. A class derived from one may step otherwise.
template <class Iterator> inline constexpr bool checks_its_range = false;

// An algorithm is about to walk from `first` to `last`.
template <class Iterator>
constexpr void check_range(const Iterator& first, const Iterator& last) noexcept {
    if constexpr (__is_pointer(Iterator)) detail::check_ends_in_order(first <= last);
    else if constexpr (checks_its_range<Iterator>) first.check_reaches(last);
}

}  // namespace std::detail
