// A reference that can be copied, assigned and stored in a container.
#pragma once
#include <type_traits>

namespace std {
namespace detail {
// Binds a T&, but never to a temporary.
template <class T> constexpr T& as_lvalue(T& object) noexcept { return object; }
template <class T> void as_lvalue(T&&) = delete;
}  // namespace detail

inline namespace __minicpp {

template <class T>
class reference_wrapper {
    T* target;

public:
    using type = T;

    template <class U, enable_if_t<!__is_same(__remove_cvref(U), reference_wrapper), int> = 0,
              class = decltype(detail::as_lvalue<T>(std::declval<U>()))>
    constexpr reference_wrapper(U&& object) noexcept(noexcept(detail::as_lvalue<T>(std::declval<U>())))
        : target(__builtin_addressof(detail::as_lvalue<T>(static_cast<U&&>(object)))) {}

    constexpr operator T&() const noexcept { return *target; }
    constexpr T& get() const noexcept { return *target; }

    template <class... Args>
    constexpr detail::call_result<T&, Args...> operator()(Args&&... args) const
        noexcept(detail::is_nothrow_call<T&, Args...>) {
        return detail::invoke(*target, static_cast<Args&&>(args)...);
    }
};

template <class T> reference_wrapper(T&) -> reference_wrapper<T>;

}  // namespace __minicpp

template <class T> constexpr reference_wrapper<T> ref(T& object) noexcept { return reference_wrapper<T>(object); }
template <class T> constexpr reference_wrapper<T> ref(reference_wrapper<T> wrapper) noexcept { return wrapper; }
template <class T> void ref(const T&&) = delete;

template <class T>
constexpr reference_wrapper<const T> cref(const T& object) noexcept {
    return reference_wrapper<const T>(object);
}
template <class T>
constexpr reference_wrapper<const T> cref(reference_wrapper<T> wrapper) noexcept {
    return reference_wrapper<const T>(wrapper.get());
}
template <class T> void cref(const T&&) = delete;

}  // namespace std
