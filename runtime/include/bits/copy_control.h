// A base class that makes optional and variant as copyable and as assignable as what they hold.
#pragma once

namespace std {
namespace detail {

enum transfer { not_at_all, by_move, by_copy };

template <class... Types>
inline constexpr transfer construction_of = (__is_constructible(Types, const Types&) && ...) ? by_copy
                                            : (__is_constructible(Types, Types&&) && ...)    ? by_move
                                                                                             : not_at_all;
// An assignment may have to construct.
template <class... Types>
inline constexpr transfer assignment_of =
    construction_of<Types...> == by_copy && (__is_assignable(Types&, const Types&) && ...) ? by_copy
    : construction_of<Types...> != not_at_all && (__is_assignable(Types&, Types&&) && ...) ? by_move
                                                                                           : not_at_all;

// Owner keeps the bases of nested owners distinct, so that they take no room.
template <class Owner, transfer How> struct construction_control {};
template <class Owner, transfer How> struct assignment_control {};

template <class Owner>
struct construction_control<Owner, by_move> {
    construction_control() = default;
    construction_control(const construction_control&) = delete;
    construction_control(construction_control&&) = default;
    construction_control& operator=(const construction_control&) = default;
    construction_control& operator=(construction_control&&) = default;
};

template <class Owner>
struct construction_control<Owner, not_at_all> {
    construction_control() = default;
    construction_control(const construction_control&) = delete;
    construction_control(construction_control&&) = delete;
    construction_control& operator=(const construction_control&) = default;
    construction_control& operator=(construction_control&&) = default;
};

template <class Owner>
struct assignment_control<Owner, by_move> {
    assignment_control() = default;
    assignment_control(const assignment_control&) = default;
    assignment_control(assignment_control&&) = default;
    assignment_control& operator=(const assignment_control&) = delete;
    assignment_control& operator=(assignment_control&&) = default;
};

template <class Owner>
struct assignment_control<Owner, not_at_all> {
    assignment_control() = default;
    assignment_control(const assignment_control&) = default;
    assignment_control(assignment_control&&) = default;
    assignment_control& operator=(const assignment_control&) = delete;
    assignment_control& operator=(assignment_control&&) = delete;
};

template <class Owner, transfer Construction, transfer Assignment>
struct copy_control : construction_control<Owner, Construction>, assignment_control<Owner, Assignment> {};
template <class Owner> struct copy_control<Owner, by_copy, by_copy> {};

}  // namespace detail
}  // namespace std
