// Where a variant keeps its value. Each special member exists if every alternative's does, and is trivial if theirs are.
#pragma once
#include <bits/copy_control.h>
#include <new>
#include <utility>

namespace std::detail {

// A constant expression can reach an alternative only through these nested unions.
template <class... Types> union variant_union {};
template <class T, class... Rest>
union variant_union<T, Rest...> {
    char nothing;
    __remove_cv(T) head;
    variant_union<Rest...> tail;

    constexpr variant_union() noexcept : nothing() {}
    template <class... Args>
    constexpr variant_union(in_place_index_t<0>, Args&&... args) : head(static_cast<Args&&>(args)...) {}
    template <size_t I, class... Args>
    constexpr variant_union(in_place_index_t<I>, Args&&... args)
        : tail(in_place_index_t<I - 1>(), static_cast<Args&&>(args)...) {}

    variant_union(const variant_union&) = default;
    variant_union(variant_union&&) = default;
    variant_union& operator=(const variant_union&) = default;
    variant_union& operator=(variant_union&&) = default;
    ~variant_union() requires ends_trivially<T, Rest...> = default;
    constexpr ~variant_union() {}

    template <size_t I>
    constexpr auto* address() const noexcept {
        if constexpr (I == 0) return const_cast<T*>(__builtin_addressof(head));
        else return tail.template address<I - 1>();
    }
};

// Each fold below runs its operation for the one alternative that is active.
template <class Indices, class... Types> struct variant_storage;
template <size_t... I, class... Types>
struct variant_storage<index_sequence<I...>, Types...> {
    template <size_t Index> using type_at = __type_pack_element<Index, Types...>;

    variant_union<Types...> bytes;
    signed char active = -1;

    template <size_t Index, class... Args>
    constexpr variant_storage(in_place_index_t<Index> index, Args&&... args)
        : bytes(index, static_cast<Args&&>(args)...), active(Index) {}

    variant_storage(const variant_storage&) requires copies_trivially<Types...> = default;
    constexpr variant_storage(const variant_storage& other) requires(!copies_trivially<Types...> && copies<Types...>) {
        ((other.active == I ? create<I>(static_cast<const Types&>(*other.address<I>())) : void()), ...);
    }
    variant_storage(variant_storage&&) requires moves_trivially<Types...> = default;
    constexpr variant_storage(variant_storage&& other) noexcept((__is_nothrow_constructible(Types, Types&&) && ...))
        requires(!moves_trivially<Types...> && moves<Types...>) {
        move_from(other);
    }
    variant_storage& operator=(const variant_storage&) requires copy_assigns_trivially<Types...> = default;
    constexpr variant_storage& operator=(const variant_storage& other)
        requires(!copy_assigns_trivially<Types...> && copy_assigns<Types...>) {
        if (other.active < 0) destroy();
        // `other` may be part of the old value, so it is not looked at again.
        (void)((other.active == I && (assign<I>(static_cast<const Types&>(*other.address<I>())), true)) || ...);
        return *this;
    }
    variant_storage& operator=(variant_storage&&) requires move_assigns_trivially<Types...> = default;
    constexpr variant_storage& operator=(variant_storage&& other) noexcept(
        ((__is_nothrow_constructible(Types, Types&&) && __is_nothrow_assignable(Types&, Types&&)) && ...))
        requires(!move_assigns_trivially<Types...> && move_assigns<Types...>) {
        if (active == other.active) {
            ((active == I ? void(*address<I>() = static_cast<Types&&>(*other.address<I>())) : void()), ...);
        } else {
            destroy();
            move_from(other);
        }
        return *this;
    }
    ~variant_storage() requires ends_trivially<Types...> = default;
    constexpr ~variant_storage() { destroy(); }

    // Outside constant expressions a cast does as well as the walk through the unions, and costs less to compile.
    template <size_t Index>
    constexpr type_at<Index>* address() const noexcept {
        if constexpr (ends_trivially<Types...>) {
            return bytes.template address<Index>();
        } else {
            if (__builtin_is_constant_evaluated()) return bytes.template address<Index>();
            return (type_at<Index>*)&bytes;
        }
    }
    // There must be no value yet.
    template <size_t Index, class... Args>
    constexpr void create(Args&&... args) {
        if (__builtin_is_constant_evaluated()) {
            ::new ((void*)&bytes) variant_union<Types...>(in_place_index_t<Index>(), static_cast<Args&&>(args)...);
        } else {
            ::new ((void*)&bytes) type_at<Index>(static_cast<Args&&>(args)...);
        }
        active = Index;
    }
    constexpr void destroy() noexcept {
        if constexpr (!ends_trivially<Types...>) ((active == I ? address<I>()->~Types() : void()), ...);
        active = -1;
    }

    template <size_t Index, class U>
    constexpr void assign(U&& value) {
        using T = type_at<Index>;
        if (active == Index) {
            *address<Index>() = static_cast<U&&>(value);
        } else if constexpr (__is_nothrow_constructible(T, U) || !__is_nothrow_constructible(T, T)) {
            destroy();
            create<Index>(static_cast<U&&>(value));
        } else {
            T made(static_cast<U&&>(value));
            destroy();
            create<Index>(static_cast<T&&>(made));
        }
    }
    constexpr void move_from(variant_storage& other) {
        ((other.active == I ? create<I>(static_cast<Types&&>(*other.address<I>())) : void()), ...);
    }
    constexpr void swap_same(variant_storage& other) {
        using std::swap;
        ((active == I ? void(swap(*address<I>(), *other.address<I>())) : void()), ...);
    }

    template <class Compare>
    constexpr bool compare(const variant_storage& other) const {
        if (active != other.active || active < 0) return Compare()(active, other.active);
        return ((active == I && Compare()(std::as_const(*address<I>()), std::as_const(*other.address<I>()))) || ...);
    }
};

}  // namespace std::detail
