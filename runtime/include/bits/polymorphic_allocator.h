// A source of memory that is chosen at run time, and the allocator that draws on one.
#pragma once
#include <bits/uses_allocator_construction.h>
#include <cstddef>

namespace std {
namespace pmr {
inline namespace __minicpp {

// The runtime's resources.c has the same vtable.
class memory_resource {
public:
    virtual ~memory_resource() {}

    void* allocate(size_t bytes, size_t alignment = alignof(max_align_t)) { return do_allocate(bytes, alignment); }
    void deallocate(void* block, size_t bytes, size_t alignment = alignof(max_align_t)) {
        do_deallocate(block, bytes, alignment);
    }
    bool is_equal(const memory_resource& other) const noexcept { return do_is_equal(other); }

    friend bool operator==(const memory_resource& a, const memory_resource& b) noexcept {
        return &a == &b || a.is_equal(b);
    }
    friend bool operator!=(const memory_resource& a, const memory_resource& b) noexcept { return !(a == b); }

private:
    virtual void* do_allocate(size_t bytes, size_t alignment) = 0;
    virtual void do_deallocate(void* block, size_t bytes, size_t alignment) = 0;
    virtual bool do_is_equal(const memory_resource& other) const noexcept = 0;
};

}  // namespace __minicpp

memory_resource* new_delete_resource() noexcept asm("__minicpp_new_delete_resource");
memory_resource* null_memory_resource() noexcept asm("__minicpp_null_memory_resource");
memory_resource* get_default_resource() noexcept asm("__minicpp_get_default_resource");
memory_resource* set_default_resource(memory_resource*) noexcept asm("__minicpp_set_default_resource");

template <class T = byte>
class polymorphic_allocator {
    memory_resource* source;

public:
    using value_type = T;

    polymorphic_allocator() noexcept : source(pmr::get_default_resource()) {}
    polymorphic_allocator(memory_resource* resource) noexcept : source(resource) {}
    polymorphic_allocator(const polymorphic_allocator&) = default;
    template <class U> polymorphic_allocator(const polymorphic_allocator<U>& other) noexcept
        : source(other.resource()) {}
    polymorphic_allocator& operator=(const polymorphic_allocator&) = delete;

    memory_resource* resource() const noexcept { return source; }
    // A copy of a container does not inherit its resource.
    polymorphic_allocator select_on_container_copy_construction() const noexcept { return {}; }

    T* allocate(size_t count) { return allocate_object<T>(count); }
    void deallocate(T* storage, size_t count) noexcept { deallocate_object(storage, count); }
    template <class U, class... Args>
    void construct(U* place, Args&&... args) {
        detail::construct_using_allocator(place, *this, static_cast<Args&&>(args)...);
    }
    template <class U> void destroy(U* object) { object->~U(); }

    void* allocate_bytes(size_t bytes, size_t alignment = alignof(max_align_t)) {
        return source->allocate(bytes, alignment);
    }
    void deallocate_bytes(void* block, size_t bytes, size_t alignment = alignof(max_align_t)) {
        source->deallocate(block, bytes, alignment);
    }
    template <class U>
    U* allocate_object(size_t count = 1) {
        if (count > size_t(-1) / sizeof(U)) detail::throw_bad_array_new_length();
        return static_cast<U*>(source->allocate(count * sizeof(U), alignof(U)));
    }
    template <class U> void deallocate_object(U* storage, size_t count = 1) {
        source->deallocate(storage, count * sizeof(U), alignof(U));
    }
    template <class U, class... Args>
    U* new_object(Args&&... args) {
        U* object = allocate_object<U>();
        try {
            construct(object, static_cast<Args&&>(args)...);
        } catch (...) {
            deallocate_object(object);
            throw;
        }
        return object;
    }
    template <class U>
    void delete_object(U* object) {
        destroy(object);
        deallocate_object(object);
    }

    friend bool operator==(const polymorphic_allocator& a, const polymorphic_allocator& b) noexcept {
        return *a.resource() == *b.resource();
    }
    friend bool operator!=(const polymorphic_allocator& a, const polymorphic_allocator& b) noexcept {
        return !(a == b);
    }
    template <class U> bool operator==(const polymorphic_allocator<U>& other) const noexcept {
        return *source == *other.resource();
    }
    template <class U> bool operator!=(const polymorphic_allocator<U>& other) const noexcept {
        return *source != *other.resource();
    }
};

}  // namespace pmr
}  // namespace std
