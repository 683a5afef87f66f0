// Aligning raw storage, and the tools for it that older programs use.
#pragma once
#include <bits/scratch_buffer.h>

namespace std {

inline void* align(size_t alignment, size_t size, void*& start, size_t& space) noexcept {
    size_t padding = -(size_t)start & (alignment - 1);
    if (space < size || space - size < padding) return nullptr;
    space -= padding;
    return start = static_cast<char*>(start) + padding;
}

#if __cplusplus >= 202002L
template <size_t Alignment, class T> constexpr T* assume_aligned(T* pointer) noexcept { return pointer; }
#endif

template <class T>
pair<T*, ptrdiff_t> get_temporary_buffer(ptrdiff_t count) noexcept {
    for (; count > 0; count /= 2) {
        if (T* storage = detail::try_to_allocate<T>(count)) return {storage, count};
    }
    return {nullptr, 0};
}

template <class T>
void return_temporary_buffer(T* storage) noexcept {
    if constexpr (alignof(T) > 16) ::operator delete((void*)storage, align_val_t(alignof(T)));
    else ::operator delete((void*)storage);
}

inline namespace __minicpp {

template <class Output, class T>
class raw_storage_iterator : public iterator<output_iterator_tag, void, void, void, void> {
    Output place;

public:
    explicit raw_storage_iterator(Output first) : place(first) {}

    raw_storage_iterator& operator=(const T& value) {
        ::new ((void*)__builtin_addressof(*place)) T(value);
        return *this;
    }
    raw_storage_iterator& operator=(T&& value) {
        ::new ((void*)__builtin_addressof(*place)) T(std::move(value));
        return *this;
    }
    raw_storage_iterator& operator*() { return *this; }
    raw_storage_iterator& operator++() {
        ++place;
        return *this;
    }
    raw_storage_iterator operator++(int) { return raw_storage_iterator(place++); }
    Output base() const { return place; }
};

}  // namespace __minicpp
}  // namespace std
