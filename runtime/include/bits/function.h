// Anything callable with a given signature.
#pragma once
#include <bits/erased_value.h>
#include <bits/exception.h>
#include <bits/function_objects.h>

namespace std {
inline namespace __minicpp {

class bad_function_call : public exception {
public:
    const char* what() const noexcept override { return "bad_function_call"; }
};

template <class Signature> class function;

}  // namespace __minicpp

namespace detail {

[[noreturn]] [[gnu::noinline]] inline void throw_bad_function_call() { throw bad_function_call(); }

// Marks every std::function, since wrapping an empty one must give an empty one.
struct function_base {};

template <class Method> struct signature_of {};
template <class R, class C, bool Quiet, class... A>
struct signature_of<R (C::*)(A...) noexcept(Quiet)> : just<R(A...)> {};
template <class R, class C, bool Quiet, class... A>
struct signature_of<R (C::*)(A...) const noexcept(Quiet)> : just<R(A...)> {};
template <class R, class C, bool Quiet, class... A>
struct signature_of<R (C::*)(A...) volatile noexcept(Quiet)> : just<R(A...)> {};
template <class R, class C, bool Quiet, class... A>
struct signature_of<R (C::*)(A...) const volatile noexcept(Quiet)> : just<R(A...)> {};
template <class R, class C, bool Quiet, class... A>
struct signature_of<R (C::*)(A...)& noexcept(Quiet)> : just<R(A...)> {};
template <class R, class C, bool Quiet, class... A>
struct signature_of<R (C::*)(A...) const& noexcept(Quiet)> : just<R(A...)> {};
template <class R, class C, bool Quiet, class... A>
struct signature_of<R (C::*)(A...) volatile& noexcept(Quiet)> : just<R(A...)> {};
template <class R, class C, bool Quiet, class... A>
struct signature_of<R (C::*)(A...) const volatile& noexcept(Quiet)> : just<R(A...)> {};
// A static call operator.
template <class R, bool Quiet, class... A> struct signature_of<R (*)(A...) noexcept(Quiet)> : just<R(A...)> {};

// The member types that the adaptors of C++98 ask for.
template <class R, class... Args> struct adaptable_types {};
template <class R, class A> struct adaptable_types<R, A> : unary_function<A, R> {};
template <class R, class A, class B> struct adaptable_types<R, A, B> : binary_function<A, B, R> {};

// Scalars travel in registers, and everything else by reference.
template <class T> using passed_as = conditional_t<__is_scalar(T), T, T&&>;

}  // namespace detail

inline namespace __minicpp {

template <class R, class... Args>
class function<R(Args...)> : detail::function_base, public detail::adaptable_types<R, Args...> {
    detail::erased_value callable;
    R (*invoker)(const detail::erased_value&, detail::passed_as<Args>...) = nullptr;

    template <class F>
    static R call(const detail::erased_value& stored, detail::passed_as<Args>... args) {
        if constexpr (__is_void(R)) detail::invoke(*stored.as<F>(), static_cast<Args&&>(args)...);
        else return detail::invoke(*stored.as<F>(), static_cast<Args&&>(args)...);
    }

public:
    using result_type = R;

    function() noexcept {}
    function(nullptr_t) noexcept {}
    function(const function&) = default;
    function(function&&) = default;
    template <class F, class Stored = enable_if_t<!__is_same(__decay(F), function), __decay(F)>,
              enable_if_t<detail::returns_as<detail::call_result<Stored&, Args...>, R>, int> = 0>
    function(F&& f) {
        if constexpr (__is_scalar(__remove_cvref(F)) || __is_base_of(detail::function_base, Stored)) {
            if (!f) return;
        }
        callable.create<Stored>(static_cast<F&&>(f));
        invoker = call<Stored>;
    }

    function& operator=(const function& other) { return *this = function(other); }
    function& operator=(function&& other) noexcept {
        function(static_cast<function&&>(other)).swap(*this);
        return *this;
    }
    template <class F>
    function& operator=(reference_wrapper<F> f) noexcept {
        return *this = function(f);
    }
    function& operator=(nullptr_t) noexcept { return *this = function(); }
    void swap(function& other) noexcept {
        callable.swap(other.callable);
        std::swap(invoker, other.invoker);
    }

    explicit operator bool() const noexcept { return callable.kind != nullptr; }
    R operator()(Args... args) const {
        if (!callable.kind) detail::throw_bad_function_call();
        return invoker(callable, static_cast<Args&&>(args)...);
    }

    const type_info& target_type() const noexcept { return callable.type(); }
    template <class T> T* target() noexcept { return callable.as_if_held<T>(); }
    template <class T> const T* target() const noexcept { return callable.as_if_held<T>(); }

    bool operator==(nullptr_t) const noexcept { return callable.kind == nullptr; }
    bool operator!=(nullptr_t) const noexcept { return callable.kind != nullptr; }
    friend bool operator==(nullptr_t, const function& f) noexcept { return !f; }
    friend bool operator!=(nullptr_t, const function& f) noexcept { return bool(f); }
};

template <class R, class... Args> function(R (*)(Args...)) -> function<R(Args...)>;
template <class F, class Signature = typename detail::signature_of<decltype(&F::operator())>::type>
function(F) -> function<Signature>;

}  // namespace __minicpp
}  // namespace std
