// How containers use their allocator, which they call `heap`.
//
// They keep plain pointers, and convert at these functions. They ask allocator_traits only about a program's own
// allocator, so that the default one costs a build nothing.
#pragma once
#include <bits/allocator_traits.h>
#include <bits/uses_allocator.h>

namespace std {

namespace pmr {
template <class T> class polymorphic_allocator;
}

namespace detail {

template <class Allocator> inline constexpr bool is_custom = true;
template <class T> inline constexpr bool is_custom<allocator<T>> = false;

// Whether the allocator goes along when its container is assigned or swapped.
template <class Allocator>
inline constexpr bool follows_copies = allocator_traits<Allocator>::propagate_on_container_copy_assignment::value;
template <class T> inline constexpr bool follows_copies<allocator<T>> = false;
template <class Allocator>
inline constexpr bool follows_moves = allocator_traits<Allocator>::propagate_on_container_move_assignment::value;
template <class T> inline constexpr bool follows_moves<allocator<T>> = false;
template <class Allocator>
inline constexpr bool follows_swaps = allocator_traits<Allocator>::propagate_on_container_swap::value;
template <class T> inline constexpr bool follows_swaps<allocator<T>> = false;

template <class Allocator> inline constexpr bool is_always_equal = allocator_traits<Allocator>::is_always_equal::value;
template <class T> inline constexpr bool is_always_equal<allocator<T>> = true;
// Whether a move assignment can always take the source's storage, and need never move its elements.
template <class Allocator> inline constexpr bool moves_storage = follows_moves<Allocator> || is_always_equal<Allocator>;

// The allocator that a container of nodes keeps.
template <class Allocator, class Node> struct node_heap : rebinding<Allocator, Node> {};
template <class T, class Node> struct node_heap<allocator<T>, Node> : just<allocator<T>> {};

template <class Allocator>
constexpr Allocator heap_for_copy(const Allocator& heap) {
    if constexpr (is_custom<Allocator>) return allocator_traits<Allocator>::select_on_container_copy_construction(heap);
    else return heap;
}

template <class Allocator>
constexpr void swap_heaps(Allocator& a, Allocator& b) noexcept {
    swap(a, b);
}

// The most objects of type T that a container can have.
template <class T, class Allocator>
constexpr size_t most_objects(const Allocator& heap) noexcept {
    size_t most = size_t(-1) / 2 / sizeof(T);
    if constexpr (is_custom<Allocator>) {
        size_t allowed = allocator_traits<Allocator>::max_size(heap);
        if (allowed < most) return allowed;
    }
    return most;
}

// The count must not be above `most_objects`.
template <class T, class Allocator>
constexpr T* allocate_with(Allocator& heap, size_t count) {
    if constexpr (__is_same(Allocator, allocator<T>)) {
        if (__builtin_is_constant_evaluated()) return heap.allocate(count);
    }
    if constexpr (is_custom<Allocator>) return detail::raw_address(heap.allocate(count));
    else if constexpr (alignof(T) > 16) return allocator<T>::allocate(count);
    else return static_cast<T*>(::operator new(count * sizeof(T)));
}

template <class T, class Allocator>
constexpr void deallocate_with(Allocator& heap, T* storage, size_t count) noexcept {
    if constexpr (__is_same(Allocator, allocator<T>)) {
        if (__builtin_is_constant_evaluated()) return heap.deallocate(storage, count);
    }
    if constexpr (is_custom<Allocator>) {
        heap.deallocate(pointer_traits<typename allocator_traits<Allocator>::pointer>::pointer_to(*storage), count);
    } else if constexpr (alignof(T) > 16) {
        allocator<T>::deallocate(storage, count);
    } else {
        ::operator delete((void*)storage, count * sizeof(T));
    }
}

// These two are only for a program's own allocator.
template <class Allocator, class T, class... Args>
constexpr void construct_with(Allocator& heap, T* place, Args&&... args) {
    allocator_traits<Allocator>::construct(heap, place, static_cast<Args&&>(args)...);
}
template <class Allocator, class T>
constexpr void destroy_with(Allocator& heap, T* object) noexcept {
    allocator_traits<Allocator>::destroy(heap, object);
}

// A program's own allocator, as the runtime sees it when it needs a table of pointers.
struct table_heap {
    void* (*allocate)(table_heap* self, size_t count);
    void (*deallocate)(table_heap* self, void* table, size_t count) noexcept;
};

template <class Allocator>
struct own_table_heap : table_heap {
    rebound<Allocator, void*> heap;

    explicit own_table_heap(const Allocator& source) : table_heap{allocate_table, deallocate_table}, heap(source) {}
    operator table_heap*() noexcept { return this; }

    static void* allocate_table(table_heap* self, size_t count) {
        return detail::allocate_with<void*>(static_cast<own_table_heap*>(self)->heap, count);
    }
    static void deallocate_table(table_heap* self, void* table, size_t count) noexcept {
        detail::deallocate_with(static_cast<own_table_heap*>(self)->heap, static_cast<void**>(table), count);
    }
};

// Yields something that converts to a `table_heap*`, which is null for `operator new`.
template <class Allocator>
auto table_heap_of(const Allocator& heap) {
    if constexpr (is_custom<Allocator>) return own_table_heap<Allocator>(heap);
    else return static_cast<table_heap*>(nullptr);
}
void free_table(table_heap* heap, void* table, size_t count) noexcept asm("__minicpp_free_table");

// For deduction guides, which must tell an allocator from a comparison or a hash.
template <class T, class = void> inline constexpr bool is_allocator = false;
template <class T>
inline constexpr bool is_allocator<T, void_t<typename T::value_type, allocate_call<T, size_t>>> = true;
template <class T> using if_allocator = enable_if_t<is_allocator<T>>;
template <class T> using unless_allocator = enable_if_t<!is_allocator<T>>;

}  // namespace detail
}  // namespace std
