// The type, a reference if possible, that several types all bind or convert to.
#pragma once
#include <bits/type_transforms.h>

#if __cplusplus >= 202002L
namespace std {

// Programs may specialise this.
template <class T, class U, template <class> class QualifyT, template <class> class QualifyU>
struct basic_common_reference {};

namespace detail {

template <class From, class To>
using with_qualifiers_of = conditional_t<
    __is_lvalue_reference(From), add_lvalue_reference_t<qualified_like<__remove_reference_t(From), To>>,
    conditional_t<__is_rvalue_reference(From), add_rvalue_reference_t<qualified_like<__remove_reference_t(From), To>>,
                  qualified_like<From, To>>>;

template <class From> struct qualifiers_of {
    template <class To> using add = with_qualifiers_of<From, To>;
};

template <class T, class U> using either_exactly =
    decltype(false ? std::declval<T (&)()>()() : std::declval<U (&)()>()());
template <class T, class U> using either_lvalue = either_exactly<qualified_like<U, T>&, qualified_like<T, U>&>;

// The reference that two references both bind to.
template <class T, class U, class = void> struct shared_reference {};
template <class T, class U>
struct shared_reference<T&, U&, enable_if_t<__is_reference(either_lvalue<T, U>)>> {
    using type = either_lvalue<T, U>;
};
template <class T, class U> using shared_rvalue = __remove_reference_t(typename shared_reference<T&, U&>::type)&&;
template <class T, class U>
struct shared_reference<
    T&&, U&&, enable_if_t<__is_convertible(T&&, shared_rvalue<T, U>) && __is_convertible(U&&, shared_rvalue<T, U>)>> {
    using type = shared_rvalue<T, U>;
};
template <class T, class U>
struct shared_reference<T&&, U&, enable_if_t<__is_convertible(T&&, typename shared_reference<const T&, U&>::type)>>
    : shared_reference<const T&, U&> {};
template <class T, class U> struct shared_reference<T&, U&&> : shared_reference<U&&, T&> {};

template <class T, class U>
using customised_reference = typename basic_common_reference<__remove_cvref(T), __remove_cvref(U),
                                                             qualifiers_of<T>::template add,
                                                             qualifiers_of<U>::template add>::type;

// The standard's four rules, in order. One that does not apply leads to the next.
template <class T, class U, int Rule = 1, class = void> struct reference_by_rule : reference_by_rule<T, U, Rule + 1> {};
template <class T, class U>
struct reference_by_rule<T, U, 1, void_t<typename shared_reference<T, U>::type>> : shared_reference<T, U> {};
template <class T, class U>
struct reference_by_rule<T, U, 2, void_t<customised_reference<T, U>>> : just<customised_reference<T, U>> {};
template <class T, class U>
struct reference_by_rule<T, U, 3, void_t<either_exactly<T, U>>> : just<either_exactly<T, U>> {};
template <class T, class U> struct reference_by_rule<T, U, 4> : common_type<T, U> {};

}  // namespace detail

template <class... Types> struct common_reference {};
template <class... Types> using common_reference_t = typename common_reference<Types...>::type;

namespace detail {
template <class Void, class T, class U, class... Rest> struct common_reference_fold {};
template <class T, class U, class... Rest>
struct common_reference_fold<void_t<typename reference_by_rule<T, U>::type>, T, U, Rest...>
    : common_reference<typename reference_by_rule<T, U>::type, Rest...> {};
}  // namespace detail

template <class T> struct common_reference<T> : detail::just<T> {};
template <class T, class U, class... Rest>
struct common_reference<T, U, Rest...> : detail::common_reference_fold<void, T, U, Rest...> {};

}  // namespace std
#endif
