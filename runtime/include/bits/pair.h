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

// From C++23 on, a pair can be made from these.
template <class T> inline constexpr bool is_pair_like = false;
#if __cplusplus >= 202302L
template <class A, class B> inline constexpr bool is_pair_like<tuple<A, B>> = true;
template <class T> inline constexpr bool is_pair_like<array<T, 2>> = true;
#endif
template <class T> concept pair_like = is_pair_like<__remove_cvref(T)>;
template <size_t I, class Source> using part_of = decltype(get<I>(std::declval<Source>()));
}  // namespace detail

inline namespace __minicpp {

template <class First, class Second>
struct pair {
private:
    template <class A, class B>
    using if_buildable = enable_if_t<__is_constructible(First, A) && __is_constructible(Second, B), int>;
    template <class A, class B>
    static constexpr bool converts = __is_convertible(A, First) && __is_convertible(B, Second);
    template <class A, class B> using unless_own = enable_if_t<!__is_same(A, First) || !__is_same(B, Second), int>;

public:
    using first_type = First;
    using second_type = Second;

    First first;
    Second second;

    // Each constructor is explicit if building either member that way is.
    template <class A = First, class B = Second, enable_if_t<__is_constructible(A) && __is_constructible(B), int> = 0>
    constexpr explicit(!detail::has_implicit_default<A> || !detail::has_implicit_default<B>)
        pair() noexcept(__is_nothrow_constructible(A) && __is_nothrow_constructible(B))
        : first(), second() {}

    template <class A = First, class B = Second, if_buildable<const A&, const B&> = 0>
    constexpr explicit(!converts<const A&, const B&>) pair(const First& a, const Second& b) : first(a), second(b) {}
    template <class A = First, class B = Second, if_buildable<A&&, B&&> = 0>
    constexpr explicit(!converts<A&&, B&&>) pair(A&& a, B&& b)
        : first(static_cast<A&&>(a)), second(static_cast<B&&>(b)) {}

    template <class A, class B, if_buildable<const A&, const B&> = 0>
    constexpr explicit(!converts<const A&, const B&>) pair(const pair<A, B>& other)
        : first(other.first), second(other.second) {}
    template <class A, class B, if_buildable<A&&, B&&> = 0>
    constexpr explicit(!converts<A&&, B&&>) pair(pair<A, B>&& other)
        : first(static_cast<A&&>(other.first)), second(static_cast<B&&>(other.second)) {}
    template <class A, class B, unless_own<A, B> = 0, if_buildable<A&, B&> = 0>
    constexpr explicit(!converts<A&, B&>) pair(pair<A, B>& other) : first(other.first), second(other.second) {}
    template <class A, class B, unless_own<A, B> = 0, if_buildable<const A&&, const B&&> = 0>
    constexpr explicit(!converts<const A&&, const B&&>) pair(const pair<A, B>&& other)
        : first(static_cast<const A&&>(other.first)), second(static_cast<const B&&>(other.second)) {}
    template <detail::pair_like Source, if_buildable<detail::part_of<0, Source>, detail::part_of<1, Source>> = 0>
    constexpr explicit(!converts<detail::part_of<0, Source>, detail::part_of<1, Source>>) pair(Source&& other)
        : first(get<0>(static_cast<Source&&>(other))), second(get<1>(static_cast<Source&&>(other))) {}

    template <class... As, class... Bs>
    constexpr pair(piecewise_construct_t, tuple<As...> a, tuple<Bs...> b)
        : pair(a, b, index_sequence_for<As...>(), index_sequence_for<Bs...>()) {}

    template <class Key, class... Args>
    constexpr pair(detail::key_then_arguments, piecewise_construct_t, Key&& key, Args&&... args)
        : first(static_cast<Key&&>(key)), second(static_cast<Args&&>(args)...) {}

    pair(const pair&) = default;
    pair(pair&&) = default;

    // A reference is assigned through, which the defaulted operators cannot do.
    pair& operator=(const pair&) requires(!__is_reference(First) && !__is_reference(Second)) = default;
    pair& operator=(pair&&) requires(!__is_reference(First) && !__is_reference(Second)) = default;
    template <class A = First, class B = Second>
    constexpr enable_if_t<__is_assignable(First&, const A&) && __is_assignable(Second&, const B&), pair&> operator=(
        const pair<A, B>& other) {
        first = other.first;
        second = other.second;
        return *this;
    }
    template <class A = First, class B = Second>
    constexpr enable_if_t<__is_assignable(First&, A&&) && __is_assignable(Second&, B&&), pair&> operator=(
        pair<A, B>&& other) noexcept(__is_nothrow_assignable(First&, A&&) && __is_nothrow_assignable(Second&, B&&)) {
        first = static_cast<A&&>(other.first);
        second = static_cast<B&&>(other.second);
        return *this;
    }
    template <detail::pair_like Source>
        requires(__is_assignable(First&, detail::part_of<0, Source>) && __is_assignable(Second&, detail::part_of<1, Source>))
    constexpr pair& operator=(Source&& other) {
        first = get<0>(static_cast<Source&&>(other));
        second = get<1>(static_cast<Source&&>(other));
        return *this;
    }
    // A const pair of references, or of what acts as one, still changes their targets.
    template <class Self, class Source>
        requires(__is_const(__remove_reference_t(Self)) && tuple_size<__remove_cvref(Source)>::value == 2 &&
                 __is_assignable(const First&, detail::part_of<0, Source>) &&
                 __is_assignable(const Second&, detail::part_of<1, Source>))
    constexpr const pair& operator=(this Self&& self, Source&& other) {
        self.first = get<0>(static_cast<Source&&>(other));
        self.second = get<1>(static_cast<Source&&>(other));
        return self;
    }

    constexpr void swap(pair& other) noexcept(is_nothrow_swappable_v<First> && is_nothrow_swappable_v<Second>) {
        using std::swap;
        swap(first, other.first);
        swap(second, other.second);
    }
    constexpr void swap(const pair& other) const
        noexcept(is_nothrow_swappable_v<const First> && is_nothrow_swappable_v<const Second>)
        requires(is_swappable_v<const First> && is_swappable_v<const Second>) {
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
constexpr bool operator<(const pair<A, B>& x, const pair<A, B>& y)
    requires requires { x.first < y.first, x.second < y.second; } {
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

}  // namespace __minicpp

template <class A, class B>
constexpr enable_if_t<is_swappable_v<A> && is_swappable_v<B>> swap(pair<A, B>& x,
                                                                   pair<A, B>& y) noexcept(noexcept(x.swap(y))) {
    x.swap(y);
}

#if __cplusplus >= 202302L
template <class A, class B> requires(is_swappable_v<const A> && is_swappable_v<const B>)
constexpr void swap(const pair<A, B>& x, const pair<A, B>& y) noexcept(noexcept(x.swap(y))) {
    x.swap(y);
}
#endif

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
