// Making an object together with the block that counts its owners.
#pragma once
#include <bits/shared_ptr.h>

namespace std {
namespace detail {

// Asks for default-initialisation, which leaves numbers unset.
struct for_overwrite {};

template <class Allocator, class T>
void destroy_backwards(Allocator& heap, T* first, size_t count) noexcept {
    while (count-- > 0) {
        if constexpr (__is_array(T)) detail::destroy_backwards(heap, first[count], extent_v<T>);
        else detail::destroy_with(heap, first + count);
    }
}

// Builds `count` elements, which may be arrays, each from the one `value` if there is one.
template <class Allocator, class T, class... Value>
void construct_nested(Allocator& heap, T* first, size_t count, const Value&... value) {
    size_t built = 0;
    try {
        for (; built < count; ++built) {
            if constexpr (__is_array(T) && (__is_array(Value) || ...)) {
                size_t part = 0;
                try {
                    for (; part < extent_v<T>; ++part) detail::construct_nested(heap, first[built] + part, 1, value[part]...);
                } catch (...) {
                    detail::destroy_backwards(heap, first[built], part);
                    throw;
                }
            } else if constexpr (__is_array(T)) {
                detail::construct_nested(heap, first[built], extent_v<T>, value...);
            } else if constexpr ((__is_same(Value, for_overwrite) || ...)) {
                ::new ((void*)(first + built)) T;
            } else {
                detail::construct_with(heap, first + built, value...);
            }
        }
    } catch (...) {
        detail::destroy_backwards(heap, first, built);
        throw;
    }
}

// An array has its own storage, which its deleter returns.
template <class T, class Allocator, class... Value>
shared_ptr<T> make_shared_array(const Allocator& source, size_t count, const Value&... value) {
    using element = __remove_cv(remove_extent_t<T>);
    rebound<Allocator, __remove_cv(remove_all_extents_t<T>)> heap(source);
    rebound<Allocator, element> storage(source);
    element* elements = detail::raw_address(storage.allocate(count));
    try {
        detail::construct_nested(heap, elements, count, value...);
    } catch (...) {
        detail::deallocate_with(storage, elements, count);
        throw;
    }
    auto release = [heap, storage, count](element* first) mutable {
        detail::destroy_backwards(heap, first, count);
        detail::deallocate_with(storage, first, count);
    };
    return shared_ptr<T>(elements, release, source);
}

template <class T> concept sized_array = extent_v<T> > 0;
template <class T> concept unsized_array = __is_array(T) && extent_v<T> == 0;

}  // namespace detail

template <class T, class Allocator, class... Args> requires(!__is_array(T))
shared_ptr<T> allocate_shared(const Allocator& source, Args&&... args) {
    using block_type = detail::allocated_block<__remove_cv(T), Allocator>;
    block_type* block = detail::create_block<block_type>(source, static_cast<Args&&>(args)...);
    return shared_ptr<T>(detail::adopt_count(), __builtin_addressof(block->object), block);
}

template <class T, class... Args> requires(!__is_array(T))
shared_ptr<T> make_shared(Args&&... args) {
    using block_type = detail::object_block<__remove_cv(T)>;
    block_type* block = new block_type;
    block->owners = block->observers = 1;
    block->finish = block_type::end;
    try {
        return shared_ptr<T>(detail::adopt_count(), ::new ((void*)block->storage) T(static_cast<Args&&>(args)...), block);
    } catch (...) {
        delete block;
        throw;
    }
}

template <detail::unsized_array T, class Allocator>
shared_ptr<T> allocate_shared(const Allocator& source, size_t count) {
    return detail::make_shared_array<T>(source, count);
}
template <detail::unsized_array T, class Allocator>
shared_ptr<T> allocate_shared(const Allocator& source, size_t count, const remove_extent_t<T>& value) {
    return detail::make_shared_array<T>(source, count, value);
}
template <detail::sized_array T, class Allocator>
shared_ptr<T> allocate_shared(const Allocator& source) {
    return detail::make_shared_array<T>(source, extent_v<T>);
}
template <detail::sized_array T, class Allocator>
shared_ptr<T> allocate_shared(const Allocator& source, const remove_extent_t<T>& value) {
    return detail::make_shared_array<T>(source, extent_v<T>, value);
}

template <detail::unsized_array T> shared_ptr<T> make_shared(size_t count) {
    return detail::make_shared_array<T>(allocator<void>(), count);
}
template <detail::unsized_array T> shared_ptr<T> make_shared(size_t count, const remove_extent_t<T>& value) {
    return detail::make_shared_array<T>(allocator<void>(), count, value);
}
template <detail::sized_array T> shared_ptr<T> make_shared() {
    return detail::make_shared_array<T>(allocator<void>(), extent_v<T>);
}
template <detail::sized_array T> shared_ptr<T> make_shared(const remove_extent_t<T>& value) {
    return detail::make_shared_array<T>(allocator<void>(), extent_v<T>, value);
}

#if __cplusplus >= 202002L
template <detail::unsized_array T, class Allocator>
shared_ptr<T> allocate_shared_for_overwrite(const Allocator& source, size_t count) {
    return detail::make_shared_array<T>(source, count, detail::for_overwrite());
}
template <class T, class Allocator> requires(!detail::unsized_array<T>)
shared_ptr<T> allocate_shared_for_overwrite(const Allocator& source) {
    return detail::make_shared_array<T>(source, __is_array(T) ? extent_v<T> : 1, detail::for_overwrite());
}

template <detail::unsized_array T> shared_ptr<T> make_shared_for_overwrite(size_t count) {
    return std::allocate_shared_for_overwrite<T>(allocator<void>(), count);
}
template <class T> requires(!detail::unsized_array<T>)
shared_ptr<T> make_shared_for_overwrite() {
    return std::allocate_shared_for_overwrite<T>(allocator<void>());
}
#endif

}  // namespace std
