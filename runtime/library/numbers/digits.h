/* Numbers to text. */
#pragma once

#include <locale.h>
#include <string.h>

#include "runtime.h"

/* Writes `value` in decimal so that it ends just before `end`, and returns where it starts. */
static inline char *write_decimal(char *end, uint64_t value) {
    static const char pairs[] = "00010203040506070809101112131415161718192021222324252627282930313233343536373839"
                                "40414243444546474849505152535455565758596061626364656667686970717273747576777879"
                                "8081828384858687888990919293949596979899";
    /* Two digits a step halves the chain of dependent divisions. */
    for (; value >= 100; value /= 100) memcpy(end -= 2, pairs + 2 * (value % 100), 2);
    *--end = pairs[2 * value + 1];
    if (value >= 10) *--end = pairs[2 * value];
    return end;
}

static inline uint64_t magnitude(int64_t value) {
    return value < 0 ? -(uint64_t)value : (uint64_t)value;
}

/* Streams ignore setlocale. glibc keeps this locale ready, so there is nothing to free. */
static inline locale_t classic_locale(void) {
    return newlocale(LC_ALL_MASK, "C", NULL);
}

/* Digits past this many are all zeros. Apart from its precision, no number's text is longer than MAX_FLOAT_SIZE. */
enum { MAX_PRECISION = 1 << 16, MAX_FLOAT_SIZE = 5000 };

/* The most that the quick conversions below write. */
enum { QUICK_FLOAT_SIZE = 48 };

/* printf's "%.*f" and "%.*g" for everyday values, ending just before `end`. They return where the text starts,
 * or null if the value needs printf after all. */
char *__minicpp_write_fixed(char *end, double value, long precision);
char *__minicpp_write_general(char *end, double value, long precision);

/* digits / 10^places */
typedef struct Decimal {
    uint64_t digits;
    int places;
} Decimal;

/* Finds the fewest digits that read back as the size of an everyday float or double. Returns false for other values. */
bool __minicpp_find_shortest(double value, size_t type_size, Decimal *result);
/* Writes it in fixed notation, as the conversions above do. */
char *__minicpp_write_decimal(char *end, Decimal number, bool is_negative);
