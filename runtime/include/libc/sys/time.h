// Stands in for glibc's <sys/time.h>.
#pragma once
#include <libc/features.h>

struct timeval {
    time_t tv_sec;
    suseconds_t tv_usec;
};
struct timezone {
    int tz_minuteswest, tz_dsttime;
};

extern "C" {
int gettimeofday(timeval* result, void* zone) noexcept;
}
