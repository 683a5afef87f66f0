// Two values as one.
#pragma once
#include <bits/in_place.h>
#include <bits/tuple_protocol.h>
#include <compare>
#include <type_traits>

namespace std {

struct piecewise_construct_t {
    explicit piecewise_construct_t() = default;
};
inline constexpr piecewise_construct_t piecewise_construct = piecewise_construct_t();

namespace detail {
// Asks a pair to build `first` from one argument and `second` from the remaining ones, without making tuples.
struct key_then_arguments {};
}  // namespace detail

inline namespace minicpp {

template <class First, class Second>
struct pair {
private:
    template <class A, class B>
    using if_implicit = enable_if_t<__is_convertible(A, First) && __is_convertible(B, Second), int>;
    template <class A, class B>
    using if_explicit = enable_if_t<__is_constructible(First, A) && __is_constructible(Second, B) &&
                                        !(__is_convertible(A, First) && __is_convertible(B, Second)),
                                    long>;

public:
    using first_type = First;
    using second_type = Second;

    First first;
    Second second;

    // Each constructor is explicit if building either member that way is.
    template <class A = First, class B = Second,
              enable_if_t<detail::has_implicit_default<A> && detail::has_implicit_default<B>, int> = 0,
              enable_if_t<__is_constructible(A) && __is_constructible(B), int> = 0>
    constexpr pair() noexcept(__is_nothrow_constructible(A) && __is_nothrow_constructible(B)) : first(), second() {}
    template <class A = First, class B = Second,
              enable_if_t<!(detail::has_implicit_default<A> && detail::has_implicit_default<B>), long> = 0,
              enable_if_t<__is_constructible(A) && __is_constructible(B), int> = 0>
    constexpr explicit pair() : first(), second() {}

    template <class A = First, class B = Second, if_implicit<const A&, const B&> = 0>
    constexpr pair(const First& a, const Second& b) : first(a), second(b) {}

    template <class A = First, class B = Second, if_implicit<A&&, B&&> = 0>
    constexpr pair(A&& a, B&& b) : first(static_cast<A&&>(a)), second(static_cast<B&&>(b)) {}
    template <class A = First, class B = Second, if_explicit<A&&, B&&> = 0>
    constexpr explicit pair(A&& a, B&& b) : first(static_cast<A&&>(a)), second(static_cast<B&&>(b)) {}

    template <class A, class B, if_implicit<const A&, const B&> = 0>
    constexpr pair(const pair<A, B>& other) : first(other.first), second(other.second) {}
    template <class A, class B, if_explicit<const A&, const B&> = 0>
    constexpr explicit pair(const pair<A, B>& other) : first(other.first), second(other.second) {}

    template <class A, class B, if_implicit<A&&, B&&> = 0>
    constexpr pair(pair<A, B>&& other) : first(static_cast<A&&>(other.first)), second(static_cast<B&&>(other.second)) {}
    template <class A, class B, if_explicit<A&&, B&&> = 0>
    constexpr explicit pair(pair<A, B>&& other)
        : first(static_cast<A&&>(other.first)), second(static_cast<B&&>(other.second)) {}

    // A pair of references to the members of another.
    template <class A, class B, if_implicit<A&, B&> = 0,
              enable_if_t<__is_reference(detail::postponed<First, pair<A, B>>), int> = 0>
    constexpr pair(pair<A, B>& other) : first(other.first), second(other.second) {}

    template <class... As, class... Bs>
    constexpr pair(piecewise_construct_t, tuple<As...> a, tuple<Bs...> b)
        : pair(a, b, index_sequence_for<As...>(), index_sequence_for<Bs...>()) {}

    template <class Key, class... Args>
    constexpr pair(detail::key_then_arguments, piecewise_construct_t, Key&& key, Args&&... args)
        : first(static_cast<Key&&>(key)), second(static_cast<Args&&>(args)...) {}

    pair(const pair&) = default;
    pair(pair&&) = default;
    pair& operator=(const pair&) = default;
    pair& operator=(pair&&) = default;

    // These also serve pairs of references, whose defaulted move assignment is deleted.
    template <class A, class B>
    constexpr enable_if_t<__is_assignable(First&, const A&) && __is_assignable(Second&, const B&), pair&> operator=(
        const pair<A, B>& other) {
        first = other.first;
        second = other.second;
        return *this;
    }
    template <class A, class B>
    constexpr enable_if_t<__is_assignable(First&, A&&) && __is_assignable(Second&, B&&), pair&> operator=(
        pair<A, B>&& other) {
        first = static_cast<A&&>(other.first);
        second = static_cast<B&&>(other.second);
        return *this;
    }

    constexpr void swap(pair& other) noexcept(is_nothrow_swappable_v<First> && is_nothrow_swappable_v<Second>) {
        using std::swap;
        swap(first, other.first);
        swap(second, other.second);
    }

private:
    template <class... As, class... Bs, size_t... I, size_t... J>
    constexpr pair(tuple<As...>& a, tuple<Bs...>& b, index_sequence<I...>, index_sequence<J...>)
        : first(static_cast<As&&>(detail::tuple_value<I>(a))...),
          second(static_cast<Bs&&>(detail::tuple_value<J>(b))...) {}
};

template <class First, class Second> pair(First, Second) -> pair<First, Second>;

// Templates rather than friends, because programs overload these for pairs of their own.
template <class A, class B>
constexpr bool operator==(const pair<A, B>& x, const pair<A, B>& y) {
    return x.first == y.first && x.second == y.second;
}
template <class A, class B>
constexpr bool operator<(const pair<A, B>& x, const pair<A, B>& y) {
    return x.first < y.first || (!(y.first < x.first) && x.second < y.second);
}
template <class A, class B>
constexpr bool operator!=(const pair<A, B>& x, const pair<A, B>& y) {
    return !(x == y);
}
template <class A, class B>
constexpr bool operator>(const pair<A, B>& x, const pair<A, B>& y) {
    return y < x;
}
template <class A, class B>
constexpr bool operator<=(const pair<A, B>& x, const pair<A, B>& y) {
    return !(y < x);
}
template <class A, class B>
constexpr bool operator>=(const pair<A, B>& x, const pair<A, B>& y) {
    return !(x < y);
}

}  // namespace minicpp

template <class A, class B>
constexpr enable_if_t<is_swappable_v<A> && is_swappable_v<B>> swap(pair<A, B>& x,
                                                                   pair<A, B>& y) noexcept(noexcept(x.swap(y))) {
    x.swap(y);
}

template <class A, class B>
constexpr pair<detail::stored_as<A>, detail::stored_as<B>> make_pair(A&& a, B&& b) {
    return pair<detail::stored_as<A>, detail::stored_as<B>>(static_cast<A&&>(a), static_cast<B&&>(b));
}

template <class A, class B> struct tuple_size<pair<A, B>> : integral_constant<size_t, 2> {};
template <size_t I, class A, class B>
struct tuple_element<I, pair<A, B>> {
    using type = __type_pack_element<I, A, B>;
};

template <size_t I, class A, class B>
constexpr __type_pack_element<I, A, B>& get(pair<A, B>& p) noexcept {
    if constexpr (I == 0) return p.first;
    else return p.second;
}
template <size_t I, class A, class B>
constexpr const __type_pack_element<I, A, B>& get(const pair<A, B>& p) noexcept {
    if constexpr (I == 0) return p.first;
    else return p.second;
}
template <size_t I, class A, class B>
constexpr __type_pack_element<I, A, B>&& get(pair<A, B>&& p) noexcept {
    if constexpr (I == 0) return static_cast<A&&>(p.first);
    else return static_cast<B&&>(p.second);
}
template <size_t I, class A, class B>
constexpr const __type_pack_element<I, A, B>&& get(const pair<A, B>&& p) noexcept {
    return static_cast<const __type_pack_element<I, A, B>&&>(std::get<I>(p));
}

template <class T, class A, class B>
constexpr T& get(pair<A, B>& p) noexcept {
    return std::get<detail::unique_position_of<T, A, B>()>(p);
}
template <class T, class A, class B>
constexpr const T& get(const pair<A, B>& p) noexcept {
    return std::get<detail::unique_position_of<T, A, B>()>(p);
}
template <class T, class A, class B>
constexpr T&& get(pair<A, B>&& p) noexcept {
    return static_cast<T&&>(std::get<T>(p));
}
template <class T, class A, class B>
constexpr const T&& get(const pair<A, B>&& p) noexcept {
    return static_cast<const T&&>(std::get<T>(p));
}

#if __cplusplus >= 202002L
template <class A, class B, class C, class D> requires(!__is_same(A, C) || !__is_same(B, D))
constexpr bool operator==(const pair<A, B>& x, const pair<C, D>& y) {
    return x.first == y.first && x.second == y.second;
}
template <class A, class B, class C, class D>
constexpr common_comparison_category_t<detail::order_of<A, C>, detail::order_of<B, D>> operator<=>(
    const pair<A, B>& x, const pair<C, D>& y) {
    if (auto order = detail::by_three_way()(x.first, y.first); order != 0) return order;
    return detail::by_three_way()(x.second, y.second);
}

template <class A, class B, class C, class D>
    requires requires { typename pair<common_type_t<A, C>, common_type_t<B, D>>; }
struct common_type<pair<A, B>, pair<C, D>> : detail::just<pair<common_type_t<A, C>, common_type_t<B, D>>> {};

template <class A, class B, class C, class D, template <class> class Left, template <class> class Right>
    requires requires { typename pair<common_reference_t<Left<A>, Right<C>>, common_reference_t<Left<B>, Right<D>>>; }
struct basic_common_reference<pair<A, B>, pair<C, D>, Left, Right>
    : detail::just<pair<common_reference_t<Left<A>, Right<C>>, common_reference_t<Left<B>, Right<D>>>> {};
#endif

}  // namespace std
