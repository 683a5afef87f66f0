// Building objects in raw storage. If one constructor throws, those already built are destroyed.
#pragma once
#include <bits/basics.h>

namespace std {
namespace detail {

// Whether copying the bytes is as good as a move followed by destroying the source. Library types
// that never point into themselves say so too.
template <class T>
inline constexpr bool relocates_as_bytes = __is_trivially_copyable(T) && __is_trivially_constructible(T, T&&);

// In each function below, `heap` is the allocator of the container that the objects belong to.

template <class Allocator, class Iterator>
constexpr void destroy_elements(Allocator&& heap, Iterator first, Iterator last) noexcept {
    using T = __remove_reference_t(decltype(*first));
    if constexpr (is_custom<__remove_cvref(Allocator)>) {
        for (; first != last; ++first) detail::destroy_with(heap, __builtin_addressof(*first));
    } else if constexpr (__is_array(T)) {
        for (; first != last; ++first) detail::destroy_elements(heap, *first, *first + extent_v<T>);
    } else if constexpr (!__is_trivially_destructible(T)) {
        for (; first != last; ++first) (*first).~T();
    }
}

// Builds `count` objects from the same arguments.
template <class Allocator, class Iterator, class... Args>
constexpr Iterator construct_each(Allocator&& heap, Iterator first, size_t count, const Args&... args) {
    using T = __remove_reference_t(decltype(*first));
    constexpr bool custom = is_custom<__remove_cvref(Allocator)>;
    if constexpr (!custom && sizeof...(Args) == 0 && __is_arithmetic(T) && __is_pointer(Iterator)) {
        if (__builtin_is_constant_evaluated()) return detail::construct_each(heap, first, count, T());
        detail::fill_bytes((void*)first, 0, count * sizeof(T));
        return first + count;
    } else if constexpr (!custom && __is_trivially_destructible(T)) {
        for (; count > 0; --count, (void)++first) ::new ((void*)__builtin_addressof(*first)) T(args...);
        return first;
    } else {
        Iterator place = first;
        try {
            for (; count > 0; --count, (void)++place) {
                if constexpr (custom) detail::construct_with(heap, __builtin_addressof(*place), args...);
                else ::new ((void*)__builtin_addressof(*place)) T(args...);
            }
        } catch (...) {
            detail::destroy_elements(heap, first, place);
            throw;
        }
        return place;
    }
}

// Builds one object from each element, which it passes on as a Source.
template <class Source, class Allocator, class Input, class Output>
constexpr Output construct_from(Allocator&& heap, Input first, Input last, Output out) {
    using T = __remove_reference_t(decltype(*out));
    constexpr bool custom = is_custom<__remove_cvref(Allocator)>;
    if constexpr (!custom && copies_as_bytes<Input, Output> && __is_trivially_constructible(T, Source)) {
        if (__builtin_is_constant_evaluated()) {
            for (; first != last; ++first, ++out) ::new ((void*)__builtin_addressof(*out)) T(*first);
            return out;
        }
        detail::move_elements_as_bytes(first, out, last - first);
        return out + (last - first);
    } else {
        Output place = out;
        try {
            for (; first != last; ++first, (void)++place) {
                T* address = __builtin_addressof(*place);
                if constexpr (custom) detail::construct_with(heap, address, static_cast<Source>(*first));
                else ::new ((void*)address) T(static_cast<Source>(*first));
            }
        } catch (...) {
            detail::destroy_elements(heap, out, place);
            throw;
        }
        return place;
    }
}

// An element that a program's own allocator builds outside its container, until there is a place for it.
template <class T, class Allocator>
struct held_aside {
    Allocator& heap;
    union {
        T value;
    };

