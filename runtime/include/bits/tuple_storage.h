// How a tuple holds its elements.
#pragma once
#include <bits/pair.h>
#include <bits/uses_allocator.h>

namespace std {
namespace detail {

template <allocator_position Position> using allocator_at = integral_constant<allocator_position, Position>;

template <size_t I, class T>
struct tuple_leaf {
    T value;

    constexpr tuple_leaf() : value() {}
    template <class U> constexpr tuple_leaf(in_place_t, U&& initial) : value(static_cast<U&&>(initial)) {}

    template <class Allocator, class... Args>
    constexpr tuple_leaf(allocator_at<no_allocator>, const Allocator&, Args&&... args)
        : value(static_cast<Args&&>(args)...) {}
    template <class Allocator, class... Args>
    constexpr tuple_leaf(allocator_at<allocator_first>, const Allocator& source, Args&&... args)
        : value(allocator_arg, source, static_cast<Args&&>(args)...) {}
    template <class Allocator, class... Args>
    constexpr tuple_leaf(allocator_at<allocator_last>, const Allocator& source, Args&&... args)
        : value(static_cast<Args&&>(args)..., source) {}
};

// The last element is the first base, so elements are built from last to first, as with g++.
template <class Indices, class... Types> struct tuple_leaves;
template <size_t... I, class... Types>
struct tuple_leaves<index_sequence<I...>, Types...>
    : tuple_leaf<sizeof...(I) - 1 - I, __type_pack_element<sizeof...(I) - 1 - I, Types...>>... {
    constexpr tuple_leaves() {}
    template <class... Args>
    constexpr explicit tuple_leaves(in_place_t, Args&&... args)
        : tuple_leaf<I, Types>(in_place, static_cast<Args&&>(args))... {}

    template <class Allocator>
    constexpr tuple_leaves(allocator_arg_t, const Allocator& source)
        : tuple_leaf<I, Types>(allocator_at<detail::position_of_allocator<Types, Allocator>()>(), source)... {}
    template <class Allocator, class... Args>
    constexpr tuple_leaves(allocator_arg_t, const Allocator& source, Args&&... args)
        : tuple_leaf<I, Types>(allocator_at<detail::position_of_allocator<Types, Allocator, Args>()>(), source,
                               static_cast<Args&&>(args))... {}
};

// The parameter of an assignment that the elements do not allow.
struct unassignable;

// For elements whose assignment can be observed, or that are references: assigns from first to last.
template <class Indices, class... Types> struct assigned_in_order;
template <size_t... I, class... Types>
struct assigned_in_order<index_sequence<I...>, Types...> : tuple_leaves<index_sequence<I...>, Types...> {
    using tuple_leaves<index_sequence<I...>, Types...>::tuple_leaves;
    assigned_in_order() = default;
    assigned_in_order(const assigned_in_order&) = default;
    assigned_in_order(assigned_in_order&&) = default;

    constexpr assigned_in_order& operator=(
        const conditional_t<(__is_assignable(Types&, const Types&) && ...), assigned_in_order, unassignable>&
            other) noexcept((__is_nothrow_assignable(Types&, const Types&) && ...)) {
        ((void)(this->tuple_leaf<I, Types>::value = other.tuple_leaf<I, Types>::value), ...);
        return *this;
    }
    constexpr assigned_in_order& operator=(
        conditional_t<(__is_assignable(Types&, Types&&) && ...), assigned_in_order, unassignable>&&
            other) noexcept((__is_nothrow_assignable(Types&, Types&&) && ...)) {
        ((void)(this->tuple_leaf<I, Types>::value = static_cast<Types&&>(other.tuple_leaf<I, Types>::value)), ...);
        return *this;
    }
};

template <class... Types>
using tuple_storage =
    conditional_t<(__is_trivially_copyable(Types) && ...), tuple_leaves<index_sequence_for<Types...>, Types...>,
                  assigned_in_order<index_sequence_for<Types...>, Types...>>;

}  // namespace detail
}  // namespace std
