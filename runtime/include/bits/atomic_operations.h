// Atomic operations on a plain object, for atomic and atomic_ref. An object that fits no instruction takes a lock.
#pragma once
#include <bits/memory_order.h>
#include <bits/waiting.h>
#include <type_traits>

namespace std::detail::atomics {

int compare_bytes(const volatile void* a, const volatile void* b, size_t length) noexcept asm("memcmp");
void* copy_bytes(volatile void* to, const volatile void* from, size_t length) noexcept asm("memcpy");

template <class T> inline constexpr bool is_lock_free = sizeof(T) <= 8 && (sizeof(T) & (sizeof(T) - 1)) == 0;
template <class T> inline constexpr size_t alignment = is_lock_free<T> ? sizeof(T) : alignof(T);

// Room for a T, which may have no default constructor.
template <class T>
union result {
    T value;
    result() noexcept {}
};

template <class T>
T load(const volatile T* object, memory_order order) noexcept {
    if constexpr (__is_integral(T) && is_lock_free<T>) {
        return __atomic_load_n(object, int(order));
    } else {
        result<T> read;
        if constexpr (is_lock_free<T>) __atomic_load(object, __builtin_addressof(read.value), int(order));
        else address_lock{object}, atomics::copy_bytes(&read, object, sizeof(T));
        return read.value;
    }
}

template <class T>
void store(volatile T* object, T desired, memory_order order) noexcept {
    if constexpr (is_lock_free<T>) __atomic_store(object, __builtin_addressof(desired), int(order));
    else address_lock{object}, atomics::copy_bytes(object, __builtin_addressof(desired), sizeof(T));
}

template <class T>
T exchange(volatile T* object, T desired, memory_order order) noexcept {
    result<T> old;
    if constexpr (is_lock_free<T>) {
        __atomic_exchange(object, __builtin_addressof(desired), __builtin_addressof(old.value), int(order));
    } else {
        address_lock lock(object);
        atomics::copy_bytes(&old, object, sizeof(T));
        atomics::copy_bytes(object, __builtin_addressof(desired), sizeof(T));
    }
    return old.value;
}

// On x86-64 this has one strength and one order, whichever are asked for.
template <class T>
bool compare_exchange(volatile T* object, T& expected, T desired) noexcept {
    if constexpr (is_lock_free<T>) {
        constexpr int order = int(memory_order_seq_cst);
        return __atomic_compare_exchange(object, __builtin_addressof(expected), __builtin_addressof(desired), false,
                                         order, order);
    } else {
        address_lock lock(object);
        bool is_expected = atomics::compare_bytes(object, __builtin_addressof(expected), sizeof(T)) == 0;
        if (is_expected) atomics::copy_bytes(object, __builtin_addressof(desired), sizeof(T));
        else atomics::copy_bytes(__builtin_addressof(expected), object, sizeof(T));
        return is_expected;
    }
}

// The type of what can be added to a T. There is none for other types than numbers and pointers.
template <class T>
using step = enable_if_t<(__is_arithmetic(T) && !__is_same(T, bool)) || __is_pointer(T),
                         conditional_t<__is_pointer(T), ptrdiff_t, T>>;
template <class T> using mask = enable_if_t<__is_integral(T) && !__is_same(T, bool), T>;

// Integers wrap around. The result is the old value or, if `YieldsNew`, the new one.
template <bool YieldsNew, class T>
T add(volatile T* object, step<T> amount, memory_order order) noexcept {
    if constexpr (__is_floating_point(T) || !is_lock_free<T>) {
        T old = atomics::load(object, memory_order_relaxed);
        while (!atomics::compare_exchange(object, old, T(old + amount))) continue;
        return YieldsNew ? old + amount : old;
    } else {
        if constexpr (__is_pointer(T)) amount *= sizeof(remove_pointer_t<T>);
        if constexpr (YieldsNew) return __atomic_add_fetch(object, amount, int(order));
        else return __atomic_fetch_add(object, amount, int(order));
    }
}

template <class T>
T negated(T amount) noexcept {
    if constexpr (__is_integral(T)) return T(-make_unsigned_t<T>(amount));
    else return -amount;
}

template <class T>
void wait(const volatile T* object, T old, memory_order order) noexcept {
    detail::wait_on(object, [&] {
        T current = atomics::load(object, order);
        return atomics::compare_bytes(__builtin_addressof(current), __builtin_addressof(old), sizeof(T)) != 0;
    });
}

}  // namespace std::detail::atomics
