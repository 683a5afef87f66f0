// What generic code can ask of a pointer, or of a class that acts as one.
#pragma once
#include <bits/allocator.h>

namespace std {
namespace detail {

template <class Template> struct first_argument;
template <template <class...> class Template, class T, class... Rest>
struct first_argument<Template<T, Rest...>> {
    using type = T;
};

template <class Pointer, class = void> struct pointed_to : first_argument<Pointer> {};
template <class Pointer>
struct pointed_to<Pointer, void_t<typename Pointer::element_type>> {
    using type = typename Pointer::element_type;
};

template <class Pointer, class U, class = void> struct repointed : with_first_argument<Pointer, U> {};
template <class Pointer, class U>
struct repointed<Pointer, U, void_t<typename Pointer::template rebind<U>>> {
    using type = typename Pointer::template rebind<U>;
};

template <class Pointer, class = void> struct pointer_difference {
    using type = ptrdiff_t;
};
template <class Pointer>
struct pointer_difference<Pointer, void_t<typename Pointer::difference_type>> {
    using type = typename Pointer::difference_type;
};

}  // namespace detail

template <class Pointer>
struct pointer_traits {
    using pointer = Pointer;
    using element_type = typename detail::pointed_to<Pointer>::type;
    using difference_type = typename detail::pointer_difference<Pointer>::type;
    template <class U> using rebind = typename detail::repointed<Pointer, U>::type;

    template <class T> static Pointer pointer_to(T& object) { return Pointer::pointer_to(object); }
};

template <class T>
struct pointer_traits<T*> {
    using pointer = T*;
    using element_type = T;
    using difference_type = ptrdiff_t;
    template <class U> using rebind = U*;

    template <class U> static constexpr T* pointer_to(U& object) noexcept { return __builtin_addressof(object); }
};

}  // namespace std
