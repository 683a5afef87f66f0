// What unique_ptr and shared_ptr have in common: they compare and hash as their address.
#pragma once
#include <bits/uninitialized.h>
#include <iosfwd>

namespace std {
namespace detail {

// Whether an owner of U may become an owner of T. Either may be an array type.
template <class U, class T> inline constexpr bool owns_as = __is_convertible(U*, T*);
template <class U, class T> inline constexpr bool owns_as<U[], T[]> =
    __is_same(__remove_cv(U), __remove_cv(T)) && __is_convertible(U*, T*);
template <class U, size_t N, class T> inline constexpr bool owns_as<U[N], T[]> = owns_as<U[], T[]>;

template <class Pointer> struct smart_pointer {};

template <class A, class B>
constexpr bool operator==(const smart_pointer<A>& a, const smart_pointer<B>& b) noexcept {
    return static_cast<const A&>(a).get() == static_cast<const B&>(b).get();
}
template <class A, class B>
constexpr bool operator<(const smart_pointer<A>& a, const smart_pointer<B>& b) noexcept {
    return static_cast<const A&>(a).get() < static_cast<const B&>(b).get();
}
template <class A, class B>
constexpr bool operator!=(const smart_pointer<A>& a, const smart_pointer<B>& b) noexcept {
    return !(a == b);
}
template <class A, class B>
constexpr bool operator>(const smart_pointer<A>& a, const smart_pointer<B>& b) noexcept {
    return b < a;
}
template <class A, class B>
constexpr bool operator<=(const smart_pointer<A>& a, const smart_pointer<B>& b) noexcept {
    return !(b < a);
}
template <class A, class B>
constexpr bool operator>=(const smart_pointer<A>& a, const smart_pointer<B>& b) noexcept {
    return !(a < b);
}

template <class A>
constexpr bool operator==(const smart_pointer<A>& a, nullptr_t) noexcept {
    return !static_cast<const A&>(a);
}
template <class A>
constexpr bool operator!=(const smart_pointer<A>& a, nullptr_t) noexcept {
    return bool(static_cast<const A&>(a));
}
template <class A> constexpr bool operator==(nullptr_t, const smart_pointer<A>& a) noexcept { return a == nullptr; }
template <class A> constexpr bool operator!=(nullptr_t, const smart_pointer<A>& a) noexcept { return a != nullptr; }

template <class A>
constexpr bool operator<(const smart_pointer<A>& a, nullptr_t) noexcept {
    return static_cast<const A&>(a).get() < decltype(static_cast<const A&>(a).get())();
}
template <class A>
constexpr bool operator<(nullptr_t, const smart_pointer<A>& a) noexcept {
    return decltype(static_cast<const A&>(a).get())() < static_cast<const A&>(a).get();
}
template <class A> constexpr bool operator>(const smart_pointer<A>& a, nullptr_t) noexcept { return nullptr < a; }
template <class A> constexpr bool operator>(nullptr_t, const smart_pointer<A>& a) noexcept { return a < nullptr; }
template <class A> constexpr bool operator<=(const smart_pointer<A>& a, nullptr_t) noexcept { return !(nullptr < a); }
template <class A> constexpr bool operator<=(nullptr_t, const smart_pointer<A>& a) noexcept { return !(a < nullptr); }
template <class A> constexpr bool operator>=(const smart_pointer<A>& a, nullptr_t) noexcept { return !(a < nullptr); }
template <class A> constexpr bool operator>=(nullptr_t, const smart_pointer<A>& a) noexcept { return !(nullptr < a); }

#if __cplusplus >= 202002L
template <class A, class B>
constexpr auto operator<=>(const smart_pointer<A>& a, const smart_pointer<B>& b) noexcept {
    return static_cast<const A&>(a).get() <=> static_cast<const B&>(b).get();
}
template <class A>
constexpr strong_ordering operator<=>(const smart_pointer<A>& a, nullptr_t) noexcept {
    return (a != nullptr) <=> false;
}
#endif

template <class Owner, class Pointer> struct address_hash : scalar_hash<Owner, false> {};
template <class Owner, class Pointer> requires has_hash<Pointer>
struct address_hash<Owner, Pointer> : unary_function<Owner, size_t> {
    size_t operator()(const Owner& owner) const noexcept(noexcept(hash<Pointer>()(std::declval<Pointer>()))) {
        return hash<Pointer>()(owner.get());
    }
};

}  // namespace detail
}  // namespace std
