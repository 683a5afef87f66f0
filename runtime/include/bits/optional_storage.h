// Where an optional keeps its value. Each special member exists if the value's does, and is trivial if the value's is.
#pragma once
#include <bits/copy_control.h>
#include <bits/uninitialized.h>

namespace std::detail {

// Makes a value from what a function returns, with no move in between.
struct from_call {};

template <class T>
struct optional_storage {
    union {
        char nothing;
        __remove_cv(T) held;
    };
    bool engaged;

    constexpr optional_storage() noexcept : nothing(), engaged(false) {}
    template <class... Args>
    constexpr explicit optional_storage(in_place_t, Args&&... args)
        : held(static_cast<Args&&>(args)...), engaged(true) {}
    template <class F> constexpr optional_storage(from_call, F& make) : held(make()), engaged(true) {}

    optional_storage(const optional_storage&) requires copies_trivially<T> = default;
    constexpr optional_storage(const optional_storage& other) noexcept(__is_nothrow_constructible(T, const T&))
        requires(!copies_trivially<T> && copies<T>)
        : nothing(), engaged(false) {
        if (other.engaged) create(other.held);
    }
    optional_storage(optional_storage&&) requires moves_trivially<T> = default;
    constexpr optional_storage(optional_storage&& other) noexcept(__is_nothrow_constructible(T, T&&))
        requires(!moves_trivially<T> && moves<T>)
        : nothing(), engaged(false) {
        if (other.engaged) create(static_cast<T&&>(other.held));
    }
    optional_storage& operator=(const optional_storage&) requires copy_assigns_trivially<T> = default;
    constexpr optional_storage& operator=(const optional_storage& other)
        requires(!copy_assigns_trivially<T> && copy_assigns<T>) {
        other.engaged ? assign(other.held) : reset();
        return *this;
    }
    optional_storage& operator=(optional_storage&&) requires move_assigns_trivially<T> = default;
    constexpr optional_storage& operator=(optional_storage&& other) noexcept(__is_nothrow_constructible(T, T&&) &&
                                                                             __is_nothrow_assignable(T&, T&&))
        requires(!move_assigns_trivially<T> && move_assigns<T>) {
        other.engaged ? assign(static_cast<T&&>(other.held)) : reset();
        return *this;
    }
    ~optional_storage() requires __is_trivially_destructible(T) = default;
    constexpr ~optional_storage() { reset(); }

    // There must be no value yet.
    template <class... Args>
    constexpr void create(Args&&... args) {
        detail::create_at(__builtin_addressof(held), static_cast<Args&&>(args)...);
        engaged = true;
    }
    constexpr void reset() noexcept {
        if constexpr (!__is_trivially_destructible(T)) {
            if (engaged) held.~T();
        }
        engaged = false;
    }
    template <class U>
    constexpr void assign(U&& source) {
        if (engaged) held = static_cast<U&&>(source);
        else create(static_cast<U&&>(source));
    }
};

}  // namespace std::detail
