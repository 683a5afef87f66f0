// The sole owner of an object or an array.
#pragma once
#include <bits/checks.h>
#include <bits/smart_pointer.h>

namespace std {

template <class T>
struct default_delete {
    default_delete() = default;
    template <class U, enable_if_t<__is_convertible(U*, T*), int> = 0>
    constexpr default_delete(const default_delete<U>&) noexcept {}

    void operator()(remove_extent_t<T>* object) const {
        static_assert(sizeof(*object) > 0, "cannot delete an object of incomplete type");
        if constexpr (__is_array(T)) delete[] object;
        else delete object;
    }
};

namespace detail {
// A deleter may name the handle that it releases.
template <class Deleter, class Otherwise, class = void> struct handle_of {
    using type = Otherwise;
};
template <class Deleter, class Otherwise>
struct handle_of<Deleter, Otherwise, void_t<typename Deleter::pointer>> {
    using type = typename Deleter::pointer;
};
}  // namespace detail

inline namespace minicpp {

template <class T, class Deleter = default_delete<T>>
class unique_ptr : public detail::smart_pointer<unique_ptr<T, Deleter>> {
public:
    using element_type = remove_extent_t<T>;
    using pointer = typename detail::handle_of<__remove_reference_t(Deleter), element_type*>::type;
    using deleter_type = Deleter;

    constexpr unique_ptr() noexcept : object(), deleter() {}
    constexpr unique_ptr(nullptr_t) noexcept : object(), deleter() {}
    explicit unique_ptr(pointer owned) noexcept : object(owned), deleter() {}
    unique_ptr(pointer owned, Deleter release) noexcept : object(owned), deleter(static_cast<Deleter&&>(release)) {}
    unique_ptr(const unique_ptr&) = delete;
    unique_ptr(unique_ptr&& other) noexcept : object(other.object), deleter(static_cast<Deleter&&>(other.deleter)) {
        other.object = pointer();
    }
    template <class U, class D, enable_if_t<__is_convertible(U*, T*) && __is_convertible(D, Deleter), int> = 0>
    unique_ptr(unique_ptr<U, D>&& other) noexcept : object(other.object), deleter(static_cast<D&&>(other.deleter)) {
        other.object = typename unique_ptr<U, D>::pointer();
    }
    ~unique_ptr() {
        if (object != pointer()) deleter(object);
    }

    unique_ptr& operator=(const unique_ptr&) = delete;
    unique_ptr& operator=(unique_ptr&& other) noexcept {
        // `other` may be part of the object that is about to die, as in `head = move(head->next)`.
        if constexpr (__is_empty(Deleter)) {
            reset(other.release());
        } else {
            unique_ptr(static_cast<unique_ptr&&>(other)).swap(*this);
        }
        return *this;
    }
    template <class U, class D, enable_if_t<__is_convertible(U*, T*) && __is_convertible(D, Deleter), int> = 0>
    unique_ptr& operator=(unique_ptr<U, D>&& other) noexcept {
        return *this = unique_ptr(static_cast<unique_ptr<U, D>&&>(other));
    }
    unique_ptr& operator=(nullptr_t) noexcept {
        reset();
        return *this;
    }

    auto& operator*() const noexcept {
        if constexpr (detail::checked) detail::check(object != pointer(), "dereferencing a null unique_ptr");
        return *object;
    }
    auto& operator[](size_t index) const noexcept {
        static_assert(__is_array(T), "only a unique_ptr to an array has operator[]");
        return object[index];
    }
    pointer operator->() const noexcept { return object; }
    pointer get() const noexcept { return object; }
    explicit operator bool() const noexcept { return object != pointer(); }
    Deleter& get_deleter() noexcept { return deleter; }
    const Deleter& get_deleter() const noexcept { return deleter; }

    pointer release() noexcept {
        pointer old = object;
        object = pointer();
        return old;
    }
    void reset(pointer replacement = pointer()) noexcept {
        pointer old = object;
        object = replacement;
        if (old != pointer()) deleter(old);
    }
    void swap(unique_ptr& other) noexcept {
        std::swap(object, other.object);
        if constexpr (!__is_empty(Deleter)) std::swap(deleter, other.deleter);
    }

private:
    template <class U, class D> friend class unique_ptr;

    pointer object;
    [[no_unique_address]] Deleter deleter;
};

}  // namespace minicpp

namespace detail {
template <class T> inline constexpr bool relocates_as_bytes<unique_ptr<T, default_delete<T>>> = true;
}

#if __cplusplus >= 202002L
template <class Char, class Traits, class T, class Deleter>
auto operator<<(basic_ostream<Char, Traits>& out, const unique_ptr<T, Deleter>& owner) -> decltype(out << owner.get()) {
    return out << owner.get();
}
#endif

template <class T, class Deleter> struct hash<unique_ptr<T, Deleter>> : detail::address_hash {};

template <class T, class... Args>
unique_ptr<T> make_unique(Args&&... args) {
    if constexpr (__is_array(T)) return unique_ptr<T>(new remove_extent_t<T>[size_t(args...)]());
    else return unique_ptr<T>(new T(static_cast<Args&&>(args)...));
}

}  // namespace std
