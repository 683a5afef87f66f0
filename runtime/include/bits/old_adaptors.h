// The adaptors of C++98, which older textbooks still use.
#pragma once
#include <bits/function_objects.h>

namespace std {
inline namespace __minicpp {

template <class F>
class binder1st : public unary_function<typename F::second_argument_type, typename F::result_type> {
protected:
    F op;
    typename F::first_argument_type value;

public:
    binder1st(const F& f, const typename F::first_argument_type& first) : op(f), value(first) {}
    template <class T> typename F::result_type operator()(T&& second) const { return op(value, second); }
};

template <class F>
class binder2nd : public unary_function<typename F::first_argument_type, typename F::result_type> {
protected:
    F op;
    typename F::second_argument_type value;

public:
    binder2nd(const F& f, const typename F::second_argument_type& second) : op(f), value(second) {}
    template <class T> typename F::result_type operator()(T&& first) const { return op(first, value); }
};

template <class F>
class unary_negate : public unary_function<typename F::argument_type, bool> {
    F f;

public:
    explicit unary_negate(const F& predicate) : f(predicate) {}
    bool operator()(const typename F::argument_type& a) const { return !f(a); }
};

template <class F>
class binary_negate : public binary_function<typename F::first_argument_type, typename F::second_argument_type, bool> {
    F f;

public:
    explicit binary_negate(const F& predicate) : f(predicate) {}
    bool operator()(const typename F::first_argument_type& a, const typename F::second_argument_type& b) const {
        return !f(a, b);
    }
};

}  // namespace __minicpp

namespace detail {

// A pointer to a function or member, with the argument types that the adaptors above ask for.
template <class Pointer, class R, class... Args>
struct adaptable {
    using result_type = R;
    using argument_type = __type_pack_element<0, Args...>;
    using first_argument_type = argument_type;
    using second_argument_type = __type_pack_element<1, Args..., void>;

    Pointer target;
    R operator()(Args... args) const { return detail::invoke(target, args...); }
};

}  // namespace detail

template <class F, class T> binder1st<F> bind1st(const F& f, const T& first) { return binder1st<F>(f, first); }
template <class F, class T> binder2nd<F> bind2nd(const F& f, const T& second) { return binder2nd<F>(f, second); }
template <class F> unary_negate<F> not1(const F& predicate) { return unary_negate<F>(predicate); }
template <class F> binary_negate<F> not2(const F& predicate) { return binary_negate<F>(predicate); }

template <class R, class A>
detail::adaptable<R (*)(A), R, A> ptr_fun(R (*f)(A)) {
    return {f};
}
template <class R, class A, class B>
detail::adaptable<R (*)(A, B), R, A, B> ptr_fun(R (*f)(A, B)) {
    return {f};
}

template <class R, class C, class... A>
detail::adaptable<R (C::*)(A...), R, C*, A...> mem_fun(R (C::*method)(A...)) {
    return {method};
}
template <class R, class C, class... A>
detail::adaptable<R (C::*)(A...) const, R, const C*, A...> mem_fun(R (C::*method)(A...) const) {
    return {method};
}
template <class R, class C, class... A>
detail::adaptable<R (C::*)(A...), R, C&, A...> mem_fun_ref(R (C::*method)(A...)) {
    return {method};
}
template <class R, class C, class... A>
detail::adaptable<R (C::*)(A...) const, R, const C&, A...> mem_fun_ref(R (C::*method)(A...) const) {
    return {method};
}

}  // namespace std
