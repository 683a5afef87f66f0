// Two values as one.
#pragma once
#include <bits/tuple_protocol.h>
#include <type_traits>

namespace std {

struct piecewise_construct_t {
    explicit piecewise_construct_t() = default;
};
inline constexpr piecewise_construct_t piecewise_construct = piecewise_construct_t();

struct in_place_t {
    explicit in_place_t() = default;
};
inline constexpr in_place_t in_place = in_place_t();

template <class T>
struct in_place_type_t {
    explicit in_place_type_t() = default;
};
template <class T> inline constexpr in_place_type_t<T> in_place_type = in_place_type_t<T>();

template <size_t I>
struct in_place_index_t {
    explicit in_place_index_t() = default;
};
template <size_t I> inline constexpr in_place_index_t<I> in_place_index = in_place_index_t<I>();

namespace detail {
// Asks a pair to build `first` from the next argument and `second` from the remaining ones.
struct key_then_arguments {};

template <class T> struct unwrapped {
    using type = T;
};
template <class T> struct unwrapped<reference_wrapper<T>> {
    using type = T&;
};
// The type that make_pair and make_tuple store for an argument.
template <class T> using stored_as = typename unwrapped<__decay(T)>::type;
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

    template <class A = First, class B = Second, enable_if_t<__is_constructible(A) && __is_constructible(B), int> = 0>
    constexpr pair() : first(), second() {}

    constexpr pair(const First& a, const Second& b) : first(a), second(b) {}

    // Each of these is explicit if converting either member is.
    template <class A = First, class B = Second, if_implicit<A&&, B&&> = 0>
    constexpr pair(A&& a, B&& b) : first(static_cast<A&&>(a)), second(static_cast<B&&>(b)) {}
    template <class A, class B, if_explicit<A&&, B&&> = 0>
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

    constexpr void swap(pair& other) {
        using std::swap;
        swap(first, other.first);
        swap(second, other.second);
    }

private:
    template <class A, class B, size_t... I, size_t... J>
    constexpr pair(A& a, B& b, index_sequence<I...>, index_sequence<J...>)
        : first(a.template take<I>()...), second(b.template take<J>()...) {}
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
constexpr void swap(pair<A, B>& x, pair<A, B>& y) {
    x.swap(y);
}

template <class A, class B>
constexpr pair<detail::stored_as<A>, detail::stored_as<B>> make_pair(A&& a, B&& b) {
    return {static_cast<A&&>(a), static_cast<B&&>(b)};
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

template <class T, class A, class B>
constexpr T& get(pair<A, B>& p) noexcept {
    return std::get<detail::unique_position_of<T, A, B>()>(p);
}
template <class T, class A, class B>
constexpr const T& get(const pair<A, B>& p) noexcept {
    return std::get<detail::unique_position_of<T, A, B>()>(p);
}

}  // namespace std
