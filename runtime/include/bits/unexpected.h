// The error side of `expected`: the wrapper that marks a value as an error, and the exception that carries one.
#pragma once
#include <exception>
#include <utility>

#if __cplusplus >= 202302L
namespace std {

struct unexpect_t {
    explicit unexpect_t() = default;
};
inline constexpr unexpect_t unexpect = unexpect_t();

inline namespace __minicpp {

template <class E>
class unexpected {
    E held;

public:
    template <class Source = E>
    constexpr explicit unexpected(Source&& source)
        requires(!__is_same(__remove_cvref(Source), unexpected) && !__is_same(__remove_cvref(Source), in_place_t) &&
                 __is_constructible(E, Source))
        : held(static_cast<Source&&>(source)) {}
    template <class... Args>
    constexpr explicit unexpected(in_place_t, Args&&... args)
        requires(__is_constructible(E, Args...))
        : held(static_cast<Args&&>(args)...) {}
    template <class U, class... Args>
    constexpr explicit unexpected(in_place_t, initializer_list<U> values, Args&&... args)
        requires(__is_constructible(E, initializer_list<U>&, Args...))
        : held(values, static_cast<Args&&>(args)...) {}

    constexpr E& error() & noexcept { return held; }
    constexpr const E& error() const& noexcept { return held; }
    constexpr E&& error() && noexcept { return std::move(held); }
    constexpr const E&& error() const&& noexcept { return std::move(held); }

    constexpr void swap(unexpected& other) noexcept(is_nothrow_swappable_v<E>) { ranges::swap(held, other.held); }
    friend constexpr void swap(unexpected& a, unexpected& b) noexcept(is_nothrow_swappable_v<E>)
        requires is_swappable_v<E> {
        a.swap(b);
    }
    template <class F> constexpr bool operator==(const unexpected<F>& other) const { return held == other.error(); }
};

template <class E> unexpected(E) -> unexpected<E>;

template <class E> class bad_expected_access;

template <>
class bad_expected_access<void> : public exception {
public:
    const char* what() const noexcept override { return "bad access to std::expected without expected value"; }
};

template <class E>
class bad_expected_access : public bad_expected_access<void> {
    E held;

public:
    explicit bad_expected_access(E its_error) : held(std::move(its_error)) {}

    E& error() & noexcept { return held; }
    const E& error() const& noexcept { return held; }
    E&& error() && noexcept { return std::move(held); }
    const E&& error() const&& noexcept { return std::move(held); }
};

}  // namespace __minicpp

}  // namespace std
#endif
