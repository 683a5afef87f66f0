// The default allocator, and the traits that complete a user's own.
#pragma once
#include <bits/throw.h>
#include <new>
#include <type_traits>

namespace std {
inline namespace minicpp {

template <class T>
class allocator {
public:
    using value_type = T;
    using size_type = size_t;
    using difference_type = ptrdiff_t;
    using pointer = T*;
    using const_pointer = const T*;
    using reference = T&;
    using const_reference = const T&;
    using is_always_equal = true_type;
    using propagate_on_container_move_assignment = true_type;
    template <class U> struct rebind {
        using other = allocator<U>;
    };

    allocator() = default;
    template <class U> constexpr allocator(const allocator<U>&) noexcept {}

    static T* allocate(size_t count) {
        if (count > size_t(-1) / sizeof(T)) detail::throw_bad_array_new_length();
        if constexpr (alignof(T) > 16) {
            return static_cast<T*>(::operator new(count * sizeof(T), align_val_t(alignof(T))));
        } else {
            return static_cast<T*>(::operator new(count * sizeof(T)));
        }
    }
    static void deallocate(T* storage, size_t count) noexcept {
        if constexpr (alignof(T) > 16) ::operator delete((void*)storage, align_val_t(alignof(T)));
        else ::operator delete((void*)storage, count * sizeof(T));
    }

    T* address(T& object) const noexcept { return __builtin_addressof(object); }
    const T* address(const T& object) const noexcept { return __builtin_addressof(object); }
    size_t max_size() const noexcept { return size_t(-1) / 2 / sizeof(T); }
    template <class U, class... Args>
    void construct(U* place, Args&&... args) {
        ::new ((void*)place) U(static_cast<Args&&>(args)...);
    }
    template <class U> void destroy(U* object) { object->~U(); }

    template <class U> constexpr bool operator==(const allocator<U>&) const noexcept { return true; }
    template <class U> constexpr bool operator!=(const allocator<U>&) const noexcept { return false; }
};

template <>
class allocator<void> {
public:
    using value_type = void;
    template <class U> struct rebind {
        using other = allocator<U>;
    };

    allocator() = default;
    template <class U> constexpr allocator(const allocator<U>&) noexcept {}
};

}  // namespace minicpp

namespace detail {

template <class Template, class U> struct with_first_argument;
template <template <class...> class Template, class T, class... Rest, class U>
struct with_first_argument<Template<T, Rest...>, U> {
    using type = Template<U, Rest...>;
};

template <class Allocator, class U, class = void>
struct rebinding : with_first_argument<Allocator, U> {};
template <class Allocator, class U>
struct rebinding<Allocator, U, void_t<typename Allocator::template rebind<U>::other>> {
    using type = typename Allocator::template rebind<U>::other;
};
// The same kind of allocator, for objects of type U.
template <class Allocator, class U> using rebound = typename rebinding<Allocator, U>::type;

template <class Void, class Allocator, class... Args> struct can_construct : false_type {};
template <class Allocator, class... Args>
struct can_construct<void_t<decltype(std::declval<Allocator&>().construct(std::declval<Args>()...))>, Allocator,
                     Args...> : true_type {};

template <class Allocator, class T, class = void> struct can_destroy : false_type {};
template <class Allocator, class T>
struct can_destroy<Allocator, T, void_t<decltype(std::declval<Allocator&>().destroy(std::declval<T*>()))>> : true_type {
};

// Containers call the two functions below only for a program's own allocator, so that the default one costs nothing.
template <class Allocator> inline constexpr bool is_custom = true;
template <class T> inline constexpr bool is_custom<allocator<T>> = false;

template <class Allocator, class T, class... Args>
void construct_with(Allocator& source, T* place, Args&&... args) {
    if constexpr (can_construct<void, Allocator, T*, Args...>::value)
        source.construct(place, static_cast<Args&&>(args)...);
    else ::new ((void*)place) T(static_cast<Args&&>(args)...);
}

template <class Allocator, class T>
void destroy_with(Allocator& source, T* object) {
    if constexpr (can_destroy<Allocator, T>::value) source.destroy(object);
    else object->~T();
}

template <class Container, class Allocator>
using if_allocator_of = enable_if_t<__is_convertible(Allocator, typename Container::allocator_type), int>;

// The member type that Member names, or false_type if the allocator has none.
template <template <class> class Member, class Allocator, class = void> struct allocator_flag {
    using type = false_type;
};
template <template <class> class Member, class Allocator>
struct allocator_flag<Member, Allocator, void_t<Member<Allocator>>> {
    using type = Member<Allocator>;
};
template <class Allocator> using follows_copies = typename Allocator::propagate_on_container_copy_assignment;
template <class Allocator> using follows_moves = typename Allocator::propagate_on_container_move_assignment;
template <class Allocator> using follows_swaps = typename Allocator::propagate_on_container_swap;

}  // namespace detail

template <class Allocator>
struct allocator_traits {
    using allocator_type = Allocator;
    using value_type = typename Allocator::value_type;
    using pointer = value_type*;
    using const_pointer = const value_type*;
    using void_pointer = void*;
    using const_void_pointer = const void*;
    using size_type = size_t;
    using difference_type = ptrdiff_t;
    using is_always_equal = bool_constant<__is_empty(Allocator)>;
    using propagate_on_container_copy_assignment =
        typename detail::allocator_flag<detail::follows_copies, Allocator>::type;
    using propagate_on_container_move_assignment =
        typename detail::allocator_flag<detail::follows_moves, Allocator>::type;
    using propagate_on_container_swap = typename detail::allocator_flag<detail::follows_swaps, Allocator>::type;
    template <class U> using rebind_alloc = detail::rebound<Allocator, U>;
    template <class U> using rebind_traits = allocator_traits<detail::rebound<Allocator, U>>;

    static pointer allocate(Allocator& source, size_t count) { return source.allocate(count); }
    static void deallocate(Allocator& source, pointer storage, size_t count) { source.deallocate(storage, count); }

    template <class T, class... Args>
    static void construct(Allocator& source, T* place, Args&&... args) {
        detail::construct_with(source, place, static_cast<Args&&>(args)...);
    }
    template <class T>
    static void destroy(Allocator& source, T* object) {
        detail::destroy_with(source, object);
    }

    static size_t max_size(const Allocator&) noexcept { return size_t(-1) / 2 / sizeof(value_type); }
    static Allocator select_on_container_copy_construction(const Allocator& source) { return source; }
};

}  // namespace std
