// One way to call functions, function objects and pointers to members, and traits about it.
#pragma once
#include <bits/type_predicates.h>

namespace std {
inline namespace __minicpp {
template <class T> class reference_wrapper;
}

namespace detail {

template <class Class, class T>
inline constexpr bool is_object_of = __is_same(Class, __remove_cvref(T)) || __is_base_of(Class, __remove_cvref(T));

// The object that a pointer to a member of Class applies to: given directly, wrapped or pointed to.
template <class Class, class T, enable_if_t<is_object_of<Class, T>, int> = 0>
constexpr T&& member_owner(T&& object) noexcept {
    return static_cast<T&&>(object);
}
template <class Class, class T>
constexpr T& member_owner(reference_wrapper<T> wrapper) noexcept {
    return wrapper.get();
}
template <class Class, class T, enable_if_t<!is_object_of<Class, T>, int> = 0>
constexpr auto member_owner(T&& pointer) noexcept(noexcept(*static_cast<T&&>(pointer)))
    -> decltype(*static_cast<T&&>(pointer)) {
    return *static_cast<T&&>(pointer);
}

template <class F, class... Args>
constexpr auto invoke(F&& f, Args&&... args) noexcept(noexcept(static_cast<F&&>(f)(static_cast<Args&&>(args)...)))
    -> decltype(static_cast<F&&>(f)(static_cast<Args&&>(args)...)) {
    return static_cast<F&&>(f)(static_cast<Args&&>(args)...);
}

template <class Member, class Class, class T, class... Args, enable_if_t<__is_function(Member), int> = 0>
constexpr auto invoke(Member Class::* method, T&& object, Args&&... args) noexcept(
    noexcept((detail::member_owner<Class>(static_cast<T&&>(object)).*method)(static_cast<Args&&>(args)...)))
    -> decltype((detail::member_owner<Class>(static_cast<T&&>(object)).*method)(static_cast<Args&&>(args)...)) {
    return (detail::member_owner<Class>(static_cast<T&&>(object)).*method)(static_cast<Args&&>(args)...);
}

template <class Member, class Class, class T, enable_if_t<!__is_function(Member), long> = 0>
constexpr auto invoke(Member Class::* field, T&& object) noexcept(
    noexcept(detail::member_owner<Class>(static_cast<T&&>(object))))
    -> decltype(detail::member_owner<Class>(static_cast<T&&>(object)).*field) {
    return detail::member_owner<Class>(static_cast<T&&>(object)).*field;
}

template <class F, class... Args>
using call_result = decltype(detail::invoke(std::declval<F>(), std::declval<Args>()...));

template <class Void, class F, class... Args> struct result_if_callable {};
template <class F, class... Args>
struct result_if_callable<void_t<call_result<F, Args...>>, F, Args...> {
    using type = call_result<F, Args...>;
};

// Whether the result of a call converts to R. Any converts to `void`, and an object need not move to stay as it is.
template <class Result, class R>
inline constexpr bool returns_as = __is_void(R) || __is_same(__remove_cv(Result), __remove_cv(R)) ||
                                   __is_convertible(Result, R);

template <class Void, class R, class F, class... Args> struct callable_as : false_type {};
template <class R, class F, class... Args>
struct callable_as<void_t<call_result<F, Args...>>, R, F, Args...>
    : bool_constant<returns_as<call_result<F, Args...>, R>> {};

template <class F, class... Args>
inline constexpr bool is_nothrow_call = noexcept(detail::invoke(std::declval<F>(), std::declval<Args>()...));

template <bool Callable, class R, class F, class... Args> struct call_cannot_throw : false_type {};
template <class R, class F, class... Args>
struct call_cannot_throw<true, R, F, Args...>
    : bool_constant<is_nothrow_call<F, Args...> && (__is_void(R) || __is_same(call_result<F, Args...>, R) ||
                                                    converts_without_throwing<call_result<F, Args...>, R>)> {};

template <class T> struct unwrapped : just<T> {};
template <class T> struct unwrapped<reference_wrapper<T>> : just<T&> {};
// The type that make_pair, make_tuple and bind store for an argument.
template <class T> using stored_as = typename unwrapped<__decay(T)>::type;

}  // namespace detail

template <class F, class... Args>
struct invoke_result : detail::result_if_callable<void, F, Args...> {};
template <class F, class... Args> using invoke_result_t = detail::call_result<F, Args...>;

template <class Signature> struct result_of;
template <class F, class... Args> struct result_of<F(Args...)> : invoke_result<F, Args...> {};
template <class Signature> using result_of_t = typename result_of<Signature>::type;

template <class R, class F, class... Args>
struct is_invocable_r : detail::callable_as<void, R, F, Args...> {};
template <class R, class F, class... Args>
inline constexpr bool is_invocable_r_v = detail::callable_as<void, R, F, Args...>::value;

template <class F, class... Args>
struct is_invocable : detail::callable_as<void, void, F, Args...> {};
template <class F, class... Args>
inline constexpr bool is_invocable_v = detail::callable_as<void, void, F, Args...>::value;

template <class R, class F, class... Args>
struct is_nothrow_invocable_r : detail::call_cannot_throw<is_invocable_r_v<R, F, Args...>, R, F, Args...> {};
template <class R, class F, class... Args>
inline constexpr bool is_nothrow_invocable_r_v = is_nothrow_invocable_r<R, F, Args...>::value;

template <class F, class... Args>
struct is_nothrow_invocable : is_nothrow_invocable_r<void, F, Args...> {};
template <class F, class... Args>
inline constexpr bool is_nothrow_invocable_v = is_nothrow_invocable<F, Args...>::value;

#if __cplusplus >= 202002L
template <class T> struct unwrap_reference : detail::unwrapped<T> {};
template <class T> using unwrap_reference_t = typename unwrap_reference<T>::type;
template <class T> struct unwrap_ref_decay : detail::unwrapped<__decay(T)> {};
template <class T> using unwrap_ref_decay_t = detail::stored_as<T>;
#endif

}  // namespace std
