// Points in time, and the clocks that tell them.
#pragma once
#include <bits/chrono_duration.h>

namespace std {
namespace detail {
long read_system_clock() noexcept asm("__minicpp_system_clock");
long read_steady_clock() noexcept asm("__minicpp_steady_clock");
}  // namespace detail

namespace chrono {

template <class Clock, class Duration>
class time_point {
    Duration elapsed;

public:
    using clock = Clock;
    using duration = Duration;
    using rep = typename Duration::rep;
    using period = typename Duration::period;

    constexpr time_point() : elapsed(Duration::zero()) {}
    constexpr explicit time_point(const Duration& since_epoch) : elapsed(since_epoch) {}
    template <class Other, enable_if_t<__is_convertible(Other, Duration), int> = 0>
    constexpr time_point(const time_point<Clock, Other>& other) : elapsed(other.time_since_epoch()) {}

    constexpr Duration time_since_epoch() const { return elapsed; }
    constexpr time_point& operator+=(const Duration& length) { return *this = time_point(elapsed + length); }
    constexpr time_point& operator-=(const Duration& length) { return *this = time_point(elapsed - length); }
    constexpr time_point& operator++() { return ++elapsed, *this; }
    constexpr time_point& operator--() { return --elapsed, *this; }
    constexpr time_point operator++(int) { return time_point(elapsed++); }
    constexpr time_point operator--(int) { return time_point(elapsed--); }
    static constexpr time_point min() noexcept { return time_point(Duration::min()); }
    static constexpr time_point max() noexcept { return time_point(Duration::max()); }
};

template <class Clock, class Duration, class Rep, class Period>
constexpr auto operator+(const time_point<Clock, Duration>& start, const duration<Rep, Period>& length) {
    return time_point<Clock, common_type_t<Duration, duration<Rep, Period>>>(start.time_since_epoch() + length);
}
template <class Clock, class Duration, class Rep, class Period>
constexpr auto operator+(const duration<Rep, Period>& length, const time_point<Clock, Duration>& start) {
    return start + length;
}
template <class Clock, class Duration, class Rep, class Period>
constexpr auto operator-(const time_point<Clock, Duration>& start, const duration<Rep, Period>& length) {
    return time_point<Clock, common_type_t<Duration, duration<Rep, Period>>>(start.time_since_epoch() - length);
}
template <class Clock, class A, class B>
constexpr auto operator-(const time_point<Clock, A>& a, const time_point<Clock, B>& b) {
    return a.time_since_epoch() - b.time_since_epoch();
}

template <class Clock, class A, class B>
constexpr bool operator==(const time_point<Clock, A>& a, const time_point<Clock, B>& b) {
    return a.time_since_epoch() == b.time_since_epoch();
}
template <class Clock, class A, class B>
constexpr bool operator!=(const time_point<Clock, A>& a, const time_point<Clock, B>& b) {
    return a.time_since_epoch() != b.time_since_epoch();
}
template <class Clock, class A, class B>
constexpr bool operator<(const time_point<Clock, A>& a, const time_point<Clock, B>& b) {
    return a.time_since_epoch() < b.time_since_epoch();
}
template <class Clock, class A, class B>
constexpr bool operator>(const time_point<Clock, A>& a, const time_point<Clock, B>& b) {
    return a.time_since_epoch() > b.time_since_epoch();
}
template <class Clock, class A, class B>
constexpr bool operator<=(const time_point<Clock, A>& a, const time_point<Clock, B>& b) {
    return a.time_since_epoch() <= b.time_since_epoch();
}
template <class Clock, class A, class B>
constexpr bool operator>=(const time_point<Clock, A>& a, const time_point<Clock, B>& b) {
    return a.time_since_epoch() >= b.time_since_epoch();
}

template <class To, class Clock, class Duration>
constexpr time_point<Clock, To> time_point_cast(const time_point<Clock, Duration>& from) {
    return time_point<Clock, To>(chrono::duration_cast<To>(from.time_since_epoch()));
}

template <class To, class Clock, class Duration>
constexpr time_point<Clock, To> floor(const time_point<Clock, Duration>& from) {
    return time_point<Clock, To>(chrono::floor<To>(from.time_since_epoch()));
}

template <class To, class Clock, class Duration>
constexpr time_point<Clock, To> ceil(const time_point<Clock, Duration>& from) {
    return time_point<Clock, To>(chrono::ceil<To>(from.time_since_epoch()));
}

template <class To, class Clock, class Duration>
constexpr time_point<Clock, To> round(const time_point<Clock, Duration>& from) {
    return time_point<Clock, To>(chrono::round<To>(from.time_since_epoch()));
}

struct system_clock {
    using rep = long;
    using period = nano;
    using duration = nanoseconds;
    using time_point = chrono::time_point<system_clock, nanoseconds>;
    static constexpr bool is_steady = false;

    static time_point now() noexcept { return time_point(duration(detail::read_system_clock())); }
    static time_t to_time_t(const time_point& moment) noexcept {
        return chrono::duration_cast<seconds>(moment.time_since_epoch()).count();
    }
    static time_point from_time_t(time_t moment) noexcept { return time_point(seconds(moment)); }
};

struct steady_clock {
    using rep = long;
    using period = nano;
    using duration = nanoseconds;
    using time_point = chrono::time_point<steady_clock, nanoseconds>;
    static constexpr bool is_steady = true;

    static time_point now() noexcept { return time_point(duration(detail::read_steady_clock())); }
};

// The same type as with g++, because programs mix the two.
using high_resolution_clock = system_clock;

}  // namespace chrono

namespace detail {
// The clock of files' times, which has the epoch of the system's.
struct file_clock {
    using rep = long;
    using period = nano;
    using duration = chrono::nanoseconds;
    using time_point = chrono::time_point<file_clock, duration>;
    static constexpr bool is_steady = false;

    static time_point now() noexcept { return time_point(duration(detail::read_system_clock())); }

    template <class Duration>
    static constexpr chrono::time_point<chrono::system_clock, Duration> to_sys(
        chrono::time_point<file_clock, Duration> moment) {
        return chrono::time_point<chrono::system_clock, Duration>(moment.time_since_epoch());
    }
    template <class Duration>
    static constexpr chrono::time_point<file_clock, Duration> from_sys(
        chrono::time_point<chrono::system_clock, Duration> moment) {
        return chrono::time_point<file_clock, Duration>(moment.time_since_epoch());
    }
};
}  // namespace detail
}  // namespace std
