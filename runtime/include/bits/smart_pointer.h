// What unique_ptr and shared_ptr have in common: they compare, hash and print as their address.
#pragma once
#include <bits/uninitialized.h>
#include <iosfwd>

namespace std {
namespace detail {

template <class Pointer> struct smart_pointer {};

template <class A, class B>
bool operator==(const smart_pointer<A>& a, const smart_pointer<B>& b) noexcept {
    return static_cast<const A&>(a).get() == static_cast<const B&>(b).get();
}
template <class A, class B>
bool operator<(const smart_pointer<A>& a, const smart_pointer<B>& b) noexcept {
    return static_cast<const A&>(a).get() < static_cast<const B&>(b).get();
}
template <class A, class B>
bool operator!=(const smart_pointer<A>& a, const smart_pointer<B>& b) noexcept {
    return !(a == b);
}
template <class A, class B>
bool operator>(const smart_pointer<A>& a, const smart_pointer<B>& b) noexcept {
    return b < a;
}
template <class A, class B>
bool operator<=(const smart_pointer<A>& a, const smart_pointer<B>& b) noexcept {
    return !(b < a);
}
template <class A, class B>
bool operator>=(const smart_pointer<A>& a, const smart_pointer<B>& b) noexcept {
    return !(a < b);
}

template <class A>
bool operator==(const smart_pointer<A>& a, nullptr_t) noexcept {
    return !static_cast<const A&>(a);
}
template <class A>
bool operator!=(const smart_pointer<A>& a, nullptr_t) noexcept {
    return bool(static_cast<const A&>(a));
}
template <class A> bool operator==(nullptr_t, const smart_pointer<A>& a) noexcept { return a == nullptr; }
template <class A> bool operator!=(nullptr_t, const smart_pointer<A>& a) noexcept { return a != nullptr; }

struct address_hash {
    template <class Pointer>
    size_t operator()(const Pointer& pointer) const noexcept {
        return (size_t)pointer.get();
    }
};

}  // namespace detail
}  // namespace std
