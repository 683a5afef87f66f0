// Anything callable with a given signature, even if it cannot be copied. The signature may be const, have a reference
// qualifier and be noexcept, and the call operator is then the same.
#pragma once
#include <bits/function.h>
#include <bits/in_place.h>

namespace std {
namespace detail {

// Owns a callable object of any type. It is on the heap, unless it can move as bytes.
class unique_callable {
    void* words[2] = {nullptr, nullptr};
    void (*destroy)(void* object) noexcept = nullptr;

public:
    unique_callable() = default;
    unique_callable(unique_callable&& other) noexcept : words{other.words[0], other.words[1]}, destroy(other.destroy) {
        other.destroy = nullptr;
    }
    ~unique_callable() {
        if (destroy) destroy(words[0]);
    }
    void swap(unique_callable& other) noexcept {
        std::swap(words, other.words);
        std::swap(destroy, other.destroy);
    }

    template <class T, class... Args>
    void create(Args&&... args) {
        if constexpr (is_stored_in_place<T>) {
            ::new ((void*)words) T(static_cast<Args&&>(args)...);
        } else {
            words[0] = ::new T(static_cast<Args&&>(args)...);
            destroy = destroy_erased<T>;
        }
    }
    template <class T> T* as() const noexcept { return is_stored_in_place<T> ? (T*)words : (T*)words[0]; }
};

struct move_only_function_base {};

// Qualified is `int`, with the qualifiers of the signature.
template <class Qualified, bool IsNoexcept, class R, class... Args>
class qualified_function : move_only_function_base {
    unique_callable callable;
    R (*invoker)(const unique_callable&, passed_as<Args>...) = nullptr;

    template <class F> using stored = conditional_t<__is_const(__remove_reference_t(Qualified)), const F, F>;
    template <class F> using called_as = conditional_t<__is_rvalue_reference(Qualified), stored<F>&&, stored<F>&>;
    template <class F>
    using if_callable = enable_if_t<IsNoexcept ? is_nothrow_invocable_r_v<R, called_as<F>, Args...>
                                               : is_invocable_r_v<R, called_as<F>, Args...>,
                                    int>;

    template <class F>
    static R call_as(const unique_callable& held, passed_as<Args>... args) {
        return static_cast<R>(
            detail::invoke(static_cast<called_as<F>>(*held.as<F>()), static_cast<Args&&>(args)...));
    }

protected:
    R call(Args&&... args) const { return invoker(callable, static_cast<Args&&>(args)...); }

public:
    using result_type = R;

    qualified_function() noexcept {}
    qualified_function(nullptr_t) noexcept {}
    qualified_function(qualified_function&& other) noexcept { swap(other); }
    template <class F, class Stored = __decay(F),
              enable_if_t<!__is_base_of(qualified_function, Stored) && !is_in_place_tag<Stored>, int> = 0,
              if_callable<Stored> = 0>
    qualified_function(F&& f) {
        if constexpr (__is_scalar(__remove_cvref(F)) || __is_base_of(move_only_function_base, Stored)) {
            if (!f) return;
        }
        callable.create<Stored>(static_cast<F&&>(f));
        invoker = call_as<Stored>;
    }
    template <class F, class... Values, if_callable<F> = 0>
    explicit qualified_function(in_place_type_t<F>, Values&&... values) : invoker(call_as<F>) {
        callable.create<F>(static_cast<Values&&>(values)...);
    }

    qualified_function& operator=(qualified_function&& other) noexcept {
        qualified_function(std::move(other)).swap(*this);
        return *this;
    }
    void swap(qualified_function& other) noexcept {
        callable.swap(other.callable);
        std::swap(invoker, other.invoker);
    }

