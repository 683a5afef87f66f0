/* The conversions of std::format for dates, times and durations: see include/bits/chrono_format.h. */
#include <stdio.h>
#include <time.h>

#include "format.h"
#include "library/numbers/digits.h"

typedef struct TimeParts {
    int year, month, day, weekday, day_of_year;
    /* The time of day, or the size of a duration. The fraction of a second has `fraction_digits` digits. */
    long seconds, fraction;
    int fraction_digits;
    bool is_negative, is_duration;
    /* For %Q and %q. */
    const char *count, *unit;
} TimeParts;

static void append(Context *context, const char *text) {
    __minicpp_format_append(context, text, strlen(text));
}

static void convert(Context *context, const TimeParts *parts, char conversion);

static void write_pattern(Context *context, const TimeParts *parts, const char *next, const char *end) {
    for (; next < end; next++) {
        if (*next != '%') {
            size_t size = __minicpp_decode_utf8(next, end).size;
            __minicpp_format_append(context, next, size);
            next += size - 1;
            continue;
        }
        /* The modifiers change nothing in the classic locale. */
        next += next + 1 < end && (next[1] == 'E' || next[1] == 'O') ? 2 : 1;
        if (next >= end) __minicpp_throw_format_error("a '%' lacks its conversion");
        convert(context, parts, *next);
    }
}

static void convert(Context *context, const TimeParts *parts, char conversion) {
    const char *composed = conversion == 'T'   ? "%H:%M:%S"
                           : conversion == 'R' ? "%H:%M"
                           : conversion == 'F' ? "%Y-%m-%d"
                                               : NULL;
    if (composed) return write_pattern(context, parts, composed, composed + strlen(composed));
    if (conversion == 'Q' || conversion == 'q') return append(context, conversion == 'Q' ? parts->count : parts->unit);
    if (conversion == 'Z' || conversion == 'z') return append(context, conversion == 'Z' ? "UTC" : "+0000");

    char text[96];
    long seconds = parts->seconds;
    if (conversion == 'Y') {
        sprintf(text, parts->year < 0 ? "%05d" : "%04d", parts->year);
    } else if (conversion == 'H') {
        sprintf(text, "%02ld", seconds / 3600);
    } else if (conversion == 'j' && parts->is_duration) {
        sprintf(text, "%ld", seconds / 86400);
    } else if (conversion == 'S') {
        sprintf(text, parts->fraction_digits ? "%02ld.%0*ld" : "%02ld", seconds % 60, parts->fraction_digits,
                parts->fraction);
    } else {
        if (strchr("bBh", conversion) && (parts->month < 1 || parts->month > 12))
            __minicpp_throw_format_error("the month has no name");
        if (strchr("aA", conversion) && parts->weekday > 6) __minicpp_throw_format_error("the weekday has no name");
        struct tm time = {seconds % 60,     seconds / 60 % 60,  seconds / 3600 % 24, parts->day,
                          parts->month - 1, parts->year - 1900, parts->weekday,      parts->day_of_year};
        text[strftime_l(text, sizeof text, (char[]){'%', conversion, 0}, &time, classic_locale())] = 0;
    }
    append(context, text);
}

void __minicpp_format_time(Context *context, const Specification *padding, const void *pattern, size_t size,
                           const TimeParts *parts) {
    size_t start = context->output->size;
    if (parts->is_negative) append(context, "-");
    __attribute__((cleanup(__minicpp_string_destroy))) String narrow = {.data = narrow.local};
    const char *text = __minicpp_format_narrow(context, pattern, &size, &narrow);
    write_pattern(context, parts, text, text + size);
    __minicpp_format_pad(context, padding, start);
}
