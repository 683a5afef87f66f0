// The default allocator.
#pragma once
#include <bits/throw.h>
#include <new>
#include <type_traits>

namespace std {

namespace detail {
template <class Pointer, class Size> struct allocation {
    Pointer ptr;
    Size count;
};
}  // namespace detail

#if __cplusplus >= 202302L
template <class Pointer, class Size = size_t> using allocation_result = detail::allocation<Pointer, Size>;
#endif

inline namespace __minicpp {

template <class T>
class allocator {
public:
    using value_type = T;
    using size_type = size_t;
    using difference_type = ptrdiff_t;
    using pointer = T*;
    using const_pointer = const T*;
    using reference = T&;
    using const_reference = const T&;
    using is_always_equal = true_type;
    using propagate_on_container_move_assignment = true_type;
    template <class U> struct rebind {
        using other = allocator<U>;
    };

    allocator() = default;
    template <class U> constexpr allocator(const allocator<U>&) noexcept {}

    static constexpr T* allocate(size_t count, const void* /* hint */ = nullptr) {
        if (count > size_t(-1) / sizeof(T)) detail::throw_bad_array_new_length();
        if constexpr (alignof(T) > 16) {
            return static_cast<T*>(::operator new(count * sizeof(T), align_val_t(alignof(T))));
        } else {
            return static_cast<T*>(::operator new(count * sizeof(T)));
        }
    }
    static constexpr detail::allocation<T*, size_t> allocate_at_least(size_t count) { return {allocate(count), count}; }
    static constexpr void deallocate(T* storage, size_t count) noexcept {
        if constexpr (alignof(T) > 16) ::operator delete((void*)storage, align_val_t(alignof(T)));
        else ::operator delete((void*)storage, count * sizeof(T));
    }

    constexpr T* address(T& object) const noexcept { return __builtin_addressof(object); }
    constexpr const T* address(const T& object) const noexcept { return __builtin_addressof(object); }
    constexpr size_t max_size() const noexcept { return size_t(-1) / 2 / sizeof(T); }
    template <class U, class... Args>
    constexpr void construct(U* place, Args&&... args) {
        ::new ((void*)place) U(static_cast<Args&&>(args)...);
    }
    template <class U> constexpr void destroy(U* object) { object->~U(); }

    template <class U> friend constexpr bool operator==(const allocator&, const allocator<U>&) noexcept { return true; }
    template <class U> friend constexpr bool operator!=(const allocator&, const allocator<U>&) noexcept {
        return false;
    }
};

template <>
class allocator<void> {
public:
    using value_type = void;
    using size_type = size_t;
    using difference_type = ptrdiff_t;
    using pointer = void*;
    using const_pointer = const void*;
    using is_always_equal = true_type;
    using propagate_on_container_move_assignment = true_type;
    template <class U> struct rebind {
        using other = allocator<U>;
    };

    allocator() = default;
    template <class U> constexpr allocator(const allocator<U>&) noexcept {}

    template <class U> friend constexpr bool operator==(const allocator&, const allocator<U>&) noexcept { return true; }
    template <class U> friend constexpr bool operator!=(const allocator&, const allocator<U>&) noexcept {
        return false;
    }
};

}  // namespace __minicpp
}  // namespace std
