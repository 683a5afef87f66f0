// Lets a generator's frame come from an allocator, which the coroutine takes after `allocator_arg`.
#pragma once
#include <bits/allocation.h>
#include <new>

#if __cplusplus >= 202302L
namespace std {
namespace detail {

// `operator delete` learns only a frame's address and size. So the frame is followed by the function that frees it,
// and that by the allocator.
struct alignas(16) frame_unit {
    void (*release)(frame_unit* frame, size_t frame_units) noexcept;

    static constexpr size_t count_for(size_t bytes) { return (bytes + sizeof(frame_unit) - 1) / sizeof(frame_unit); }
};

template <class Allocator>
void* allocate_frame(const Allocator& source, size_t size) {
    using heap_type = rebound<Allocator, frame_unit>;
    static constexpr size_t extra_units = 1 + frame_unit::count_for(sizeof(heap_type));

    heap_type heap(source);
    size_t units = frame_unit::count_for(size);
    frame_unit* frame = detail::allocate_with<frame_unit>(heap, units + extra_units);
    ::new ((void*)(frame + units + 1)) heap_type(std::move(heap));
    frame[units].release = [](frame_unit* start, size_t count) noexcept {
        heap_type* stored = reinterpret_cast<heap_type*>(start + count + 1);
        heap_type owner(std::move(*stored));
        stored->~heap_type();
        detail::deallocate_with(owner, start, count + extra_units);
    };
    return frame;
}

// A base of the promise. If Allocator is void, each coroutine may bring any.
template <class Allocator>
struct allocated_frame {
    static void* operator new(size_t size) requires(__is_same(Allocator, void) || __is_constructible(Allocator)) {
        if constexpr (!__is_same(Allocator, void)) return detail::allocate_frame(Allocator(), size);
        size_t units = frame_unit::count_for(size);
        auto* frame = static_cast<frame_unit*>(::operator new((units + 1) * sizeof(frame_unit)));
        frame[units].release = nullptr;
        return frame;
    }
    template <class Given, class... Args>
    static void* operator new(size_t size, allocator_arg_t, const Given& source, const Args&...) {
        return detail::allocate_frame<conditional_t<__is_same(Allocator, void), Given, Allocator>>(source, size);
    }
    template <class This, class Given, class... Args>
    static void* operator new(size_t size, const This&, allocator_arg_t, const Given& source, const Args&...) {
        return operator new(size, allocator_arg, source);
    }

    static void operator delete(void* start, size_t size) noexcept {
        auto* frame = static_cast<frame_unit*>(start);
        size_t units = frame_unit::count_for(size);
        if (frame[units].release) frame[units].release(frame, units);
        else ::operator delete(start, (units + 1) * sizeof(frame_unit));
    }
};

}  // namespace detail
}  // namespace std
#endif
