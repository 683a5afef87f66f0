/* The clocks of <chrono>, in nanoseconds. */
#include <time.h>

static long read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1000000000L + now.tv_nsec;
}

long __minicpp_system_clock(void) { return read_clock(CLOCK_REALTIME); }

long __minicpp_steady_clock(void) { return read_clock(CLOCK_MONOTONIC); }
