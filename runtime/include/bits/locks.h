// Objects that hold a mutex while they live.
#pragma once
#include <bits/mutexes.h>
#include <utility>

namespace std {

struct defer_lock_t {
    explicit defer_lock_t() = default;
};
inline constexpr defer_lock_t defer_lock = defer_lock_t();

struct try_to_lock_t {
    explicit try_to_lock_t() = default;
};
inline constexpr try_to_lock_t try_to_lock = try_to_lock_t();

struct adopt_lock_t {
    explicit adopt_lock_t() = default;
};
inline constexpr adopt_lock_t adopt_lock = adopt_lock_t();

inline namespace __minicpp {

template <class Mutex>
class lock_guard {
    Mutex& target;

public:
    using mutex_type = Mutex;

    explicit lock_guard(Mutex& mutex) : target(mutex) { target.lock(); }
    lock_guard(Mutex& mutex, adopt_lock_t) noexcept : target(mutex) {}
    lock_guard(const lock_guard&) = delete;
    lock_guard& operator=(const lock_guard&) = delete;
    ~lock_guard() { target.unlock(); }
};

template <class Mutex>
class unique_lock {
    Mutex* target = nullptr;
    bool owns = false;

    Mutex& unlocked() const {
        if (!target) detail::throw_system_error(int(errc::operation_not_permitted));
        if (owns) detail::throw_system_error(int(errc::resource_deadlock_would_occur));
        return *target;
    }

public:
    using mutex_type = Mutex;

    unique_lock() noexcept {}
    explicit unique_lock(Mutex& mutex) : target(__builtin_addressof(mutex)), owns(true) { mutex.lock(); }
    unique_lock(Mutex& mutex, defer_lock_t) noexcept : target(__builtin_addressof(mutex)) {}
    unique_lock(Mutex& mutex, try_to_lock_t) : target(__builtin_addressof(mutex)), owns(mutex.try_lock()) {}
    unique_lock(Mutex& mutex, adopt_lock_t) noexcept : target(__builtin_addressof(mutex)), owns(true) {}
    template <class Rep, class Period>
    unique_lock(Mutex& mutex, const chrono::duration<Rep, Period>& length)
        : target(__builtin_addressof(mutex)), owns(mutex.try_lock_for(length)) {}
    template <class Clock, class Duration>
    unique_lock(Mutex& mutex, const chrono::time_point<Clock, Duration>& limit)
        : target(__builtin_addressof(mutex)), owns(mutex.try_lock_until(limit)) {}
    unique_lock(unique_lock&& other) noexcept { swap(other); }
    unique_lock& operator=(unique_lock&& other) noexcept {
        unique_lock(std::move(other)).swap(*this);
        return *this;
    }
    ~unique_lock() {
        if (owns) target->unlock();
    }

    void lock() {
        unlocked().lock();
        owns = true;
    }
    bool try_lock() { return owns = unlocked().try_lock(); }
    template <class Rep, class Period>
    bool try_lock_for(const chrono::duration<Rep, Period>& length) {
        return owns = unlocked().try_lock_for(length);
    }
    template <class Clock, class Duration>
    bool try_lock_until(const chrono::time_point<Clock, Duration>& limit) {
        return owns = unlocked().try_lock_until(limit);
    }
    void unlock() {
        if (!owns) detail::throw_system_error(int(errc::operation_not_permitted));
        target->unlock();
        owns = false;
    }

    void swap(unique_lock& other) noexcept {
        std::swap(target, other.target);
        std::swap(owns, other.owns);
    }
    Mutex* release() noexcept {
        owns = false;
        return std::exchange(target, nullptr);
    }
    bool owns_lock() const noexcept { return owns; }
    explicit operator bool() const noexcept { return owns; }
    Mutex* mutex() const noexcept { return target; }
};

}  // namespace __minicpp
}  // namespace std
