// Traits that answer yes or no. Most ask the compiler directly, and the `_v` forms never
// instantiate a class.
#pragma once
#include <bits/type_transforms.h>

namespace std {

// Categories.

template <class T> inline constexpr bool is_void_v = __is_void(T);
template <class T> struct is_void : bool_constant<__is_void(T)> {};
template <class T> inline constexpr bool is_integral_v = __is_integral(T);
template <class T> struct is_integral : bool_constant<__is_integral(T)> {};
template <class T> inline constexpr bool is_floating_point_v = __is_floating_point(T);
template <class T> struct is_floating_point : bool_constant<__is_floating_point(T)> {};
template <class T> inline constexpr bool is_array_v = __is_array(T);
template <class T> struct is_array : bool_constant<__is_array(T)> {};
template <class T> inline constexpr bool is_enum_v = __is_enum(T);
template <class T> struct is_enum : bool_constant<__is_enum(T)> {};
template <class T> inline constexpr bool is_union_v = __is_union(T);
template <class T> struct is_union : bool_constant<__is_union(T)> {};
template <class T> inline constexpr bool is_class_v = __is_class(T);
template <class T> struct is_class : bool_constant<__is_class(T)> {};
template <class T> inline constexpr bool is_function_v = __is_function(T);
template <class T> struct is_function : bool_constant<__is_function(T)> {};
template <class T> inline constexpr bool is_pointer_v = __is_pointer(T);
template <class T> struct is_pointer : bool_constant<__is_pointer(T)> {};
template <class T> inline constexpr bool is_lvalue_reference_v = __is_lvalue_reference(T);
template <class T> struct is_lvalue_reference : bool_constant<__is_lvalue_reference(T)> {};
template <class T> inline constexpr bool is_rvalue_reference_v = __is_rvalue_reference(T);
template <class T> struct is_rvalue_reference : bool_constant<__is_rvalue_reference(T)> {};
template <class T> inline constexpr bool is_member_object_pointer_v = __is_member_object_pointer(T);
template <class T>
struct is_member_object_pointer : bool_constant<__is_member_object_pointer(T)> {};
template <class T>
inline constexpr bool is_member_function_pointer_v = __is_member_function_pointer(T);
template <class T>
struct is_member_function_pointer : bool_constant<__is_member_function_pointer(T)> {};
template <class T> inline constexpr bool is_reference_v = __is_reference(T);
template <class T> struct is_reference : bool_constant<__is_reference(T)> {};
template <class T> inline constexpr bool is_arithmetic_v = __is_arithmetic(T);
template <class T> struct is_arithmetic : bool_constant<__is_arithmetic(T)> {};
template <class T> inline constexpr bool is_scalar_v = __is_scalar(T);
template <class T> struct is_scalar : bool_constant<__is_scalar(T)> {};
template <class T> inline constexpr bool is_object_v = __is_object(T);
template <class T> struct is_object : bool_constant<__is_object(T)> {};
template <class T> inline constexpr bool is_member_pointer_v = __is_member_pointer(T);
template <class T> struct is_member_pointer : bool_constant<__is_member_pointer(T)> {};
template <class T>
inline constexpr bool is_null_pointer_v = __is_same(__remove_cv(T), decltype(nullptr));
template <class T>
struct is_null_pointer : bool_constant<__is_same(__remove_cv(T), decltype(nullptr))> {};
template <class T>
inline constexpr bool is_fundamental_v = __is_arithmetic(T) || __is_void(T) || is_null_pointer_v<T>;
template <class T> struct is_fundamental : bool_constant<is_fundamental_v<T>> {};
template <class T> inline constexpr bool is_compound_v = !is_fundamental_v<T>;
template <class T> struct is_compound : bool_constant<is_compound_v<T>> {};
#if __cplusplus >= 202002L
template <class T> inline constexpr bool is_bounded_array_v = __is_array(T) && extent_v<T> != 0;
template <class T> struct is_bounded_array : bool_constant<is_bounded_array_v<T>> {};
template <class T> inline constexpr bool is_unbounded_array_v = __is_array(T) && extent_v<T> == 0;
template <class T> struct is_unbounded_array : bool_constant<is_unbounded_array_v<T>> {};
#endif

#if __cplusplus >= 202302L
template <class T> inline constexpr bool is_scoped_enum_v = __is_enum(T) && !__is_convertible(T, int);
template <class T> struct is_scoped_enum : bool_constant<is_scoped_enum_v<T>> {};
#endif

// Properties.

template <class T> inline constexpr bool is_const_v = __is_const(T);
template <class T> struct is_const : bool_constant<__is_const(T)> {};
template <class T> inline constexpr bool is_volatile_v = __is_volatile(T);
template <class T> struct is_volatile : bool_constant<__is_volatile(T)> {};
template <class T> inline constexpr bool is_trivial_v = __is_trivial(T);
template <class T> struct is_trivial : bool_constant<__is_trivial(T)> {};
template <class T> inline constexpr bool is_trivially_copyable_v = __is_trivially_copyable(T);
template <class T> struct is_trivially_copyable : bool_constant<__is_trivially_copyable(T)> {};
template <class T> inline constexpr bool is_standard_layout_v = __is_standard_layout(T);
template <class T> struct is_standard_layout : bool_constant<__is_standard_layout(T)> {};
template <class T> inline constexpr bool is_pod_v = __is_pod(T);
template <class T> struct is_pod : bool_constant<__is_pod(T)> {};
template <class T> inline constexpr bool is_literal_type_v = __is_literal_type(T);
template <class T> struct is_literal_type : bool_constant<__is_literal_type(T)> {};
template <class T> inline constexpr bool is_empty_v = __is_empty(T);
template <class T> struct is_empty : bool_constant<__is_empty(T)> {};
template <class T> inline constexpr bool is_polymorphic_v = __is_polymorphic(T);
template <class T> struct is_polymorphic : bool_constant<__is_polymorphic(T)> {};
template <class T> inline constexpr bool is_abstract_v = __is_abstract(T);
template <class T> struct is_abstract : bool_constant<__is_abstract(T)> {};
template <class T> inline constexpr bool is_final_v = __is_final(T);
template <class T> struct is_final : bool_constant<__is_final(T)> {};
template <class T> inline constexpr bool is_aggregate_v = __is_aggregate(T);
template <class T> struct is_aggregate : bool_constant<__is_aggregate(T)> {};
template <class T> inline constexpr bool is_signed_v = __is_signed(T);
template <class T> struct is_signed : bool_constant<__is_signed(T)> {};
template <class T> inline constexpr bool is_unsigned_v = __is_unsigned(T);
template <class T> struct is_unsigned : bool_constant<__is_unsigned(T)> {};
template <class T> inline constexpr bool has_unique_object_representations_v = __has_unique_object_representations(T);
template <class T> struct has_unique_object_representations : bool_constant<__has_unique_object_representations(T)> {};
template <class T> inline constexpr bool has_virtual_destructor_v = __has_virtual_destructor(T);
template <class T> struct has_virtual_destructor : bool_constant<__has_virtual_destructor(T)> {};

// Relations.

namespace detail {
template <class T> void accept_as(T) noexcept;

template <class From, class To, bool = __is_convertible(From, To) && !__is_void(To)>
inline constexpr bool converts_without_throwing = __is_convertible(From, To);
template <class From, class To>
inline constexpr bool converts_without_throwing<From, To, true> = noexcept(detail::accept_as<To>(std::declval<From>()));

// Whether `T x = {};` is valid.
template <class T, class = void> inline constexpr bool has_implicit_default = false;
template <class T>
inline constexpr bool has_implicit_default<T, decltype(detail::accept_as<const T&>({}))> = true;
}  // namespace detail

template <class T, class U> inline constexpr bool is_same_v = __is_same(T, U);
template <class T, class U> struct is_same : bool_constant<__is_same(T, U)> {};
template <class Base, class Derived>
inline constexpr bool is_base_of_v = __is_base_of(Base, Derived);
template <class Base, class Derived>
struct is_base_of : bool_constant<__is_base_of(Base, Derived)> {};
template <class From, class To> inline constexpr bool is_convertible_v = __is_convertible(From, To);
template <class From, class To>
struct is_convertible : bool_constant<__is_convertible(From, To)> {};

#if __cplusplus >= 202002L
template <class From, class To>
inline constexpr bool is_nothrow_convertible_v = detail::converts_without_throwing<From, To>;
template <class From, class To> struct is_nothrow_convertible : bool_constant<is_nothrow_convertible_v<From, To>> {};
#endif

// Supported operations.

template <class T, class... Args>
inline constexpr bool is_constructible_v = __is_constructible(T, Args...);
template <class T, class... Args>
struct is_constructible : bool_constant<__is_constructible(T, Args...)> {};
template <class T> inline constexpr bool is_default_constructible_v = __is_constructible(T);
template <class T> struct is_default_constructible : bool_constant<__is_constructible(T)> {};
template <class T>
inline constexpr bool is_copy_constructible_v =
    __is_constructible(T, add_lvalue_reference_t<const T>);
template <class T> struct is_copy_constructible : bool_constant<is_copy_constructible_v<T>> {};
template <class T>
inline constexpr bool is_move_constructible_v = __is_constructible(T, add_rvalue_reference_t<T>);
template <class T>
struct is_move_constructible : bool_constant<__is_constructible(T, add_rvalue_reference_t<T>)> {};
template <class To, class From> inline constexpr bool is_assignable_v = __is_assignable(To, From);
template <class To, class From> struct is_assignable : bool_constant<__is_assignable(To, From)> {};
template <class T>
inline constexpr bool is_copy_assignable_v =
    __is_assignable(add_lvalue_reference_t<T>, add_lvalue_reference_t<const T>);
template <class T> struct is_copy_assignable : bool_constant<is_copy_assignable_v<T>> {};
template <class T>
inline constexpr bool is_move_assignable_v =
    __is_assignable(add_lvalue_reference_t<T>, add_rvalue_reference_t<T>);
template <class T> struct is_move_assignable : bool_constant<is_move_assignable_v<T>> {};
template <class T> inline constexpr bool is_destructible_v = __is_destructible(T);
template <class T> struct is_destructible : bool_constant<__is_destructible(T)> {};

// Operations that only copy bytes, or do nothing.

template <class T, class... Args>
inline constexpr bool is_trivially_constructible_v = __is_trivially_constructible(T, Args...);
template <class T, class... Args>
struct is_trivially_constructible : bool_constant<__is_trivially_constructible(T, Args...)> {};
template <class T>
inline constexpr bool is_trivially_default_constructible_v = __is_trivially_constructible(T);
template <class T>
struct is_trivially_default_constructible : bool_constant<__is_trivially_constructible(T)> {};
template <class T>
inline constexpr bool is_trivially_copy_constructible_v =
    __is_trivially_constructible(T, add_lvalue_reference_t<const T>);
template <class T>
struct is_trivially_copy_constructible : bool_constant<is_trivially_copy_constructible_v<T>> {};
template <class T>
inline constexpr bool is_trivially_move_constructible_v =
    __is_trivially_constructible(T, add_rvalue_reference_t<T>);
template <class T>
struct is_trivially_move_constructible : bool_constant<is_trivially_move_constructible_v<T>> {};
template <class To, class From>
inline constexpr bool is_trivially_assignable_v = __is_trivially_assignable(To, From);
template <class To, class From>
struct is_trivially_assignable : bool_constant<__is_trivially_assignable(To, From)> {};
template <class T>
inline constexpr bool is_trivially_copy_assignable_v =
    __is_trivially_assignable(add_lvalue_reference_t<T>, add_lvalue_reference_t<const T>);
template <class T>
struct is_trivially_copy_assignable : bool_constant<is_trivially_copy_assignable_v<T>> {};
template <class T>
inline constexpr bool is_trivially_move_assignable_v =
    __is_trivially_assignable(add_lvalue_reference_t<T>, add_rvalue_reference_t<T>);
template <class T>
struct is_trivially_move_assignable : bool_constant<is_trivially_move_assignable_v<T>> {};
template <class T>
inline constexpr bool is_trivially_destructible_v = __is_trivially_destructible(T);
template <class T>
struct is_trivially_destructible : bool_constant<__is_trivially_destructible(T)> {};

// Operations that cannot throw.

template <class T, class... Args>
inline constexpr bool is_nothrow_constructible_v = __is_nothrow_constructible(T, Args...);
template <class T, class... Args>
struct is_nothrow_constructible : bool_constant<__is_nothrow_constructible(T, Args...)> {};
template <class T>
inline constexpr bool is_nothrow_default_constructible_v = __is_nothrow_constructible(T);
template <class T>
struct is_nothrow_default_constructible : bool_constant<__is_nothrow_constructible(T)> {};
template <class T>
inline constexpr bool is_nothrow_copy_constructible_v =
    __is_nothrow_constructible(T, add_lvalue_reference_t<const T>);
template <class T>
struct is_nothrow_copy_constructible : bool_constant<is_nothrow_copy_constructible_v<T>> {};
template <class T>
inline constexpr bool is_nothrow_move_constructible_v =
    __is_nothrow_constructible(T, add_rvalue_reference_t<T>);
template <class T>
struct is_nothrow_move_constructible : bool_constant<is_nothrow_move_constructible_v<T>> {};
template <class To, class From>
inline constexpr bool is_nothrow_assignable_v = __is_nothrow_assignable(To, From);
template <class To, class From>
struct is_nothrow_assignable : bool_constant<__is_nothrow_assignable(To, From)> {};
template <class T>
inline constexpr bool is_nothrow_copy_assignable_v =
    __is_nothrow_assignable(add_lvalue_reference_t<T>, add_lvalue_reference_t<const T>);
template <class T>
struct is_nothrow_copy_assignable : bool_constant<is_nothrow_copy_assignable_v<T>> {};
template <class T>
inline constexpr bool is_nothrow_move_assignable_v =
    __is_nothrow_assignable(add_lvalue_reference_t<T>, add_rvalue_reference_t<T>);
template <class T>
struct is_nothrow_move_assignable : bool_constant<is_nothrow_move_assignable_v<T>> {};
template <class T> inline constexpr bool is_nothrow_destructible_v = __is_nothrow_destructible(T);
template <class T> struct is_nothrow_destructible : bool_constant<__is_nothrow_destructible(T)> {};

// Logic. An operand after the deciding one is not instantiated.

template <class... Traits> struct conjunction : true_type {};
template <class Last> struct conjunction<Last> : Last {};
template <class First, class Second, class... Rest>
struct conjunction<First, Second, Rest...>
    : conditional_t<bool(First::value), conjunction<Second, Rest...>, First> {};
template <class... Traits> inline constexpr bool conjunction_v = conjunction<Traits...>::value;

template <class... Traits> struct disjunction : false_type {};
template <class Last> struct disjunction<Last> : Last {};
template <class First, class Second, class... Rest>
struct disjunction<First, Second, Rest...>
    : conditional_t<bool(First::value), First, disjunction<Second, Rest...>> {};
template <class... Traits> inline constexpr bool disjunction_v = disjunction<Traits...>::value;

template <class Trait> struct negation : bool_constant<!bool(Trait::value)> {};
template <class Trait> inline constexpr bool negation_v = !bool(Trait::value);

#if __cplusplus >= 202002L
constexpr bool is_constant_evaluated() noexcept { return __builtin_is_constant_evaluated(); }

template <class T, class U> inline constexpr bool is_layout_compatible_v = __is_layout_compatible(T, U);
template <class T, class U> struct is_layout_compatible : bool_constant<__is_layout_compatible(T, U)> {};
template <class Base, class Derived>
inline constexpr bool is_pointer_interconvertible_base_of_v = __is_pointer_interconvertible_base_of(Base, Derived);
template <class Base, class Derived>
struct is_pointer_interconvertible_base_of : bool_constant<__is_pointer_interconvertible_base_of(Base, Derived)> {};
#endif

}  // namespace std
