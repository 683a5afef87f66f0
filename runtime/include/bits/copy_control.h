// Which special members an optional, a variant or an expected has, given what it may hold.
#pragma once

namespace std::detail {

template <class... Types> concept copies = (__is_constructible(Types, const Types&) && ...);
template <class... Types> concept moves = (__is_constructible(Types, Types&&) && ...);
template <class... Types> concept copies_trivially = (__is_trivially_constructible(Types, const Types&) && ...);
template <class... Types> concept moves_trivially = (__is_trivially_constructible(Types, Types&&) && ...);
template <class... Types> concept ends_trivially = (__is_trivially_destructible(Types) && ...);

// An assignment may have to destroy and construct.
template <class... Types> concept copy_assigns = copies<Types...> && (__is_assignable(Types&, const Types&) && ...);
template <class... Types> concept move_assigns = moves<Types...> && (__is_assignable(Types&, Types&&) && ...);
template <class... Types>
concept copy_assigns_trivially =
    ends_trivially<Types...> && copies_trivially<Types...> && (__is_trivially_assignable(Types&, const Types&) && ...);
template <class... Types>
concept move_assigns_trivially =
    ends_trivially<Types...> && moves_trivially<Types...> && (__is_trivially_assignable(Types&, Types&&) && ...);

}  // namespace std::detail
