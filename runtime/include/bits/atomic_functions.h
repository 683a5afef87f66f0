// The members of atomic and atomic_flag as the functions that C has.
#pragma once
#include <bits/atomic.h>

namespace std {

template <class T>
bool atomic_is_lock_free(const volatile atomic<T>* object) noexcept {
    return object->is_lock_free();
}
template <class T>
void atomic_init(volatile atomic<T>* object, typename atomic<T>::value_type desired) noexcept {
    return object->store(desired);
}
template <class T>
T atomic_load(const volatile atomic<T>* object) noexcept {
    return object->load();
}
template <class T>
T atomic_load_explicit(const volatile atomic<T>* object, memory_order order) noexcept {
    return object->load(order);
}
template <class T>
void atomic_store(volatile atomic<T>* object, typename atomic<T>::value_type desired) noexcept {
    return object->store(desired);
}
template <class T>
void atomic_store_explicit(volatile atomic<T>* object, typename atomic<T>::value_type desired,
                           memory_order order) noexcept {
    return object->store(desired, order);
}
template <class T>
T atomic_exchange(volatile atomic<T>* object, typename atomic<T>::value_type desired) noexcept {
    return object->exchange(desired);
}
template <class T>
T atomic_exchange_explicit(volatile atomic<T>* object, typename atomic<T>::value_type desired,
                           memory_order order) noexcept {
    return object->exchange(desired, order);
}
template <class T>
bool atomic_compare_exchange_weak(volatile atomic<T>* object, typename atomic<T>::value_type* expected,
                                  typename atomic<T>::value_type desired) noexcept {
    return object->compare_exchange_weak(*expected, desired);
}
template <class T>
bool atomic_compare_exchange_weak_explicit(volatile atomic<T>* object, typename atomic<T>::value_type* expected,
                                           typename atomic<T>::value_type desired, memory_order success,
                                           memory_order failure) noexcept {
    return object->compare_exchange_weak(*expected, desired, success, failure);
}
template <class T>
bool atomic_compare_exchange_strong(volatile atomic<T>* object, typename atomic<T>::value_type* expected,
                                    typename atomic<T>::value_type desired) noexcept {
    return object->compare_exchange_strong(*expected, desired);
}
template <class T>
bool atomic_compare_exchange_strong_explicit(volatile atomic<T>* object, typename atomic<T>::value_type* expected,
                                             typename atomic<T>::value_type desired, memory_order success,
                                             memory_order failure) noexcept {
    return object->compare_exchange_strong(*expected, desired, success, failure);
}
template <class T>
T atomic_fetch_add(volatile atomic<T>* object, typename atomic<T>::difference_type amount) noexcept {
    return object->fetch_add(amount);
}
template <class T>
T atomic_fetch_add_explicit(volatile atomic<T>* object, typename atomic<T>::difference_type amount,
                            memory_order order) noexcept {
    return object->fetch_add(amount, order);
}
template <class T>
T atomic_fetch_sub(volatile atomic<T>* object, typename atomic<T>::difference_type amount) noexcept {
    return object->fetch_sub(amount);
}
template <class T>
T atomic_fetch_sub_explicit(volatile atomic<T>* object, typename atomic<T>::difference_type amount,
                            memory_order order) noexcept {
    return object->fetch_sub(amount, order);
}
template <class T>
T atomic_fetch_and(volatile atomic<T>* object, typename atomic<T>::value_type bits) noexcept {
    return object->fetch_and(bits);
}
template <class T>
T atomic_fetch_and_explicit(volatile atomic<T>* object, typename atomic<T>::value_type bits,
                            memory_order order) noexcept {
    return object->fetch_and(bits, order);
}
template <class T>
T atomic_fetch_or(volatile atomic<T>* object, typename atomic<T>::value_type bits) noexcept {
    return object->fetch_or(bits);
}
template <class T>
T atomic_fetch_or_explicit(volatile atomic<T>* object, typename atomic<T>::value_type bits,
                           memory_order order) noexcept {
    return object->fetch_or(bits, order);
}
template <class T>
T atomic_fetch_xor(volatile atomic<T>* object, typename atomic<T>::value_type bits) noexcept {
    return object->fetch_xor(bits);
}
template <class T>
T atomic_fetch_xor_explicit(volatile atomic<T>* object, typename atomic<T>::value_type bits,
                            memory_order order) noexcept {
    return object->fetch_xor(bits, order);
}

inline bool atomic_flag_test_and_set(volatile atomic_flag* object) noexcept {
    return object->test_and_set();
}
inline bool atomic_flag_test_and_set_explicit(volatile atomic_flag* object, memory_order order) noexcept {
    return object->test_and_set(order);
}
inline void atomic_flag_clear(volatile atomic_flag* object) noexcept {
    return object->clear();
}
inline void atomic_flag_clear_explicit(volatile atomic_flag* object, memory_order order) noexcept {
    return object->clear(order);
}

#if __cplusplus >= 202002L
template <class T>
void atomic_wait(const volatile atomic<T>* object, typename atomic<T>::value_type old) noexcept {
    return object->wait(old);
}
template <class T>
void atomic_wait_explicit(const volatile atomic<T>* object, typename atomic<T>::value_type old,
                          memory_order order) noexcept {
    return object->wait(old, order);
}
inline bool atomic_flag_test(const volatile atomic_flag* object) noexcept {
    return object->test();
}
inline bool atomic_flag_test_explicit(const volatile atomic_flag* object, memory_order order) noexcept {
    return object->test(order);
}
inline void atomic_flag_wait(const volatile atomic_flag* object, bool old) noexcept {
    return object->wait(old);
}
inline void atomic_flag_wait_explicit(const volatile atomic_flag* object, bool old, memory_order order) noexcept {
    return object->wait(old, order);
}
template <class T>
void atomic_notify_one(volatile atomic<T>* object) noexcept {
    return object->notify_one();
}
inline void atomic_flag_notify_one(volatile atomic_flag* object) noexcept {
    return object->notify_one();
}
template <class T>
void atomic_notify_all(volatile atomic<T>* object) noexcept {
    return object->notify_all();
}
inline void atomic_flag_notify_all(volatile atomic_flag* object) noexcept {
    return object->notify_all();
}
#endif

}  // namespace std
