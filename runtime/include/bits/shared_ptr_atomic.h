// Reading and replacing one shared_ptr or weak_ptr from several threads. Each operation locks its address.
#pragma once
#include <bits/atomic.h>
#include <bits/shared_ptr.h>

namespace std {
namespace detail::atomic_pointers {

template <class Pointer>
Pointer load(const Pointer* pointer) noexcept {
    address_lock lock(pointer);
    return *pointer;
}

// No old value ends under the lock, since its destructor may take another.
template <class Pointer>
Pointer exchange(Pointer* pointer, Pointer desired) noexcept {
    address_lock lock(pointer);
    pointer->swap(desired);
    return desired;
}

template <class Pointer>
bool compare_exchange(Pointer* pointer, Pointer& expected, Pointer desired) noexcept {
    Pointer wanted = std::move(expected);
    address_lock lock(pointer);
    expected = *pointer;
    bool is_expected = atomics::compare_bytes(pointer, &wanted, sizeof(Pointer)) == 0;
    if (is_expected) pointer->swap(desired);
    return is_expected;
}

template <class Pointer>
class cell {
    Pointer value;

public:
    using value_type = Pointer;
    static constexpr bool is_always_lock_free = false;

    constexpr cell() noexcept {}
    cell(Pointer initial) noexcept : value(std::move(initial)) {}
    cell(const cell&) = delete;
    void operator=(const cell&) = delete;

    bool is_lock_free() const noexcept { return false; }
    Pointer load(memory_order = {}) const noexcept { return atomic_pointers::load(&value); }
    operator Pointer() const noexcept { return load(); }
    Pointer exchange(Pointer desired, memory_order = {}) noexcept {
        return atomic_pointers::exchange(&value, std::move(desired));
    }
    void store(Pointer desired, memory_order = {}) noexcept { exchange(std::move(desired)); }
    bool compare_exchange_strong(Pointer& expected, Pointer desired, memory_order = {}, memory_order = {}) noexcept {
        return atomic_pointers::compare_exchange(&value, expected, std::move(desired));
    }
    bool compare_exchange_weak(Pointer& expected, Pointer desired, memory_order = {}, memory_order = {}) noexcept {
        return compare_exchange_strong(expected, std::move(desired));
    }

    void wait(Pointer old, memory_order = {}) const noexcept {
        detail::wait_on(&value, [&] {
            Pointer current = load();
            return atomics::compare_bytes(&current, &old, sizeof(Pointer)) != 0;
        });
    }
    void notify_one() noexcept { detail::wake_all(&value); }
    void notify_all() noexcept { detail::wake_all(&value); }
};

}  // namespace detail::atomic_pointers

#if __cplusplus >= 202002L
inline namespace __minicpp {
template <class T>
class atomic<shared_ptr<T>> : public detail::atomic_pointers::cell<shared_ptr<T>> {
public:
    using detail::atomic_pointers::cell<shared_ptr<T>>::cell;
    void operator=(shared_ptr<T> desired) noexcept { this->store(std::move(desired)); }
};
template <class T>
class atomic<weak_ptr<T>> : public detail::atomic_pointers::cell<weak_ptr<T>> {
public:
    using detail::atomic_pointers::cell<weak_ptr<T>>::cell;
    void operator=(weak_ptr<T> desired) noexcept { this->store(std::move(desired)); }
};
}  // namespace __minicpp
#endif

template <class T> bool atomic_is_lock_free(const shared_ptr<T>*) { return false; }
template <class T>
shared_ptr<T> atomic_load(const shared_ptr<T>* pointer) {
    return detail::atomic_pointers::load(pointer);
}
template <class T>
shared_ptr<T> atomic_load_explicit(const shared_ptr<T>* pointer, memory_order) {
    return detail::atomic_pointers::load(pointer);
}
template <class T>
void atomic_store(shared_ptr<T>* pointer, shared_ptr<T> desired) {
    detail::atomic_pointers::exchange(pointer, std::move(desired));
}
template <class T>
void atomic_store_explicit(shared_ptr<T>* pointer, shared_ptr<T> desired, memory_order) {
    detail::atomic_pointers::exchange(pointer, std::move(desired));
}
template <class T>
shared_ptr<T> atomic_exchange(shared_ptr<T>* pointer, shared_ptr<T> desired) {
    return detail::atomic_pointers::exchange(pointer, std::move(desired));
}
template <class T>
shared_ptr<T> atomic_exchange_explicit(shared_ptr<T>* pointer, shared_ptr<T> desired, memory_order) {
    return detail::atomic_pointers::exchange(pointer, std::move(desired));
}
template <class T>
bool atomic_compare_exchange_weak(shared_ptr<T>* pointer, shared_ptr<T>* expected, shared_ptr<T> desired) {
    return detail::atomic_pointers::compare_exchange(pointer, *expected, std::move(desired));
}
template <class T>
bool atomic_compare_exchange_weak_explicit(shared_ptr<T>* pointer, shared_ptr<T>* expected, shared_ptr<T> desired,
                                         memory_order, memory_order) {
    return detail::atomic_pointers::compare_exchange(pointer, *expected, std::move(desired));
}
template <class T>
bool atomic_compare_exchange_strong(shared_ptr<T>* pointer, shared_ptr<T>* expected, shared_ptr<T> desired) {
    return detail::atomic_pointers::compare_exchange(pointer, *expected, std::move(desired));
}
template <class T>
bool atomic_compare_exchange_strong_explicit(shared_ptr<T>* pointer, shared_ptr<T>* expected, shared_ptr<T> desired,
                                           memory_order, memory_order) {
    return detail::atomic_pointers::compare_exchange(pointer, *expected, std::move(desired));
}

}  // namespace std
