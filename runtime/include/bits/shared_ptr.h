// Shared ownership by counting.
#pragma once
#include <bits/auto_ptr.h>
#include <bits/exception.h>
#include <bits/shared_count.h>
#include <bits/unique_ptr.h>

namespace std {

inline namespace __minicpp {
template <class T> class shared_ptr;
template <class T> class weak_ptr;
template <class T> class enable_shared_from_this;

class bad_weak_ptr : public exception {
public:
    const char* what() const noexcept override { return "bad_weak_ptr"; }
};
}  // namespace __minicpp

namespace detail {

// Selects the constructor that takes over a count already made for it.
struct adopt_count {};

// Marks enable_shared_from_this, whatever its argument.
struct knows_its_owner {};

template <class T, class U>
void tell_base(const enable_shared_from_this<T>* base, U* object, shared_count* count) noexcept {
    if (!base || !base->__weak_this.expired()) return;
    base->__weak_this = weak_ptr<T>(const_cast<__remove_cv(U)*>(object), count);
}

template <class Pointer>
void announce_owner(Pointer object, shared_count* count) noexcept {
    if constexpr (__is_pointer(Pointer) && __is_convertible(Pointer, const knows_its_owner*)) {
        detail::tell_base(object, object, count);
    }
}

}  // namespace detail

inline namespace __minicpp {

template <class T>
class shared_ptr : public detail::smart_pointer<shared_ptr<T>> {
    template <class U> using if_compatible = enable_if_t<detail::owns_as<U, T>, int>;
    // For a `U*` that came from `new`, or from `new[]` if T is an array type.
    template <class U>
    using if_ownable = enable_if_t<__is_convertible(U*, remove_extent_t<T>*) &&
                                       (!__is_array(T) || __is_same(__remove_cv(U), __remove_cv(remove_extent_t<T>))),
                                   int>;
    template <class Pointer, class Deleter>
    using if_deleter = enable_if_t<__is_constructible(Deleter, Deleter&&) && is_invocable_v<Deleter&, Pointer&>, int>;

public:
    using element_type = remove_extent_t<T>;
    using weak_type = weak_ptr<T>;

    constexpr shared_ptr() noexcept : object(nullptr), count(nullptr) {}
    constexpr shared_ptr(nullptr_t) noexcept : object(nullptr), count(nullptr) {}
    template <class U, if_ownable<U> = 0>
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
    template <class U, class Deleter, class Allocator = allocator<void>, if_ownable<U> = 0, if_deleter<U*, Deleter> = 0>
    shared_ptr(U* owned, Deleter release, Allocator source = Allocator()) : object(owned) {
        own(owned, release, source);
    }
    template <class Deleter, class Allocator = allocator<void>, if_deleter<nullptr_t, Deleter> = 0>
    shared_ptr(nullptr_t, Deleter release, Allocator source = Allocator()) : object(nullptr) {
        own(nullptr, release, source);
    }
    template <class U>
    shared_ptr(detail::adopt_count, U* owned, detail::shared_count* block) noexcept : object(owned), count(block) {
        detail::announce_owner(owned, block);
    }

    shared_ptr(const shared_ptr& other) noexcept : object(other.object), count(other.count) {
        if (count) count->add_owner();
    }
    shared_ptr(shared_ptr&& other) noexcept : object(other.object), count(other.count) {
        other.object = nullptr;
        other.count = nullptr;
    }
    template <class U, if_compatible<U> = 0>
    shared_ptr(const shared_ptr<U>& other) noexcept : shared_ptr(other, other.object) {}
    template <class U, if_compatible<U> = 0>
    shared_ptr(shared_ptr<U>&& other) noexcept : object(other.object), count(other.count) {
        other.object = nullptr;
        other.count = nullptr;
    }
    // Shares the ownership of `owner`, but points to something else, such as a member.
    template <class U>
    shared_ptr(const shared_ptr<U>& owner, element_type* part) noexcept : object(part), count(owner.count) {
        if (count) count->add_owner();
    }
    template <class U>
    shared_ptr(shared_ptr<U>&& owner, element_type* part) noexcept : object(part), count(owner.count) {
        owner.object = nullptr;
        owner.count = nullptr;
    }
    template <class U, if_compatible<U> = 0> shared_ptr(auto_ptr<U>&& sole) : shared_ptr(sole.release()) {}
    template <class U, if_compatible<U> = 0>
    explicit shared_ptr(const weak_ptr<U>& observer) : shared_ptr(observer.lock()) {
        if (!count) throw bad_weak_ptr();
    }
    template <class U, class Deleter, if_compatible<U> = 0>
    shared_ptr(unique_ptr<U, Deleter>&& sole) : object(sole.get()), count(nullptr) {
        if (!object) return;
        using stored =
            conditional_t<__is_reference(Deleter), reference_wrapper<__remove_reference_t(Deleter)>, Deleter>;
        using block = detail::deleter_block<decltype(sole.get()), stored, allocator<void>>;
        count = detail::create_block<block>(allocator<void>(), sole.get(), static_cast<Deleter&&>(sole.get_deleter()));
        detail::announce_owner(sole.release(), count);
    }
    ~shared_ptr() {
        if (count) count->release_owner();
    }

    // The old object dies last, since the new one may be part of it.
    shared_ptr& operator=(const shared_ptr& other) noexcept {
        if (other.count) other.count->add_owner();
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
    template <class U, class... Release, if_ownable<U> = 0> requires __is_constructible(shared_ptr, U*, Release...)
    void reset(U* owned, Release... release) {
        *this = shared_ptr(owned, std::move(release)...);
    }
    void swap(shared_ptr& other) noexcept {
        std::swap(object, other.object);
        std::swap(count, other.count);
    }

    add_lvalue_reference_t<element_type> operator*() const noexcept {
        if constexpr (detail::checked) detail::check(object, "dereferencing a null shared_ptr");
        return *object;
    }
    add_lvalue_reference_t<element_type> operator[](ptrdiff_t index) const noexcept requires(__is_array(T)) {
        return object[index];
    }
    element_type* operator->() const noexcept { return object; }
    element_type* get() const noexcept { return object; }
    explicit operator bool() const noexcept { return object != nullptr; }
    long use_count() const noexcept { return count ? count->use_count() : 0; }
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

    template <class Pointer, class Deleter, class Allocator>
    void own(Pointer owned, Deleter& release, const Allocator& source) {
        try {
            using block = detail::deleter_block<Pointer, Deleter, Allocator>;
            count = detail::create_block<block>(source, owned, std::move(release));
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
        if (old) old->release_owner();
    }
};

template <class T>
class weak_ptr {
    template <class U> using if_compatible = enable_if_t<detail::owns_as<U, T>, int>;

public:
    using element_type = remove_extent_t<T>;

    constexpr weak_ptr() noexcept : object(nullptr), count(nullptr) {}
    weak_ptr(element_type* observed, detail::shared_count* block) noexcept : object(observed), count(block) {
        if (count) count->add_observer();
    }
    weak_ptr(const weak_ptr& other) noexcept : weak_ptr(other.object, other.count) {}
    weak_ptr(weak_ptr&& other) noexcept : weak_ptr() { swap(other); }
    template <class U, if_compatible<U> = 0>
    weak_ptr(const shared_ptr<U>& owner) noexcept : weak_ptr(owner.object, owner.count) {}
    // Converting to a virtual base reads the object, so a dead one becomes null.
    template <class U, if_compatible<U> = 0>
    weak_ptr(const weak_ptr<U>& other) noexcept : weak_ptr(other.lock().get(), other.count) {}
    template <class U, if_compatible<U> = 0>
    weak_ptr(weak_ptr<U>&& other) noexcept : weak_ptr(other) {
        other.reset();
    }
    ~weak_ptr() {
        if (count) count->release_observer();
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

    long use_count() const noexcept { return count ? count->use_count() : 0; }
    bool expired() const noexcept { return use_count() == 0; }
    shared_ptr<T> lock() const noexcept {
        shared_ptr<T> owner;
        if (count && count->try_to_add_owner()) {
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

}  // namespace __minicpp

namespace detail {
template <class T> inline constexpr bool relocates_as_bytes<shared_ptr<T>> = true;
template <class T> inline constexpr bool relocates_as_bytes<weak_ptr<T>> = true;
}  // namespace detail

template <class Char, class Traits, class T>
basic_ostream<Char, Traits>& operator<<(basic_ostream<Char, Traits>& out, const shared_ptr<T>& owner) {
    return out << owner.get();
}

template <class T> struct hash<shared_ptr<T>> : detail::address_hash<shared_ptr<T>, remove_extent_t<T>*> {};

template <class Pointer = void>
struct owner_less : binary_function<Pointer, Pointer, bool> {
    using is_transparent = void;

    template <class A, class B>
    bool operator()(const A& a, const B& b) const noexcept {
        return a.owner_before(b);
    }
};

template <class Deleter, class T>
Deleter* get_deleter(const shared_ptr<T>& owner) noexcept {
    return owner.template deleter_if<Deleter>();
}

template <class T, class U>
shared_ptr<T> static_pointer_cast(const shared_ptr<U>& source) noexcept {
    auto* object = static_cast<remove_extent_t<T>*>(source.get());
    return shared_ptr<T>(source, object);
}

template <class T, class U>
shared_ptr<T> dynamic_pointer_cast(const shared_ptr<U>& source) noexcept {
    auto* object = dynamic_cast<remove_extent_t<T>*>(source.get());
    return object ? shared_ptr<T>(source, object) : shared_ptr<T>();
}

template <class T, class U>
shared_ptr<T> const_pointer_cast(const shared_ptr<U>& source) noexcept {
    auto* object = const_cast<remove_extent_t<T>*>(source.get());
    return shared_ptr<T>(source, object);
}

template <class T, class U>
shared_ptr<T> reinterpret_pointer_cast(const shared_ptr<U>& source) noexcept {
    auto* object = reinterpret_cast<remove_extent_t<T>*>(source.get());
    return shared_ptr<T>(source, object);
}

#if __cplusplus >= 202002L
template <class T, class U>
shared_ptr<T> static_pointer_cast(shared_ptr<U>&& source) noexcept {
    auto* object = static_cast<remove_extent_t<T>*>(source.get());
    return shared_ptr<T>(std::move(source), object);
}
template <class T, class U>
shared_ptr<T> dynamic_pointer_cast(shared_ptr<U>&& source) noexcept {
    auto* object = dynamic_cast<remove_extent_t<T>*>(source.get());
    return object ? shared_ptr<T>(std::move(source), object) : shared_ptr<T>();
}
template <class T, class U>
shared_ptr<T> const_pointer_cast(shared_ptr<U>&& source) noexcept {
    auto* object = const_cast<remove_extent_t<T>*>(source.get());
    return shared_ptr<T>(std::move(source), object);
}
template <class T, class U>
shared_ptr<T> reinterpret_pointer_cast(shared_ptr<U>&& source) noexcept {
    auto* object = reinterpret_cast<remove_extent_t<T>*>(source.get());
    return shared_ptr<T>(std::move(source), object);
}
#endif

}  // namespace std
