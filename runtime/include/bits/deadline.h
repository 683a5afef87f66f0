// Turns the durations and time points that timed waits take into deadlines.
#pragma once
#include <bits/chrono_clocks.h>
#include <bits/waiting.h>

namespace std::detail {

// A time that is too far away becomes `never`.
deadline deadline_in_seconds(double seconds) noexcept asm("__minicpp_deadline_in");

template <class Rep, class Period>
double in_seconds(const chrono::duration<Rep, Period>& length) {
    return double(length.count()) * double(Period::num) / double(Period::den);
}

template <class Rep, class Period>
deadline deadline_in(const chrono::duration<Rep, Period>& length) {
    return detail::deadline_in_seconds(detail::in_seconds(length));
}

// Calls `attempt` with a deadline until it succeeds or the time has come. Clock may run at any pace, so it has the last
// word.
template <class Clock, class Duration, class Attempt>
bool try_until(const chrono::time_point<Clock, Duration>& limit, Attempt attempt) {
    // A limit that is decades away may overflow when it is converted to the clock's unit.
    constexpr double decades = 1e9;
    while (true) {
        double left =
            detail::in_seconds(limit.time_since_epoch()) - detail::in_seconds(Clock::now().time_since_epoch());
        if (attempt(detail::deadline_in_seconds(left))) return true;
        if (left < -decades || (left < decades && !(Clock::now() < limit))) return false;
    }
}

}  // namespace std::detail
