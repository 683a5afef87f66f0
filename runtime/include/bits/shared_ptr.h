// Shared ownership by counting. minicpp has no threads, so the counts are plain integers.
#pragma once
#include <bits/exception.h>
#include <bits/unique_ptr.h>

namespace std {

inline namespace minicpp {
template <class T> class shared_ptr;
template <class T> class weak_ptr;
template <class T> class enable_shared_from_this;

class bad_weak_ptr : public exception {
public:
    const char* what() const noexcept override { return "bad_weak_ptr"; }
};
}  // namespace minicpp

namespace detail {

// The start of every control block. It has a function pointer where it could have virtual
// functions, so that no vtable or type_info is generated for each type. The runtime has it too.
struct shared_count {
    int owners;
    int observers;  // The weak pointers, and one more while there are owners.
    // Called once to end the object, and once more, with `free_block`, to free the block.
    void (*finish)(shared_count* self, bool free_block) noexcept;
};

void expire(shared_count* count) noexcept asm("__minicpp_shared_expire");
void release_observer(shared_count* count) noexcept asm("__minicpp_shared_release_observer");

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

// The start of every block with a Deleter. `get_deleter` knows it by its `finish`.
template <class Deleter>
struct deleter_holder : shared_count {
    void (*finish_block)(shared_count* self, bool free_block) noexcept;
    [[no_unique_address]] Deleter deleter;

    static void pass_on(shared_count* self, bool free_block) noexcept {
        static_cast<deleter_holder*>(self)->finish_block(self, free_block);
    }
};

template <class Pointer, class Deleter>
struct deleter_block : deleter_holder<Deleter> {
    Pointer object;

    deleter_block(Pointer owned, Deleter&& release)
        : deleter_holder<Deleter>{{1, 1, deleter_block::pass_on}, end, static_cast<Deleter&&>(release)}, object(owned) {
    }

