// Atomic operations on an object that is not itself atomic.
#pragma once
#include <bits/atomic_operations.h>

#if __cplusplus >= 202002L
namespace std {
inline namespace __minicpp {

template <class T>
class atomic_ref {
    T* object;

public:
    using value_type = T;
    using difference_type = conditional_t<__is_pointer(T), ptrdiff_t, T>;
    static constexpr bool is_always_lock_free = detail::atomics::is_lock_free<T>;
    static constexpr size_t required_alignment = detail::atomics::alignment<T>;

    explicit atomic_ref(T& target) noexcept : object(__builtin_addressof(target)) {}
    atomic_ref(const atomic_ref&) = default;
    atomic_ref& operator=(const atomic_ref&) = delete;
    T operator=(T desired) const noexcept { return store(desired), desired; }

    bool is_lock_free() const noexcept { return is_always_lock_free; }
    T load(memory_order order = memory_order_seq_cst) const noexcept { return detail::atomics::load(object, order); }
    operator T() const noexcept { return load(); }
    void store(T desired, memory_order order = memory_order_seq_cst) const noexcept {
        detail::atomics::store(object, desired, order);
    }
    T exchange(T desired, memory_order order = memory_order_seq_cst) const noexcept {
        return detail::atomics::exchange(object, desired, order);
    }
    bool compare_exchange_strong(T& expected, T desired, memory_order = {}, memory_order = {}) const noexcept {
        return detail::atomics::compare_exchange(object, expected, desired);
    }
    bool compare_exchange_weak(T& expected, T desired, memory_order = {}, memory_order = {}) const noexcept {
        return detail::atomics::compare_exchange(object, expected, desired);
    }

    void wait(T old, memory_order order = memory_order_seq_cst) const noexcept {
        detail::atomics::wait(object, old, order);
    }
    void notify_one() const noexcept { detail::wake_all(object); }
    void notify_all() const noexcept { detail::wake_all(object); }

    // For numbers and pointers.
    template <class U = T>
    T fetch_add(detail::atomics::step<U> amount, memory_order order = memory_order_seq_cst) const noexcept {
        return detail::atomics::add<false>(object, amount, order);
    }
    template <class U = T>
    T fetch_sub(detail::atomics::step<U> amount, memory_order order = memory_order_seq_cst) const noexcept {
        return fetch_add(detail::atomics::negated(amount), order);
    }
    template <class U = T>
    T operator+=(detail::atomics::step<U> amount) const noexcept {
        return detail::atomics::add<true>(object, amount, memory_order_seq_cst);
    }
    template <class U = T> T operator-=(detail::atomics::step<U> amount) const noexcept {
        return *this += detail::atomics::negated(amount);
    }
    template <class U = T, class = detail::atomics::step<U>> T operator++() const noexcept { return *this += 1; }
    template <class U = T, class = detail::atomics::step<U>> T operator--() const noexcept { return *this -= 1; }
    template <class U = T, class = detail::atomics::step<U>> T operator++(int) const noexcept { return fetch_add(1); }
    template <class U = T, class = detail::atomics::step<U>> T operator--(int) const noexcept { return fetch_sub(1); }

    // For integers.
    template <class U = T>
    T fetch_and(detail::atomics::mask<U> bits, memory_order order = memory_order_seq_cst) const noexcept {
        return __atomic_fetch_and(object, bits, int(order));
    }
    template <class U = T>
    T fetch_or(detail::atomics::mask<U> bits, memory_order order = memory_order_seq_cst) const noexcept {
        return __atomic_fetch_or(object, bits, int(order));
    }
    template <class U = T>
    T fetch_xor(detail::atomics::mask<U> bits, memory_order order = memory_order_seq_cst) const noexcept {
        return __atomic_fetch_xor(object, bits, int(order));
    }
    template <class U = T> T operator&=(detail::atomics::mask<U> bits) const noexcept { return fetch_and(bits) & bits; }
    template <class U = T> T operator|=(detail::atomics::mask<U> bits) const noexcept { return fetch_or(bits) | bits; }
    template <class U = T> T operator^=(detail::atomics::mask<U> bits) const noexcept { return fetch_xor(bits) ^ bits; }
};

}  // namespace __minicpp
}  // namespace std
#endif
