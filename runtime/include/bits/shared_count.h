// The control blocks of shared_ptr, and their counts.
#pragma once
#include <bits/memory_order.h>
#include <bits/uninitialized.h>

namespace std {
namespace detail {

// glibc clears this when the second thread starts. Until then, counting needs no atomic instructions.
extern char is_single_threaded asm("__libc_single_threaded");

// The start of every control block. It has a function pointer where it could have virtual
// functions, so that no vtable or type_info is generated for each type. The runtime has it too.
struct shared_count {
    int owners;
    int observers;  // The weak pointers, and one more while there are owners.
    // Called once to end the object, and once more, with `free_block`, to free the block.
    void (*finish)(shared_count* self, bool free_block) noexcept;

    void add_owner() noexcept {
        if (__builtin_expect(is_single_threaded, 1)) ++owners;
        else __atomic_add_fetch(&owners, 1, int(memory_order_relaxed));
    }
    void release_owner() noexcept {
        if (__builtin_expect(is_single_threaded && owners > 1, 1)) --owners;
        else release_slowly();
    }
    long use_count() const noexcept { return __atomic_load_n(&owners, int(memory_order_relaxed)); }

    // Fails if the object has ended.
    bool try_to_add_owner() noexcept asm("__minicpp_shared_try_to_add_owner");
    void release_slowly() noexcept asm("__minicpp_shared_release_owner");
    void add_observer() noexcept asm("__minicpp_shared_add_observer");
    void release_observer() noexcept asm("__minicpp_shared_release_observer");
};

// The block of an object that came from `new`. T is an array type if it came from `new[]`.
template <class T>
struct pointer_block : shared_count {
    remove_extent_t<T>* object;

    static void end(shared_count* self, bool free_block) noexcept {
        pointer_block* block = static_cast<pointer_block*>(self);
        if (free_block) delete block;
        else if constexpr (__is_array(T)) delete[] block->object;
        else delete block->object;
    }
};

// Makes a Block, whose constructor takes the allocator first, in storage from that allocator.
template <class Block, class Allocator, class... Args>
Block* create_block(const Allocator& source, Args&&... args) {
    typename node_heap<Allocator, Block>::type heap(source);
    Block* block = detail::allocate_with<Block>(heap, 1);
    try {
        return ::new ((void*)block) Block(source, static_cast<Args&&>(args)...);
    } catch (...) {
        detail::deallocate_with(heap, block, 1);
        throw;
    }
}

template <class Block, class Allocator>
void delete_block(Block* block, const Allocator& source) noexcept {
    typename node_heap<Allocator, Block>::type heap(source);
    block->~Block();
    detail::deallocate_with(heap, block, 1);
}

// The start of every block with a Deleter. `get_deleter` knows it by its `finish`.
template <class Deleter>
struct deleter_holder : shared_count {
    void (*finish_block)(shared_count* self, bool free_block) noexcept;
    [[no_unique_address]] Deleter deleter;

    static void pass_on(shared_count* self, bool free_block) noexcept {
        static_cast<deleter_holder*>(self)->finish_block(self, free_block);
    }
};

template <class Pointer, class Deleter, class Allocator>
struct deleter_block : deleter_holder<Deleter> {
    Pointer object;
    [[no_unique_address]] Allocator heap;

    deleter_block(const Allocator& source, Pointer owned, Deleter&& release)
        : deleter_holder<Deleter>{{1, 1, deleter_block::pass_on}, end, static_cast<Deleter&&>(release)},
          object(owned), heap(source) {}

    static void end(shared_count* self, bool free_block) noexcept {
        deleter_block* block = static_cast<deleter_block*>(self);
        if (free_block) detail::delete_block(block, block->heap);
        else block->deleter(block->object);
    }
};

// The block of make_shared, which holds the object too.
template <class T>
struct object_block : shared_count {
    alignas(T) unsigned char storage[sizeof(T)];

    static void end(shared_count* self, bool free_block) noexcept {
        object_block* block = static_cast<object_block*>(self);
        if (free_block) delete block;
        else reinterpret_cast<T*>(block->storage)->~T();
    }
};

// The block of allocate_shared, whose allocator builds and destroys the object.
template <class T, class Allocator>
struct allocated_block : shared_count {
    [[no_unique_address]] rebound<Allocator, T> heap;
    union {
        T object;
    };

    template <class... Args>
    explicit allocated_block(const Allocator& source, Args&&... args) : shared_count{1, 1, end}, heap(source) {
        detail::construct_with(heap, __builtin_addressof(object), static_cast<Args&&>(args)...);
    }
    ~allocated_block() {}

    static void end(shared_count* self, bool free_block) noexcept {
        allocated_block* block = static_cast<allocated_block*>(self);
        if (free_block) detail::delete_block(block, block->heap);
        else detail::destroy_with(block->heap, __builtin_addressof(block->object));
    }
};

}  // namespace detail
}  // namespace std
