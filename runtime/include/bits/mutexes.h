// The four kinds of mutex that one thread owns at a time. Each is a pthread_mutex_t.
#pragma once
#include <bits/deadline.h>
#include <system_error>

namespace std {
namespace detail {

class native_mutex {
    // glibc's layout. All else starts as zero.
    alignas(8) int words[4] = {};
    int is_recursive;
    int rest[5] = {};

    int native_lock() noexcept asm("pthread_mutex_lock");
    int native_try_lock() noexcept asm("pthread_mutex_trylock");
    int native_unlock() noexcept asm("pthread_mutex_unlock");

protected:
    constexpr explicit native_mutex(bool recursive) noexcept : is_recursive(recursive) {}
    bool lock_until(deadline) noexcept asm("__minicpp_mutex_lock_until");

public:
    using native_handle_type = void*;

    native_mutex(const native_mutex&) = delete;
    native_mutex& operator=(const native_mutex&) = delete;

    void lock() {
        if (int error = native_lock()) detail::throw_system_error(error);
    }
    bool try_lock() noexcept { return native_try_lock() == 0; }
    void unlock() noexcept { native_unlock(); }
    native_handle_type native_handle() noexcept { return this; }
};

class native_timed_mutex : public native_mutex {
protected:
    using native_mutex::native_mutex;

public:
    template <class Rep, class Period>
    bool try_lock_for(const chrono::duration<Rep, Period>& length) {
        return this->lock_until(detail::deadline_in(length));
    }
    template <class Clock, class Duration>
    bool try_lock_until(const chrono::time_point<Clock, Duration>& limit) {
        return detail::try_until(limit, [this](detail::deadline end) { return this->lock_until(end); });
    }
};

}  // namespace detail

inline namespace __minicpp {

class mutex : public detail::native_mutex {
public:
    constexpr mutex() noexcept : native_mutex(false) {}
};

class recursive_mutex : public detail::native_mutex {
public:
    constexpr recursive_mutex() noexcept : native_mutex(true) {}
};

class timed_mutex : public detail::native_timed_mutex {
public:
    constexpr timed_mutex() noexcept : native_timed_mutex(false) {}
};

class recursive_timed_mutex : public detail::native_timed_mutex {
public:
    constexpr recursive_timed_mutex() noexcept : native_timed_mutex(true) {}
};

}  // namespace __minicpp
}  // namespace std
