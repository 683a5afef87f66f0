// Where an optional keeps its value. Each layer adds only the special members that the value makes necessary, so an
// optional of a trivially copyable type is itself one, and so a literal that fits in registers.
#pragma once
#include <bits/uninitialized.h>

namespace std::detail {

// Makes a value from what a function returns, with no move in between.
struct from_call {};

template <class T, bool = __is_trivially_destructible(T)>
union optional_value {
    char nothing;
    T held;

    constexpr optional_value() noexcept : nothing() {}
    template <class... Args> constexpr explicit optional_value(in_place_t, Args&&... args)
        : held(static_cast<Args&&>(args)...) {}
    template <class F> constexpr optional_value(from_call, F& make) : held(make()) {}
};

template <class T>
union optional_value<T, false> {
    char nothing;
    T held;

    constexpr optional_value() noexcept : nothing() {}
    template <class... Args> constexpr explicit optional_value(in_place_t, Args&&... args)
        : held(static_cast<Args&&>(args)...) {}
    template <class F> constexpr optional_value(from_call, F& make) : held(make()) {}
    ~optional_value() {}
};

template <class T>
struct optional_state {
    optional_value<T> value;
    bool engaged;

    constexpr optional_state() noexcept : engaged(false) {}
    template <class How, class... Args>
    constexpr explicit optional_state(bool, How how, Args&&... args)
        : value(how, static_cast<Args&&>(args)...), engaged(true) {}

    // There must be no value yet.
    template <class... Args>
    constexpr void create(Args&&... args) {
        detail::create_at(__builtin_addressof(value.held), static_cast<Args&&>(args)...);
        engaged = true;
    }
    constexpr void reset() noexcept {
        if constexpr (!__is_trivially_destructible(T)) {
            if (engaged) value.held.~T();
        }
        engaged = false;
    }
    template <class U>
    constexpr void assign(U&& source) {
        if (engaged) value.held = static_cast<U&&>(source);
        else create(static_cast<U&&>(source));
    }
};

template <class T>
struct copied_optional_state : optional_state<T> {
    using optional_state<T>::optional_state;
    copied_optional_state() = default;
    constexpr copied_optional_state(const copied_optional_state& other) : optional_state<T>() {
        if (other.engaged) this->create(other.value.held);
    }
    constexpr copied_optional_state(copied_optional_state&& other) noexcept(__is_nothrow_constructible(T, T&&))
        : optional_state<T>() {
        if (other.engaged) this->create(static_cast<T&&>(other.value.held));
    }
    constexpr copied_optional_state& operator=(const copied_optional_state& other) {
        other.engaged ? this->assign(other.value.held) : this->reset();
        return *this;
    }
    constexpr copied_optional_state& operator=(copied_optional_state&& other) noexcept(
        __is_nothrow_constructible(T, T&&) && __is_nothrow_assignable(T&, T&&)) {
        other.engaged ? this->assign(static_cast<T&&>(other.value.held)) : this->reset();
        return *this;
    }
};

template <class T>
struct destroyed_optional_state : copied_optional_state<T> {
    using copied_optional_state<T>::copied_optional_state;
    destroyed_optional_state() = default;
    destroyed_optional_state(const destroyed_optional_state&) = default;
    destroyed_optional_state(destroyed_optional_state&&) = default;
    destroyed_optional_state& operator=(const destroyed_optional_state&) = default;
    destroyed_optional_state& operator=(destroyed_optional_state&&) = default;
    ~destroyed_optional_state() { this->reset(); }
};

template <class T>
using optional_storage = __type_pack_element<__is_trivially_copyable(T) ? 0 : __is_trivially_destructible(T) ? 1 : 2,
                                             optional_state<T>, copied_optional_state<T>, destroyed_optional_state<T>>;

}  // namespace std::detail
