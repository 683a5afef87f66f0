// Stands in for glibc's <time.h>.
#pragma once
#include <bits/posix_types.h>
#include <libc/features.h>

#define CLOCKS_PER_SEC 1000000L
#define TIME_UTC 1
#define CLOCK_REALTIME 0
#define CLOCK_MONOTONIC 1
#define CLOCK_PROCESS_CPUTIME_ID 2
#define CLOCK_THREAD_CPUTIME_ID 3
#define CLOCK_MONOTONIC_RAW 4

struct tm {
    int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst;
    long tm_gmtoff;
    const char* tm_zone;
};
struct timespec {
    time_t tv_sec;
    long tv_nsec;
};

extern "C" {
clock_t clock() noexcept;
time_t time(time_t* result) noexcept;
int timespec_get(timespec* result, int base) noexcept;
double difftime(time_t end, time_t start) noexcept;
time_t mktime(tm*) noexcept;
tm* gmtime(const time_t*) noexcept;
tm* localtime(const time_t*) noexcept;
char* asctime(const tm*) noexcept;
char* ctime(const time_t*) noexcept;
size_t strftime(char* buffer, size_t size, const char* format, const tm*) noexcept;

// POSIX and GNU
int clock_gettime(clockid_t clock, timespec* result) noexcept;
int nanosleep(const timespec* duration, timespec* remaining);
time_t timegm(tm*) noexcept;
tm* gmtime_r(const time_t*, tm* result) noexcept;
tm* localtime_r(const time_t*, tm* result) noexcept;
char* asctime_r(const tm*, char* buffer) noexcept;
char* ctime_r(const time_t*, char* buffer) noexcept;
char* strptime(const char* text, const char* format, tm* result) noexcept;
void tzset() noexcept;
}
