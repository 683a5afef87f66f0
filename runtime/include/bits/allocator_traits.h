// The traits that complete a program's own allocator with what it leaves out.
#pragma once
#include <bits/allocator.h>
#include <bits/pointer_traits.h>

namespace std {
namespace detail {

template <class Allocator, class U, class = void> struct rebinding : with_first_argument<Allocator, U> {};
template <class Allocator, class U>
struct rebinding<Allocator, U, void_t<typename Allocator::template rebind<U>::other>>
    : just<typename Allocator::template rebind<U>::other> {};
// The same kind of allocator, for objects of type U.
template <class Allocator, class U> using rebound = typename rebinding<Allocator, U>::type;

// Each of these is valid only if the allocator has the member.
template <class A> using pointer_in = typename A::pointer;
template <class A> using const_pointer_in = typename A::const_pointer;
template <class A> using void_pointer_in = typename A::void_pointer;
template <class A> using const_void_pointer_in = typename A::const_void_pointer;
template <class A> using size_type_in = typename A::size_type;
template <class A> using is_always_equal_in = typename A::is_always_equal;
template <class A> using copy_propagation_in = typename A::propagate_on_container_copy_assignment;
template <class A> using move_propagation_in = typename A::propagate_on_container_move_assignment;
template <class A> using swap_propagation_in = typename A::propagate_on_container_swap;
template <class A> using max_size_call = decltype(std::declval<const A&>().max_size());
template <class A> using selection_call = decltype(std::declval<const A&>().select_on_container_copy_construction());
template <class A, class... Args> using allocate_call = decltype(std::declval<A&>().allocate(std::declval<Args>()...));
template <class A> using allocate_at_least_call = decltype(std::declval<A&>().allocate_at_least(size_t()));
template <class A, class... Args> using construct_call =
    decltype(std::declval<A&>().construct(std::declval<Args>()...));
template <class A, class T> using destroy_call = decltype(std::declval<A&>().destroy(std::declval<T*>()));

template <class Void, template <class...> class Use, class... Args> struct validity : false_type {};
template <template <class...> class Use, class... Args>
struct validity<void_t<Use<Args...>>, Use, Args...> : true_type {};
template <template <class...> class Use, class... Args> inline constexpr bool is_valid =
    validity<void, Use, Args...>::value;

template <class Pointer> struct pointer_difference : just<typename pointer_traits<Pointer>::difference_type> {};

}  // namespace detail

template <class Allocator>
struct allocator_traits {
    using allocator_type = Allocator;
    using value_type = typename Allocator::value_type;
    using pointer = detail::member_or<detail::pointer_in, Allocator, value_type*>;

private:
    template <template <class> class Member, class Default>
    using own_or = typename detail::member_type_or<Member, Allocator, Default>::type;

public:
    using const_pointer = own_or<detail::const_pointer_in, detail::repointed<pointer, const value_type>>;
    using void_pointer = own_or<detail::void_pointer_in, detail::repointed<pointer, void>>;
    using const_void_pointer = own_or<detail::const_void_pointer_in, detail::repointed<pointer, const void>>;
    using difference_type = own_or<detail::difference_type_in, detail::pointer_difference<pointer>>;
    using size_type = own_or<detail::size_type_in, make_unsigned<difference_type>>;
    using is_always_equal = own_or<detail::is_always_equal_in, is_empty<Allocator>>;
    using propagate_on_container_copy_assignment = own_or<detail::copy_propagation_in, false_type>;
    using propagate_on_container_move_assignment = own_or<detail::move_propagation_in, false_type>;
    using propagate_on_container_swap = own_or<detail::swap_propagation_in, false_type>;
    template <class U> using rebind_alloc = detail::rebound<Allocator, U>;
    template <class U> using rebind_traits = allocator_traits<detail::rebound<Allocator, U>>;

    static constexpr pointer allocate(Allocator& source, size_type count) { return source.allocate(count); }
    static constexpr pointer allocate(Allocator& source, size_type count, const_void_pointer hint) {
        if constexpr (detail::is_valid<detail::allocate_call, Allocator, size_type, const_void_pointer>) {
            return source.allocate(count, hint);
        } else {
            return source.allocate(count);
        }
    }
    static constexpr detail::allocation<pointer, size_type> allocate_at_least(Allocator& source, size_type count) {
        if constexpr (detail::is_valid<detail::allocate_at_least_call, Allocator>)
            return source.allocate_at_least(count);
        else return {source.allocate(count), count};
    }
    static constexpr void deallocate(Allocator& source, pointer storage, size_type count) {
        source.deallocate(storage, count);
    }

    template <class T, class... Args>
    static constexpr void construct(Allocator& source, T* place, Args&&... args) {
        if constexpr (detail::is_valid<detail::construct_call, Allocator, T*, Args...>) {
            source.construct(place, static_cast<Args&&>(args)...);
        } else {
            ::new ((void*)place) T(static_cast<Args&&>(args)...);
        }
    }
    template <class T>
    static constexpr void destroy(Allocator& source, T* object) {
        if constexpr (detail::is_valid<detail::destroy_call, Allocator, T>) source.destroy(object);
        else object->~T();
    }

    static constexpr size_type max_size(const Allocator& source) noexcept {
        if constexpr (detail::is_valid<detail::max_size_call, Allocator>) return source.max_size();
        else return size_type(-1) / sizeof(value_type);
    }
    static constexpr Allocator select_on_container_copy_construction(const Allocator& source) {
        if constexpr (detail::is_valid<detail::selection_call, Allocator>) {
            return source.select_on_container_copy_construction();
        } else {
            return source;
        }
    }
};

}  // namespace std
