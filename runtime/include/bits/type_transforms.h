// Traits that compute a type or a number from a type.
#pragma once
#include <bits/size_types.h>
#include <version>

namespace std {

template <class T, T Value>
struct integral_constant {
    static constexpr T value = Value;
    using value_type = T;
    using type = integral_constant;
    constexpr operator T() const noexcept { return Value; }
    constexpr T operator()() const noexcept { return Value; }
};
template <bool Value> using bool_constant = integral_constant<bool, Value>;
using true_type = integral_constant<bool, true>;
using false_type = integral_constant<bool, false>;

// Choosing.

template <class... Types> using void_t = void;

namespace detail {
template <class T> struct just { using type = T; };
// A parameter of this type takes no part in deduction.
template <class T> using undeduced = typename just<T>::type;
// T, in a form that is not looked at until Later is known, so that a member template can test its class's parameter.
template <class T, class Later> using postponed = __type_pack_element<0 * sizeof(Later*), T>;
template <class... Types> struct type_list {};

// `type` is Member<T> if that exists, and otherwise Default's.
template <template <class> class Member, class T, class Default, class = void> struct member_type_or : Default {};
template <template <class> class Member, class T, class Default>
struct member_type_or<Member, T, Default, void_t<Member<T>>> {
    using type = Member<T>;
};
template <template <class> class Member, class T, class Default>
using member_or = typename member_type_or<Member, T, just<Default>>::type;
}  // namespace detail

#if __cplusplus >= 202002L
template <class T> struct type_identity { using type = T; };
template <class T> using type_identity_t = typename type_identity<T>::type;
#endif

template <bool Condition, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> { using type = T; };
template <bool Condition, class T = void> using enable_if_t = typename enable_if<Condition, T>::type;

template <bool Condition, class Then, class Else> struct conditional { using type = Then; };
template <class Then, class Else> struct conditional<false, Then, Else> { using type = Else; };
template <bool Condition, class Then, class Else>
using conditional_t = __type_pack_element<Condition ? 0 : 1, Then, Else>;

// Qualifiers.

template <class T> struct remove_const { using type = T; };
template <class T> struct remove_const<const T> { using type = T; };
template <class T> using remove_const_t = typename remove_const<T>::type;
template <class T> struct remove_volatile { using type = T; };
template <class T> struct remove_volatile<volatile T> { using type = T; };
template <class T> using remove_volatile_t = typename remove_volatile<T>::type;
template <class T> struct remove_cv { using type = __remove_cv(T); };
template <class T> using remove_cv_t = __remove_cv(T);

template <class T> struct add_const { using type = const T; };
template <class T> using add_const_t = typename add_const<T>::type;
template <class T> struct add_volatile { using type = volatile T; };
template <class T> using add_volatile_t = typename add_volatile<T>::type;
template <class T> struct add_cv { using type = const volatile T; };
template <class T> using add_cv_t = typename add_cv<T>::type;

// References and pointers.

namespace detail {
// There are no references to `void`, so it stays as it is.
template <class T, class = void>
struct references_to {
    using lvalue = T;
    using rvalue = T;
};
template <class T>
struct references_to<T, void_t<T&>> {
    using lvalue = T&;
    using rvalue = T&&;
};

template <class T, class = void> struct pointer_to { using type = T; };
template <class T> struct pointer_to<T, void_t<T*>> { using type = T*; };

template <class T, class Unqualified> struct pointee { using type = T; };
template <class T, class U> struct pointee<T, U*> { using type = U; };
}  // namespace detail

template <class T> struct remove_reference { using type = __remove_reference_t(T); };
template <class T> using remove_reference_t = __remove_reference_t(T);
#if __cplusplus >= 202002L
template <class T> struct remove_cvref { using type = __remove_cvref(T); };
template <class T> using remove_cvref_t = __remove_cvref(T);
#endif
template <class T> struct decay { using type = __decay(T); };
template <class T> using decay_t = __decay(T);

template <class T> using add_lvalue_reference_t = typename detail::references_to<T>::lvalue;
template <class T> struct add_lvalue_reference { using type = add_lvalue_reference_t<T>; };
template <class T> using add_rvalue_reference_t = typename detail::references_to<T>::rvalue;
template <class T> struct add_rvalue_reference { using type = add_rvalue_reference_t<T>; };

template <class T> using remove_pointer_t = typename detail::pointee<T, __remove_cv(T)>::type;
template <class T> struct remove_pointer { using type = remove_pointer_t<T>; };
template <class T> using add_pointer_t = typename detail::pointer_to<__remove_reference_t(T)>::type;
template <class T> struct add_pointer { using type = add_pointer_t<T>; };

template <class T> add_rvalue_reference_t<T> declval() noexcept;

// Arrays.

template <class T> struct remove_extent { using type = T; };
template <class T> struct remove_extent<T[]> { using type = T; };
template <class T, size_t N> struct remove_extent<T[N]> { using type = T; };
template <class T> using remove_extent_t = typename remove_extent<T>::type;

template <class T> struct remove_all_extents { using type = T; };
template <class T> struct remove_all_extents<T[]> : remove_all_extents<T> {};
template <class T, size_t N> struct remove_all_extents<T[N]> : remove_all_extents<T> {};
template <class T> using remove_all_extents_t = typename remove_all_extents<T>::type;

template <class T> struct rank : integral_constant<size_t, 0> {};
template <class T> struct rank<T[]> : integral_constant<size_t, 1 + rank<T>::value> {};
template <class T, size_t N> struct rank<T[N]> : integral_constant<size_t, 1 + rank<T>::value> {};
template <class T> inline constexpr size_t rank_v = rank<T>::value;

template <class T, unsigned Dimension = 0> struct extent : integral_constant<size_t, 0> {};
template <class T, unsigned Dimension>
struct extent<T[], Dimension>
    : integral_constant<size_t, Dimension == 0 ? 0 : extent<T, Dimension - 1>::value> {};
template <class T, size_t N, unsigned Dimension>
struct extent<T[N], Dimension>
    : integral_constant<size_t, Dimension == 0 ? N : extent<T, Dimension - 1>::value> {};
template <class T, unsigned Dimension = 0>
inline constexpr size_t extent_v = extent<T, Dimension>::value;

// Integers.

namespace detail {
// The position of T among char, short, int, long, long long and __int128.
template <class T>
inline constexpr size_t integer_rank =
    __is_same(T, long long) || __is_same(T, unsigned long long)
        ? 4
        : (sizeof(T) == 16 ? 5 : (sizeof(T) == 8 ? 3 : sizeof(T) / 2));

template <class Model, class T>
using qualified_like =
    __type_pack_element<__is_const(Model) + 2 * __is_volatile(Model), T, const T, volatile T,
                        const volatile T>;
}  // namespace detail

template <class T>
struct make_signed {
    using type = detail::qualified_like<
        T, __type_pack_element<detail::integer_rank<__remove_cv(T)>, signed char, short, int, long,
                               long long, __int128>>;
};
template <class T> using make_signed_t = typename make_signed<T>::type;

template <class T>
struct make_unsigned {
    using type = detail::qualified_like<
        T, __type_pack_element<detail::integer_rank<__remove_cv(T)>, unsigned char, unsigned short,
                               unsigned, unsigned long, unsigned long long, unsigned __int128>>;
};
template <class T> using make_unsigned_t = typename make_unsigned<T>::type;

namespace detail {
template <class T, bool IsEnum> struct enum_base {};
template <class T> struct enum_base<T, true> { using type = __underlying_type(T); };
}  // namespace detail

template <class T> struct underlying_type : detail::enum_base<T, __is_enum(T)> {};
template <class T> using underlying_type_t = typename underlying_type<T>::type;

// Storage.

namespace detail {
template <class... Sizes>
constexpr size_t largest_of(Sizes... sizes) {
    size_t largest = 0;
    ((largest = sizes > largest ? sizes : largest), ...);
    return largest;
}
}  // namespace detail

template <class T> struct alignment_of : integral_constant<size_t, alignof(T)> {};
template <class T> inline constexpr size_t alignment_of_v = alignof(T);

template <size_t Size, size_t Alignment = 16>
struct aligned_storage {
    struct type {
        alignas(Alignment) unsigned char bytes[Size];
    };
};
template <size_t Size, size_t Alignment = 16>
using aligned_storage_t = typename aligned_storage<Size, Alignment>::type;

template <size_t Size, class... Types>
struct aligned_union {
    static constexpr size_t alignment_value = detail::largest_of(alignof(Types)...);
    using type = aligned_storage_t<detail::largest_of(Size, sizeof(Types)...), alignment_value>;
};
template <size_t Size, class... Types> using aligned_union_t = typename aligned_union<Size, Types...>::type;

// The common type. Users may specialise the two-type case, so every other case leads to it.

template <class... Types> struct common_type {};
template <class... Types> using common_type_t = typename common_type<Types...>::type;

namespace detail {
template <class T, class U> using either = decltype(false ? std::declval<T>() : std::declval<U>());

// Failing that, they are tried as const lvalues.
template <class T, class U, class = void> struct const_conditional_result {};
template <class T, class U>
struct const_conditional_result<T, U, void_t<either<const T&, const U&>>> : just<__decay(either<const T&, const U&>)> {};

template <class T, class U, class = void> struct conditional_result : const_conditional_result<T, U> {};
template <class T, class U>
struct conditional_result<T, U, void_t<either<T, U>>> {
    using type = __decay(either<T, U>);
};

template <class Void, class T, class U, class... Rest> struct common_fold {};
template <class T, class U, class... Rest>
struct common_fold<void_t<typename common_type<T, U>::type>, T, U, Rest...>
    : common_type<typename common_type<T, U>::type, Rest...> {};
}  // namespace detail

template <class T> struct common_type<T> : common_type<T, T> {};
template <class T, class U>
struct common_type<T, U>
    : conditional_t<__is_same(T, __decay(T)) && __is_same(U, __decay(U)),
                    detail::conditional_result<T, U>, common_type<__decay(T), __decay(U)>> {};
template <class T, class U, class V, class... Rest>
struct common_type<T, U, V, Rest...> : detail::common_fold<void, T, U, V, Rest...> {};

}  // namespace std