    template <class... Args>
    constexpr explicit held_aside(Allocator& source, Args&&... args) : heap(source) {
        detail::construct_with(heap, __builtin_addressof(value), static_cast<Args&&>(args)...);
    }
    constexpr ~held_aside() { detail::destroy_with(heap, __builtin_addressof(value)); }
    constexpr T&& take() noexcept { return static_cast<T&&>(value); }
};

// Calls `build` on the addresses of `count` objects, in order.
template <class Iterator, class Size, class Build>
Iterator build_each(Iterator first, Size count, Build build) {
    Iterator place = first;
    try {
        for (; count > 0; --count, (void)++place) build((void*)__builtin_addressof(*place));
    } catch (...) {
        detail::destroy_elements(allocator<void>(), first, place);
        throw;
    }
    return place;
}

}  // namespace detail

template <class Input, class Output>
Output uninitialized_copy(Input first, Input last, Output out) {
    return detail::construct_from<decltype(*first)>(allocator<void>(), first, last, out);
}

template <class Input, class Size, class Output>
Output uninitialized_copy_n(Input first, Size count, Output out) {
    using T = detail::value_of<Output>;
    return detail::build_each(out, count, [&](void* place) { ::new (place) T(*first), (void)++first; });
}

template <class Input, class Output>
Output uninitialized_move(Input first, Input last, Output out) {
    return detail::construct_from<decltype(std::move(*first))>(allocator<void>(), first, last, out);
}

template <class Input, class Size, class Output>
pair<Input, Output> uninitialized_move_n(Input first, Size count, Output out) {
    using T = detail::value_of<Output>;
    out = detail::build_each(out, count, [&](void* place) { ::new (place) T(std::move(*first)), (void)++first; });
    return {first, out};
}

template <class Iterator, class T>
void uninitialized_fill(Iterator first, Iterator last, const T& value) {
    detail::construct_each(allocator<void>(), first, std::distance(first, last), value);
}

template <class Iterator, class Size, class T>
Iterator uninitialized_fill_n(Iterator first, Size count, const T& value) {
    return detail::construct_each(allocator<void>(), first, count > 0 ? count : 0, value);
}

template <class Iterator>
void uninitialized_value_construct(Iterator first, Iterator last) {
    detail::construct_each(allocator<void>(), first, std::distance(first, last));
}

template <class Iterator, class Size>
Iterator uninitialized_value_construct_n(Iterator first, Size count) {
    return detail::construct_each(allocator<void>(), first, count > 0 ? count : 0);
}

template <class Iterator, class Size>
Iterator uninitialized_default_construct_n(Iterator first, Size count) {
    return detail::build_each(first, count, [](void* place) { ::new (place) detail::value_of<Iterator>; });
}

template <class Iterator>
void uninitialized_default_construct(Iterator first, Iterator last) {
    std::uninitialized_default_construct_n(first, std::distance(first, last));
}

#if __cplusplus >= 202002L
template <class T, class... Args>
constexpr auto construct_at(T* place, Args&&... args)
    -> decltype(::new ((void*)place) T(static_cast<Args&&>(args)...)) {
    return ::new ((void*)const_cast<__remove_cv(T)*>(place)) T(static_cast<Args&&>(args)...);
}
#endif

// Placement `new`, in the form that a constant expression may use if the standard has one.
namespace detail {
#if __cplusplus >= 202002L
template <class T, class... Args>
constexpr void create_at(T* place, Args&&... args) {
    std::construct_at(place, static_cast<Args&&>(args)...);
}
#else
template <class T, class... Args>
void create_at(T* place, Args&&... args) {
    ::new ((void*)place) T(static_cast<Args&&>(args)...);
}
#endif
}  // namespace detail

template <class T>
constexpr void destroy_at(T* object) {
    if constexpr (__is_array(T)) detail::destroy_elements(allocator<void>(), *object, *object + extent_v<T>);
    else object->~T();
}

template <class Iterator>
constexpr void destroy(Iterator first, Iterator last) {
    detail::destroy_elements(allocator<void>(), first, last);
}

template <class Iterator, class Size>
constexpr Iterator destroy_n(Iterator first, Size count) {
    Iterator last = std::next(first, count);
    detail::destroy_elements(allocator<void>(), first, last);
    return last;
}

}  // namespace std