    static void end(shared_count* self, bool free_block) noexcept {
        deleter_block* block = static_cast<deleter_block*>(self);
        if (free_block) delete block;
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

// Selects the constructor that takes over a count already made for it.
struct adopt_count {};

// Marks enable_shared_from_this, whatever its argument.
struct knows_its_owner {};

template <class T, class U>
void tell_base(const enable_shared_from_this<T>* base, U* object, shared_count* count) noexcept {
    if (!base || !base->__weak_this.expired()) return;
    base->__weak_this = weak_ptr<T>(const_cast<__remove_cv(U)*>(object), count);
}

template <class U>
void announce_owner(U* object, shared_count* count) noexcept {
    if constexpr (__is_convertible(U*, const knows_its_owner*)) detail::tell_base(object, object, count);
}

}  // namespace detail

inline namespace minicpp {

template <class T>
class shared_ptr : public detail::smart_pointer<shared_ptr<T>> {
public:
    using element_type = remove_extent_t<T>;
    using weak_type = weak_ptr<T>;

    constexpr shared_ptr() noexcept : object(nullptr), count(nullptr) {}
    constexpr shared_ptr(nullptr_t) noexcept : object(nullptr), count(nullptr) {}
    template <class U, enable_if_t<__is_convertible(U*, element_type*), int> = 0>
    explicit shared_ptr(U* owned) : object(owned) {
        static_assert(sizeof(U) > 0, "cannot delete an object of incomplete type");
        using block = detail::pointer_block<conditional_t<__is_array(T), U[], U>>;
        try {
            count = new block{{1, 1, block::end}, owned};
        } catch (...) {
            if constexpr (__is_array(T)) delete[] owned;
            else delete owned;
            throw;
        }
        detail::announce_owner(owned, count);
    }
    template <class U, class Deleter>
    shared_ptr(U* owned, Deleter release) : object(owned) {
        own(owned, static_cast<Deleter&&>(release));
    }
    template <class Deleter>
    shared_ptr(nullptr_t, Deleter release) : object(nullptr) {
        own(object, static_cast<Deleter&&>(release));
    }
    template <class U>
    shared_ptr(detail::adopt_count, U* owned, detail::shared_count* block) noexcept : object(owned), count(block) {
        detail::announce_owner(owned, block);
    }

    shared_ptr(const shared_ptr& other) noexcept : object(other.object), count(other.count) {
        if (count) ++count->owners;
    }
    shared_ptr(shared_ptr&& other) noexcept : object(other.object), count(other.count) {
        other.object = nullptr;
        other.count = nullptr;
    }
    template <class U, enable_if_t<__is_convertible(U*, T*), int> = 0>
    shared_ptr(const shared_ptr<U>& other) noexcept : shared_ptr(other, other.object) {}
    template <class U, enable_if_t<__is_convertible(U*, T*), int> = 0>
    shared_ptr(shared_ptr<U>&& other) noexcept : object(other.object), count(other.count) {
        other.object = nullptr;
        other.count = nullptr;
    }
    // Shares the ownership of `owner`, but points to something else, such as a member.
    template <class U>
    shared_ptr(const shared_ptr<U>& owner, element_type* part) noexcept : object(part), count(owner.count) {
        if (count) ++count->owners;
    }
    template <class U, enable_if_t<__is_convertible(U*, T*), int> = 0>
    explicit shared_ptr(const weak_ptr<U>& observer) : shared_ptr(observer.lock()) {
        if (!count) throw bad_weak_ptr();
    }
    template <class U, class Deleter, enable_if_t<__is_convertible(U*, T*), int> = 0>
    shared_ptr(unique_ptr<U, Deleter>&& sole) : object(sole.get()), count(nullptr) {
        if (!object) return;
        using stored =
            conditional_t<__is_reference(Deleter), reference_wrapper<__remove_reference_t(Deleter)>, Deleter>;
        count = new detail::deleter_block<decltype(sole.get()), stored>(sole.get(),
                                                                        static_cast<Deleter&&>(sole.get_deleter()));
        detail::announce_owner(sole.release(), count);
    }
    ~shared_ptr() {
        if (count && --count->owners == 0) detail::expire(count);
    }

    // The old object dies last, since the new one may be part of it.
    shared_ptr& operator=(const shared_ptr& other) noexcept {
        if (other.count) ++other.count->owners;
        replace(other.object, other.count);
        return *this;
    }
    shared_ptr& operator=(shared_ptr&& other) noexcept {
        element_type* taken = other.object;
        detail::shared_count* taken_count = other.count;
        other.object = nullptr;
        other.count = nullptr;
        replace(taken, taken_count);
        return *this;
    }

    void reset() noexcept { replace(nullptr, nullptr); }
    template <class U> void reset(U* owned) { *this = shared_ptr(owned); }
    template <class U, class Deleter>
    void reset(U* owned, Deleter release) {
        *this = shared_ptr(owned, static_cast<Deleter&&>(release));
    }
    void swap(shared_ptr& other) noexcept {
        std::swap(object, other.object);
        std::swap(count, other.count);
    }

    auto& operator*() const noexcept {
        if constexpr (detail::checked) detail::check(object, "dereferencing a null shared_ptr");
        return *object;
    }
    auto& operator[](ptrdiff_t index) const noexcept {
        static_assert(__is_array(T), "only a shared_ptr to an array has operator[]");
        return object[index];
    }
    element_type* operator->() const noexcept { return object; }
    element_type* get() const noexcept { return object; }
    explicit operator bool() const noexcept { return object != nullptr; }
    long use_count() const noexcept { return count ? count->owners : 0; }
    bool unique() const noexcept { return use_count() == 1; }
    template <class Other> bool owner_before(const Other& other) const noexcept { return count < other.count; }

    // This is for `get_deleter`.
    template <class Deleter>
    Deleter* deleter_if() const noexcept {
        using holder = detail::deleter_holder<__remove_cv(Deleter)>;
        if (!count || count->finish != holder::pass_on) return nullptr;
        return __builtin_addressof(static_cast<holder*>(count)->deleter);
    }

private:
    template <class U> friend class shared_ptr;
    template <class U> friend class weak_ptr;

    element_type* object;
    detail::shared_count* count;

    template <class U, class Deleter>
    void own(U* owned, Deleter&& release) {
        try {
            count = new detail::deleter_block<U*, Deleter>(owned, static_cast<Deleter&&>(release));
        } catch (...) {
            release(owned);
            throw;
        }
        detail::announce_owner(owned, count);
    }

    void replace(element_type* new_object, detail::shared_count* new_count) noexcept {
        detail::shared_count* old = count;
        object = new_object;
        count = new_count;
        if (old && --old->owners == 0) detail::expire(old);
    }
};

template <class T>
class weak_ptr {
public:
    using element_type = remove_extent_t<T>;

    constexpr weak_ptr() noexcept : object(nullptr), count(nullptr) {}
    weak_ptr(element_type* observed, detail::shared_count* block) noexcept : object(observed), count(block) {
        if (count) ++count->observers;
    }
    weak_ptr(const weak_ptr& other) noexcept : weak_ptr(other.object, other.count) {}
    weak_ptr(weak_ptr&& other) noexcept : weak_ptr() { swap(other); }
    template <class U, enable_if_t<__is_convertible(U*, T*), int> = 0>
    weak_ptr(const shared_ptr<U>& owner) noexcept : weak_ptr(owner.object, owner.count) {}
    // Converting to a virtual base reads the object, so a dead one becomes null.
    template <class U, enable_if_t<__is_convertible(U*, T*), int> = 0>
    weak_ptr(const weak_ptr<U>& other) noexcept : weak_ptr(other.expired() ? nullptr : other.object, other.count) {}
    ~weak_ptr() {
        if (count) detail::release_observer(count);
    }

    weak_ptr& operator=(weak_ptr other) noexcept {
        swap(other);
        return *this;
    }
    void reset() noexcept { *this = weak_ptr(); }
    void swap(weak_ptr& other) noexcept {
        std::swap(object, other.object);
        std::swap(count, other.count);
    }

    long use_count() const noexcept { return count ? count->owners : 0; }
    bool expired() const noexcept { return !count || count->owners == 0; }
    shared_ptr<T> lock() const noexcept {
        shared_ptr<T> owner;
        if (!expired()) {
            ++count->owners;
            owner.object = object;
            owner.count = count;
        }
        return owner;
    }
    template <class Other> bool owner_before(const Other& other) const noexcept { return count < other.count; }

private:
    template <class U> friend class shared_ptr;
    template <class U> friend class weak_ptr;

    element_type* object;
    detail::shared_count* count;
};

template <class T> shared_ptr(weak_ptr<T>) -> shared_ptr<T>;
template <class T, class Deleter> shared_ptr(unique_ptr<T, Deleter>) -> shared_ptr<T>;
template <class T> weak_ptr(shared_ptr<T>) -> weak_ptr<T>;

template <class T>
class enable_shared_from_this : public detail::knows_its_owner {
public:
    shared_ptr<T> shared_from_this() { return shared_ptr<T>(__weak_this); }
    shared_ptr<const T> shared_from_this() const { return shared_ptr<const T>(__weak_this); }
    weak_ptr<T> weak_from_this() noexcept { return __weak_this; }
    weak_ptr<const T> weak_from_this() const noexcept { return __weak_this; }

    // A reserved name, because users' classes inherit it.
    mutable weak_ptr<T> __weak_this;

protected:
    enable_shared_from_this() noexcept {}
    enable_shared_from_this(const enable_shared_from_this&) noexcept {}
    enable_shared_from_this& operator=(const enable_shared_from_this&) noexcept { return *this; }
    ~enable_shared_from_this() = default;
};

}  // namespace minicpp

namespace detail {
template <class T> inline constexpr bool relocates_as_bytes<shared_ptr<T>> = true;
template <class T> inline constexpr bool relocates_as_bytes<weak_ptr<T>> = true;
}  // namespace detail

template <class Char, class Traits, class T>
basic_ostream<Char, Traits>& operator<<(basic_ostream<Char, Traits>& out, const shared_ptr<T>& owner) {
    return out << owner.get();
}

template <class T> struct hash<shared_ptr<T>> : detail::address_hash {};

template <class Pointer = void>
struct owner_less {
    template <class A, class B>
    bool operator()(const A& a, const B& b) const noexcept {
        return a.owner_before(b);
    }
};

template <class T, class... Args>
shared_ptr<T> make_shared(Args&&... args) {
    if constexpr (__is_array(T)) {
        return std::make_unique<T>(args...);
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

template <class T, class Allocator, class... Args>
shared_ptr<T> allocate_shared(const Allocator& source, Args&&... args) {
    detail::rebound<Allocator, T> heap(source);
    T* object = heap.allocate(1);
    try {
        ::new ((void*)object) T(static_cast<Args&&>(args)...);
    } catch (...) {
        heap.deallocate(object, 1);
        throw;
    }
    return shared_ptr<T>(object, [heap](T* owned) mutable {
        owned->~T();
        heap.deallocate(owned, 1);
    });
}

template <class Deleter, class T>
Deleter* get_deleter(const shared_ptr<T>& owner) noexcept {
    return owner.template deleter_if<Deleter>();
}

template <class T, class U>
shared_ptr<T> static_pointer_cast(const shared_ptr<U>& source) noexcept {
    return shared_ptr<T>(source, static_cast<remove_extent_t<T>*>(source.get()));
}

template <class T, class U>
shared_ptr<T> dynamic_pointer_cast(const shared_ptr<U>& source) noexcept {
    T* object = dynamic_cast<T*>(source.get());
    return object ? shared_ptr<T>(source, object) : shared_ptr<T>();
}

template <class T, class U>
shared_ptr<T> const_pointer_cast(const shared_ptr<U>& source) noexcept {
    return shared_ptr<T>(source, const_cast<remove_extent_t<T>*>(source.get()));
}

template <class T, class U>
shared_ptr<T> reinterpret_pointer_cast(const shared_ptr<U>& source) noexcept {
    return shared_ptr<T>(source, reinterpret_cast<remove_extent_t<T>*>(source.get()));
}

}  // namespace std
