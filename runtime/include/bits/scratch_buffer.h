// Room that a stable algorithm moves elements aside into.
#pragma once
#include <bits/uninitialized.h>

namespace std {
namespace detail {

template <class T>
struct scratch_buffer {
    T* first;
    T* last;
    size_t capacity;

    explicit scratch_buffer(size_t count) : first(allocator<T>::allocate(count)), last(first), capacity(count) {}
    scratch_buffer(const scratch_buffer&) = delete;
    ~scratch_buffer() {
        clear();
        allocator<T>::deallocate(first, capacity);
    }

    template <class Iterator>
    void take(Iterator element) {
        ::new ((void*)last) T(std::move(*element));
        ++last;
    }
    void clear() noexcept {
        detail::destroy_elements(allocator<void>(), first, last);
        last = first;
    }
};

}  // namespace detail
}  // namespace std
