// The sole owner of an object or an array.
#pragma once
#include <bits/checks.h>
#include <bits/smart_pointer.h>

namespace std {

template <class T>
struct default_delete {
    default_delete() = default;
    template <class U, enable_if_t<detail::owns_as<U, T>, int> = 0>
    constexpr default_delete(const default_delete<U>&) noexcept {}

    constexpr void operator()(remove_extent_t<T>* object) const {
        static_assert(sizeof(*object) >= 0, "cannot delete an object of incomplete type");
        if constexpr (__is_array(T)) delete[] object;
        else delete object;
    }
};

inline namespace __minicpp {

template <class T, class Deleter = default_delete<T>>
class unique_ptr : public detail::smart_pointer<unique_ptr<T, Deleter>> {
public:
    using element_type = remove_extent_t<T>;
    // A deleter may name the handle that it releases.
    using pointer = detail::member_or<detail::pointer_in, __remove_reference_t(Deleter), element_type*>;
    using deleter_type = Deleter;

private:
    template <class D> using if_default = enable_if_t<__is_constructible(D) && !__is_pointer(D), int>;
    // An array of a derived class cannot be owned through its base, since the elements differ in size.
    template <class U>
    using if_derived_array =
        enable_if_t<__is_array(T) && __is_convertible(U*, pointer) && !detail::owns_as<U[], T>, int>;
    template <class U, class D>
    using if_compatible =
        enable_if_t<__is_array(T) ? detail::owns_as<U, T>
                                  : !__is_array(U) && __is_convertible(typename unique_ptr<U, D>::pointer, pointer),
                    int>;

public:
    template <class D = Deleter, if_default<D> = 0> constexpr unique_ptr() noexcept : object(), deleter() {}
    template <class D = Deleter, if_default<D> = 0> constexpr unique_ptr(nullptr_t) noexcept : object(), deleter() {}
    template <class D = Deleter, if_default<D> = 0>
    constexpr explicit unique_ptr(detail::undeduced<pointer> owned) noexcept : object(owned), deleter() {}
    template <class D = Deleter, enable_if_t<__is_constructible(D, const D&), int> = 0>
    constexpr unique_ptr(detail::undeduced<pointer> owned, const Deleter& release) noexcept
        : object(owned), deleter(release) {}
    template <class D = Deleter, enable_if_t<!__is_reference(D) && __is_constructible(D, D&&), int> = 0>
    constexpr unique_ptr(detail::undeduced<pointer> owned, __remove_reference_t(Deleter)&& release) noexcept
        : object(owned), deleter(std::move(release)) {}
    template <class D = Deleter, enable_if_t<__is_reference(D), long> = 0>
    unique_ptr(detail::undeduced<pointer>, __remove_reference_t(Deleter)&&) = delete;
    template <class U, if_derived_array<U> = 0, class... Release> unique_ptr(U*, Release&&...) = delete;

    unique_ptr(const unique_ptr&) = delete;
    constexpr unique_ptr(unique_ptr&& other) noexcept
        : object(other.object), deleter(static_cast<Deleter&&>(other.deleter)) {
        other.object = pointer();
    }
    template <class U, class D, if_compatible<U, D> = 0,
              enable_if_t<__is_reference(Deleter) ? __is_same(D, Deleter) : __is_convertible(D, Deleter), int> = 0>
    constexpr unique_ptr(unique_ptr<U, D>&& other) noexcept
        : object(other.object), deleter(static_cast<D&&>(other.deleter)) {
        other.object = typename unique_ptr<U, D>::pointer();
    }
    constexpr ~unique_ptr() {
        if (object != nullptr) deleter(object);
    }

    unique_ptr& operator=(const unique_ptr&) = delete;
    constexpr unique_ptr& operator=(unique_ptr&& other) noexcept {
        if constexpr (__is_empty(Deleter)) reset(other.release());
        else take(other);
        return *this;
    }
    template <class U, class D, if_compatible<U, D> = 0, enable_if_t<__is_assignable(Deleter&, D&&), int> = 0>
    constexpr unique_ptr& operator=(unique_ptr<U, D>&& other) noexcept {
        if constexpr (__is_empty(Deleter) && __is_empty(D)) reset(other.release());
        else take(other);
        return *this;
    }
    constexpr unique_ptr& operator=(nullptr_t) noexcept {
        reset();
        return *this;
    }

    constexpr add_lvalue_reference_t<element_type> operator*() const noexcept(__is_pointer(pointer)) {
        if constexpr (detail::checked) detail::check(object != nullptr, "dereferencing a null unique_ptr");
        return *object;
    }
    constexpr add_lvalue_reference_t<element_type> operator[](size_t index) const noexcept requires(__is_array(T)) {
        return object[index];
    }
    constexpr pointer operator->() const noexcept { return object; }
    constexpr pointer get() const noexcept { return object; }
    constexpr explicit operator bool() const noexcept { return object != nullptr; }
    constexpr Deleter& get_deleter() noexcept { return deleter; }
    constexpr const Deleter& get_deleter() const noexcept { return deleter; }

    constexpr pointer release() noexcept {
        pointer old = object;
        object = pointer();
        return old;
    }
    constexpr void reset(pointer replacement = pointer()) noexcept {
        pointer old = object;
        object = replacement;
        if (old != nullptr) deleter(old);
    }
    template <class U, if_derived_array<U> = 0> void reset(U*) = delete;
    constexpr void swap(unique_ptr& other) noexcept {
        using std::swap;
        swap(object, other.object);
        if constexpr (!__is_empty(Deleter)) swap(deleter, other.deleter);
    }

private:
    template <class U, class D> friend class unique_ptr;

    pointer object;
    [[no_unique_address]] Deleter deleter;

    // `other` may be part of the object that is about to die, as in `head = move(head->next)`. So its deleter is moved
    // out first, if it can be.
    template <class U, class D>
    constexpr void take(unique_ptr<U, D>& other) noexcept {
        conditional_t<__is_constructible(D, D&&), D, D&&> incoming(static_cast<D&&>(other.deleter));
        reset(other.release());
        deleter = static_cast<D&&>(incoming);
    }
};

}  // namespace __minicpp

namespace detail {
template <class T> inline constexpr bool relocates_as_bytes<unique_ptr<T, default_delete<T>>> = true;
}

template <class T, class Deleter>
constexpr enable_if_t<is_swappable_v<Deleter>> swap(unique_ptr<T, Deleter>& a, unique_ptr<T, Deleter>& b) noexcept {
    a.swap(b);
}

#if __cplusplus >= 202002L
template <class Char, class Traits, class T, class Deleter>
auto operator<<(basic_ostream<Char, Traits>& out, const unique_ptr<T, Deleter>& owner) -> decltype(out << owner.get()) {
    return out << owner.get();
}
#endif

template <class T, class Deleter>
struct hash<unique_ptr<T, Deleter>>
    : detail::address_hash<unique_ptr<T, Deleter>, typename unique_ptr<T, Deleter>::pointer> {};

template <class T, class... Args>
constexpr enable_if_t<!__is_array(T), unique_ptr<T>> make_unique(Args&&... args) {
    return unique_ptr<T>(new T(static_cast<Args&&>(args)...));
}
template <class T>
constexpr enable_if_t<__is_array(T) && extent_v<T> == 0, unique_ptr<T>> make_unique(size_t count) {
    return unique_ptr<T>(new remove_extent_t<T>[count]());
}

#if __cplusplus >= 202002L
template <class T> constexpr enable_if_t<!__is_array(T), unique_ptr<T>> make_unique_for_overwrite() {
    return unique_ptr<T>(new T);
}
template <class T>
constexpr enable_if_t<__is_array(T) && extent_v<T> == 0, unique_ptr<T>> make_unique_for_overwrite(size_t count) {
    return unique_ptr<T>(new remove_extent_t<T>[count]);
}
#endif

}  // namespace std
