// What generic code can ask of a pointer, or of a class that acts as one.
#pragma once
#include <type_traits>

namespace std {
namespace detail {

template <class Template> struct first_argument {};
template <template <class...> class Template, class T, class... Rest>
struct first_argument<Template<T, Rest...>> : just<T> {};

template <class Template, class U> struct with_first_argument {};
template <template <class...> class Template, class T, class... Rest, class U>
struct with_first_argument<Template<T, Rest...>, U> : just<Template<U, Rest...>> {};

template <class Pointer, class U, class = void> struct repointed : with_first_argument<Pointer, U> {};
template <class Pointer, class U>
struct repointed<Pointer, U, void_t<typename Pointer::template rebind<U>>>
    : just<typename Pointer::template rebind<U>> {};
template <class T, class U> struct repointed<T*, U> : just<U*> {};

template <class T> using element_type_in = typename T::element_type;
template <class T> using difference_type_in = typename T::difference_type;
template <class Pointer> using pointed_to =
    typename member_type_or<element_type_in, Pointer, first_argument<Pointer>>::type;

// There are no references to `void`.
struct no_object;
template <class T> using object_or_none = conditional_t<__is_void(T), no_object, T>;

template <class Pointer, class = void> struct class_pointer_traits {};
template <class Pointer>
struct class_pointer_traits<Pointer, void_t<pointed_to<Pointer>>> {
    using pointer = Pointer;
    using element_type = pointed_to<Pointer>;
    using difference_type = member_or<difference_type_in, Pointer, ptrdiff_t>;
    template <class U> using rebind = typename repointed<Pointer, U>::type;

    static constexpr Pointer pointer_to(object_or_none<element_type>& object) { return Pointer::pointer_to(object); }
};

}  // namespace detail

template <class Pointer> struct pointer_traits : detail::class_pointer_traits<Pointer> {};

template <class T>
struct pointer_traits<T*> {
    using pointer = T*;
    using element_type = T;
    using difference_type = ptrdiff_t;
    template <class U> using rebind = U*;

    static constexpr T* pointer_to(detail::object_or_none<T>& object) noexcept { return __builtin_addressof(object); }
};

namespace detail {

template <class Pointer, class = void> inline constexpr bool has_own_to_address = false;
template <class Pointer>
inline constexpr bool has_own_to_address<
    Pointer, void_t<decltype(pointer_traits<Pointer>::to_address(std::declval<const Pointer&>()))>> = true;

// Its `operator->` may insist on an element.
template <class T, class Owner> struct pointer_iterator;
template <class T, class Owner>
constexpr T* raw_address(const pointer_iterator<T, Owner>& position) noexcept {
    return position.address;
}

template <class Pointer>
constexpr auto raw_address(const Pointer& pointer) noexcept {
    if constexpr (__is_pointer(__decay(Pointer))) return pointer;
    else if constexpr (has_own_to_address<Pointer>) return pointer_traits<Pointer>::to_address(pointer);
    else return detail::raw_address(pointer.operator->());
}

}  // namespace detail

#if __cplusplus >= 202002L
template <class T> constexpr T* to_address(T* pointer) noexcept { return pointer; }
template <class Pointer>
    requires(requires(const Pointer& pointer) { pointer.operator->(); } || detail::has_own_to_address<Pointer>)
constexpr auto to_address(const Pointer& pointer) noexcept {
    return detail::raw_address(pointer);
}
#endif

}  // namespace std
