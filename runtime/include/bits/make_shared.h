// Making an object together with the block that counts its owners.
#pragma once
#include <bits/shared_ptr.h>

namespace std {
namespace detail {

// An array has its own storage, which its deleter returns.
template <class T, class Allocator, class... Value>
shared_ptr<T> make_shared_array(const Allocator& source, size_t count, const Value&... value) {
    using element = __remove_cv(remove_extent_t<T>);
    static_assert(!__is_array(element), "not supported by minicpp: make_shared of an array of arrays");
    rebound<Allocator, element> heap(source);
    element* elements = detail::raw_address(heap.allocate(count));
    try {
        detail::construct_each(heap, elements, count, value...);
    } catch (...) {
        detail::deallocate_with(heap, elements, count);
        throw;
    }
    auto release = [heap, count](element* first) mutable {
        for (size_t left = count; left > 0; --left) detail::destroy_with(heap, first + (left - 1));
        detail::deallocate_with(heap, first, count);
    };
    return shared_ptr<T>(elements, release, source);
}

}  // namespace detail

template <class T, class Allocator, class... Args>
shared_ptr<T> allocate_shared(const Allocator& source, Args&&... args) {
    if constexpr (extent_v<T> > 0) {
        return detail::make_shared_array<T>(source, extent_v<T>, args...);
    } else if constexpr (__is_array(T)) {
        return detail::make_shared_array<T>(source, args...);
    } else {
        using block_type = detail::allocated_block<__remove_cv(T), Allocator>;
        block_type* block = detail::create_block<block_type>(source, static_cast<Args&&>(args)...);
        return shared_ptr<T>(detail::adopt_count(), __builtin_addressof(block->object), block);
    }
}

template <class T, class... Args>
shared_ptr<T> make_shared(Args&&... args) {
    if constexpr (__is_array(T)) {
        return std::allocate_shared<T>(allocator<void>(), args...);
    } else {
        using block_type = detail::object_block<__remove_cv(T)>;
        block_type* block = new block_type;
        block->owners = block->observers = 1;
        block->finish = block_type::end;
        try {
            return shared_ptr<T>(detail::adopt_count(), ::new ((void*)block->storage) T(static_cast<Args&&>(args)...),
                                 block);
        } catch (...) {
            delete block;
            throw;
        }
    }
}

}  // namespace std
