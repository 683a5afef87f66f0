// Lets a C function that gives its result through a `T**` fill a smart pointer.
#pragma once
#include <bits/shared_ptr.h>
#include <bits/unique_ptr.h>
#include <tuple>

#if __cplusplus >= 202302L
namespace std {
namespace detail {

template <class Smart, class Fallback>
struct stored_pointer {
    static auto choose() {
        if constexpr (requires { typename Smart::pointer; }) return type_identity<typename Smart::pointer>();
        else if constexpr (requires { typename Smart::element_type; }) return type_identity<typename Smart::element_type*>();
        else if constexpr (__is_pointer(Smart)) return type_identity<Smart>();
        else return type_identity<Fallback>();
    }
    using type = typename decltype(choose())::type;
};

template <class T> inline constexpr bool is_shared_ptr = false;
template <class T> inline constexpr bool is_shared_ptr<shared_ptr<T>> = true;

// Holds the raw pointer during the call, and hands it to the smart one at the end of the full expression.
template <class Smart, class Pointer, class... Args>
class pointer_outlet {
    Smart& smart;
    tuple<Args...> arguments;
    mutable Pointer raw;

    void hand_over(Args&&... args) {
        auto result = static_cast<typename stored_pointer<Smart, Pointer>::type>(raw);
        if constexpr (requires { smart.reset(result, static_cast<Args&&>(args)...); }) {
            smart.reset(result, static_cast<Args&&>(args)...);
        } else {
            smart = Smart(result, static_cast<Args&&>(args)...);
        }
    }

protected:
    pointer_outlet(Smart& target, Pointer initial, Args&&... args)
        : smart(target), arguments(static_cast<Args&&>(args)...), raw(initial) {}
    ~pointer_outlet() {
        if (!raw && !__is_pointer(Smart)) return;
        std::apply([this](Args&&... args) { hand_over(static_cast<Args&&>(args)...); }, std::move(arguments));
    }

public:
    pointer_outlet(const pointer_outlet&) = delete;

    operator Pointer*() const noexcept { return __builtin_addressof(raw); }
    operator void**() const noexcept requires(!__is_same(Pointer, void*)) {
        static_assert(__is_pointer(Pointer), "only a plain pointer can be written through a void**");
        return reinterpret_cast<void**>(const_cast<__remove_cv(Pointer)*>(&raw));
    }
};

template <class Pointer, class Smart>
using outlet_pointer = conditional_t<__is_void(Pointer), typename stored_pointer<Smart, void>::type, Pointer>;

}  // namespace detail

inline namespace __minicpp {

template <class Smart, class Pointer, class... Args>
class out_ptr_t : public detail::pointer_outlet<Smart, Pointer, Args...> {
    static_assert(!detail::is_shared_ptr<Smart> || sizeof...(Args) > 0, "a shared_ptr needs its deleter again");

public:
    explicit out_ptr_t(Smart& smart, Args... args)
        : out_ptr_t::pointer_outlet(smart, Pointer(), static_cast<Args&&>(args)...) {
        if constexpr (requires { smart.reset(); }) smart.reset();
        else smart = Smart();
    }
};

template <class Smart, class Pointer, class... Args>
class inout_ptr_t : public detail::pointer_outlet<Smart, Pointer, Args...> {
    static_assert(!detail::is_shared_ptr<Smart>, "a shared_ptr cannot give up its object");

    static Pointer release(Smart& smart) {
        if constexpr (__is_pointer(Smart)) {
            return smart;
        } else {
            Pointer held = smart.get();
            (void)smart.release();
            return held;
        }
    }

public:
    explicit inout_ptr_t(Smart& smart, Args... args)
        : inout_ptr_t::pointer_outlet(smart, release(smart), static_cast<Args&&>(args)...) {}
};

}  // namespace __minicpp

template <class Pointer = void, class Smart, class... Args>
auto out_ptr(Smart& smart, Args&&... args) {
    return out_ptr_t<Smart, detail::outlet_pointer<Pointer, Smart>, Args&&...>(smart, static_cast<Args&&>(args)...);
}

template <class Pointer = void, class Smart, class... Args>
auto inout_ptr(Smart& smart, Args&&... args) {
    return inout_ptr_t<Smart, detail::outlet_pointer<Pointer, Smart>, Args&&...>(smart, static_cast<Args&&>(args)...);
}

}  // namespace std
#endif
