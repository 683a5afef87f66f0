// A reference that can be copied, assigned and stored in a container.
#pragma once
#include <type_traits>

namespace std {
inline namespace minicpp {

template <class T>
class reference_wrapper {
    T* target;

public:
    using type = T;

    constexpr reference_wrapper(T& object) noexcept : target(__builtin_addressof(object)) {}

    constexpr operator T&() const noexcept { return *target; }
    constexpr T& get() const noexcept { return *target; }

    template <class... Args>
    constexpr detail::call_result<T&, Args...> operator()(Args&&... args) const {
        return detail::call_target(*target, static_cast<Args&&>(args)...);
    }
};

}  // namespace minicpp

template <class T> constexpr reference_wrapper<T> ref(T& object) noexcept { return object; }
template <class T>
constexpr reference_wrapper<T> ref(reference_wrapper<T> wrapper) noexcept {
    return wrapper;
}
template <class T> void ref(const T&&) = delete;

template <class T>
constexpr reference_wrapper<const T> cref(const T& object) noexcept {
    return object;
}
template <class T>
constexpr reference_wrapper<const T> cref(reference_wrapper<T> wrapper) noexcept {
    return wrapper.get();
}
template <class T> void cref(const T&&) = delete;

}  // namespace std
