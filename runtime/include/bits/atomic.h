// The classes atomic and atomic_flag. Their members are all volatile, so that one of each serves any object.
#pragma once
#include <bits/atomic_operations.h>

namespace std {
inline namespace __minicpp {

template <class T>
class atomic {
    static_assert(__is_trivially_copyable(T), "the value of an atomic must be trivially copyable");

    alignas(detail::atomics::alignment<T>) T value;

    volatile T* address() const volatile noexcept { return const_cast<volatile T*>(__builtin_addressof(value)); }

public:
    using value_type = T;
    using difference_type = conditional_t<__is_pointer(T), ptrdiff_t, T>;
    static constexpr bool is_always_lock_free = detail::atomics::is_lock_free<T>;

    constexpr atomic() noexcept(__is_nothrow_constructible(T)) : value() {}
    constexpr atomic(T initial) noexcept : value(initial) {}
    atomic(const atomic&) = delete;
    atomic& operator=(const atomic&) = delete;
    atomic& operator=(const atomic&) volatile = delete;
    T operator=(T desired) noexcept { return store(desired), desired; }
    T operator=(T desired) volatile noexcept { return store(desired), desired; }

    bool is_lock_free() const volatile noexcept { return is_always_lock_free; }
    T load(memory_order order = memory_order_seq_cst) const volatile noexcept {
        return detail::atomics::load(address(), order);
    }
    operator T() const volatile noexcept { return load(); }
    void store(T desired, memory_order order = memory_order_seq_cst) volatile noexcept {
        detail::atomics::store(address(), desired, order);
    }
    T exchange(T desired, memory_order order = memory_order_seq_cst) volatile noexcept {
        return detail::atomics::exchange(address(), desired, order);
    }
    bool compare_exchange_strong(T& expected, T desired, memory_order = {}, memory_order = {}) volatile noexcept {
        return detail::atomics::compare_exchange(address(), expected, desired);
    }
    bool compare_exchange_weak(T& expected, T desired, memory_order = {}, memory_order = {}) volatile noexcept {
        return detail::atomics::compare_exchange(address(), expected, desired);
    }

    void wait(T old, memory_order order = memory_order_seq_cst) const volatile noexcept {
        detail::atomics::wait(address(), old, order);
    }
    void notify_one() volatile noexcept { detail::wake_all(address()); }
    void notify_all() volatile noexcept { detail::wake_all(address()); }

    // For numbers and pointers.
    template <class U = T>
    T fetch_add(detail::atomics::step<U> amount, memory_order order = memory_order_seq_cst) volatile noexcept {
        return detail::atomics::add<false>(address(), amount, order);
    }
    template <class U = T>
    T fetch_sub(detail::atomics::step<U> amount, memory_order order = memory_order_seq_cst) volatile noexcept {
        return fetch_add(detail::atomics::negated(amount), order);
    }
    template <class U = T>
    T operator+=(detail::atomics::step<U> amount) volatile noexcept {
        return detail::atomics::add<true>(address(), amount, memory_order_seq_cst);
    }
    template <class U = T> T operator-=(detail::atomics::step<U> amount) volatile noexcept {
        return *this += detail::atomics::negated(amount);
    }
    template <class U = T, class = detail::atomics::step<U>> T operator++() volatile noexcept { return *this += 1; }
    template <class U = T, class = detail::atomics::step<U>> T operator--() volatile noexcept { return *this -= 1; }
    template <class U = T, class = detail::atomics::step<U>> T operator++(int) volatile noexcept {
        return fetch_add(1);
    }
    template <class U = T, class = detail::atomics::step<U>> T operator--(int) volatile noexcept {
        return fetch_sub(1);
    }

    // For integers.
    template <class U = T>
    T fetch_and(detail::atomics::mask<U> bits, memory_order order = memory_order_seq_cst) volatile noexcept {
        return __atomic_fetch_and(address(), bits, int(order));
    }
    template <class U = T>
    T fetch_or(detail::atomics::mask<U> bits, memory_order order = memory_order_seq_cst) volatile noexcept {
        return __atomic_fetch_or(address(), bits, int(order));
    }
    template <class U = T>
    T fetch_xor(detail::atomics::mask<U> bits, memory_order order = memory_order_seq_cst) volatile noexcept {
        return __atomic_fetch_xor(address(), bits, int(order));
    }
    template <class U = T> T operator&=(detail::atomics::mask<U> bits) volatile noexcept {
        return fetch_and(bits) & bits;
    }
    template <class U = T> T operator|=(detail::atomics::mask<U> bits) volatile noexcept {
        return fetch_or(bits) | bits;
    }
    template <class U = T> T operator^=(detail::atomics::mask<U> bits) volatile noexcept {
        return fetch_xor(bits) ^ bits;
    }
};

class atomic_flag {
    atomic<bool> is_set;

public:
    constexpr atomic_flag() noexcept {}

    bool test(memory_order order = memory_order_seq_cst) const volatile noexcept { return is_set.load(order); }
    bool test_and_set(memory_order order = memory_order_seq_cst) volatile noexcept {
        return is_set.exchange(true, order);
    }
    void clear(memory_order order = memory_order_seq_cst) volatile noexcept { is_set.store(false, order); }
    void wait(bool old, memory_order order = memory_order_seq_cst) const volatile noexcept { is_set.wait(old, order); }
    void notify_one() volatile noexcept { is_set.notify_one(); }
    void notify_all() volatile noexcept { is_set.notify_all(); }
};

}  // namespace __minicpp
}  // namespace std
