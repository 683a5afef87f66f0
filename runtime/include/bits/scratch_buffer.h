// Room that a stable algorithm moves elements aside into.
#pragma once
#include <bits/element_moves.h>
#include <bits/uninitialized.h>

namespace std {
namespace detail {

// Yields null if there is no memory.
template <class T>
T* try_to_allocate(size_t count) noexcept {
    if (count > size_t(-1) / 2 / sizeof(T)) return nullptr;
    if constexpr (alignof(T) > 16) return (T*)::operator new(count * sizeof(T), align_val_t(alignof(T)), nothrow);
    else return (T*)::operator new(count * sizeof(T), nothrow);
}

// `first` is null if the room could not be had. The algorithm must then work in place.
template <class T>
struct scratch_buffer {
    T* first;
    T* last;
    size_t capacity;

    explicit scratch_buffer(size_t count) : first(detail::try_to_allocate<T>(count)), last(first), capacity(count) {}
    scratch_buffer(const scratch_buffer&) = delete;
    ~scratch_buffer() {
        clear();
        if (first) allocator<T>::deallocate(first, capacity);
    }

    template <class Iterator>
    void take(Iterator element) {
        ::new ((void*)last) T(detail::move_at(element));
        ++last;
    }
    void clear() noexcept {
        detail::destroy_elements(allocator<void>(), first, last);
        last = first;
    }
};

}  // namespace detail
}  // namespace std