    explicit operator bool() const noexcept { return invoker != nullptr; }
    friend bool operator==(const qualified_function& f, nullptr_t) noexcept { return !f; }
    friend bool operator!=(const qualified_function& f, nullptr_t) noexcept { return bool(f); }
};

}  // namespace detail

#if __cplusplus >= 202302L
inline namespace __minicpp {

template <class Signature> class move_only_function;

template <class R, class... Args>
class move_only_function<R(Args...)> : public detail::qualified_function<int, false, R, Args...> {
public:
    using detail::qualified_function<int, false, R, Args...>::qualified_function;
    R operator()(Args... args) { return this->call(static_cast<Args&&>(args)...); }
};

template <class R, class... Args>
class move_only_function<R(Args...) const> : public detail::qualified_function<const int, false, R, Args...> {
public:
    using detail::qualified_function<const int, false, R, Args...>::qualified_function;
    R operator()(Args... args) const { return this->call(static_cast<Args&&>(args)...); }
};

template <class R, class... Args>
class move_only_function<R(Args...) &> : public detail::qualified_function<int&, false, R, Args...> {
public:
    using detail::qualified_function<int&, false, R, Args...>::qualified_function;
    R operator()(Args... args) & { return this->call(static_cast<Args&&>(args)...); }
};

template <class R, class... Args>
class move_only_function<R(Args...) const&> : public detail::qualified_function<const int&, false, R, Args...> {
public:
    using detail::qualified_function<const int&, false, R, Args...>::qualified_function;
    R operator()(Args... args) const& { return this->call(static_cast<Args&&>(args)...); }
};

template <class R, class... Args>
class move_only_function<R(Args...) &&> : public detail::qualified_function<int&&, false, R, Args...> {
public:
    using detail::qualified_function<int&&, false, R, Args...>::qualified_function;
    R operator()(Args... args) && { return this->call(static_cast<Args&&>(args)...); }
};

template <class R, class... Args>
class move_only_function<R(Args...) const&&> : public detail::qualified_function<const int&&, false, R, Args...> {
public:
    using detail::qualified_function<const int&&, false, R, Args...>::qualified_function;
    R operator()(Args... args) const&& { return this->call(static_cast<Args&&>(args)...); }
};

template <class R, class... Args>
class move_only_function<R(Args...) noexcept> : public detail::qualified_function<int, true, R, Args...> {
public:
    using detail::qualified_function<int, true, R, Args...>::qualified_function;
    R operator()(Args... args) noexcept { return this->call(static_cast<Args&&>(args)...); }
};

template <class R, class... Args>
class move_only_function<R(Args...) const noexcept> : public detail::qualified_function<const int, true, R, Args...> {
public:
    using detail::qualified_function<const int, true, R, Args...>::qualified_function;
    R operator()(Args... args) const noexcept { return this->call(static_cast<Args&&>(args)...); }
};

template <class R, class... Args>
class move_only_function<R(Args...) & noexcept> : public detail::qualified_function<int&, true, R, Args...> {
public:
    using detail::qualified_function<int&, true, R, Args...>::qualified_function;
    R operator()(Args... args) & noexcept { return this->call(static_cast<Args&&>(args)...); }
};

template <class R, class... Args>
class move_only_function<R(Args...) const& noexcept> : public detail::qualified_function<const int&, true, R, Args...> {
public:
    using detail::qualified_function<const int&, true, R, Args...>::qualified_function;
    R operator()(Args... args) const& noexcept { return this->call(static_cast<Args&&>(args)...); }
};

template <class R, class... Args>
class move_only_function<R(Args...) && noexcept> : public detail::qualified_function<int&&, true, R, Args...> {
public:
    using detail::qualified_function<int&&, true, R, Args...>::qualified_function;
    R operator()(Args... args) && noexcept { return this->call(static_cast<Args&&>(args)...); }
};

template <class R, class... Args>
class move_only_function<R(Args...) const && noexcept>
    : public detail::qualified_function<const int&&, true, R, Args...> {
public:
    using detail::qualified_function<const int&&, true, R, Args...>::qualified_function;
    R operator()(Args... args) const&& noexcept { return this->call(static_cast<Args&&>(args)...); }
};

}  // namespace __minicpp
#endif

}  // namespace std
