/* std::to_string, std::stoi and their kin. */
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "basic_string.h"
#include "library/numbers/digits.h"

static String *construct(String *result, const char *start, const char *end) {
    __minicpp_string_construct(result, start, end - start, 1);
    return result;
}

static String *from_integer(String *result, uint64_t size, bool is_negative) {
    size_t count = is_negative + 1;
    for (uint64_t power = 10; power <= size && count < sizeof result->local; power *= 10) count++;
    if (LIKELY(count < sizeof result->local)) {
        /* Written in place: copying digits just after storing them one by one stalls the processor. */
        *result = (String){.data = result->local, .size = count, .local = "-"};
        write_decimal(result->local + count, size);
        return result;
    }
    char text[24], *end = text + sizeof text, *start = write_decimal(end, size);
    if (is_negative) *--start = '-';
    return construct(result, start, end);
}

String *__minicpp_long_to_string(String *result, long value) {
    return from_integer(result, magnitude(value), value < 0);
}

String *__minicpp_int_to_string(String *result, int value) {
    return from_integer(result, magnitude(value), value < 0);
}

String *__minicpp_unsigned_long_to_string(String *result, unsigned long value) {
    return from_integer(result, value, false);
}

String *__minicpp_unsigned_to_string(String *result, unsigned value) {
    return from_integer(result, value, false);
}

String *__minicpp_long_double_to_string(String *result, long double value) {
    char text[MAX_FLOAT_SIZE];
    return construct(result, text, text + snprintf(text, sizeof text, "%Lf", value));
}

String *__minicpp_double_to_string(String *result, double value) {
    char text[QUICK_FLOAT_SIZE], *end = text + sizeof text, *start = __minicpp_write_fixed(end, value, 6);
    return start ? construct(result, start, end) : __minicpp_long_double_to_string(result, value);
}

String *__minicpp_float_to_string(String *result, float value) {
    return __minicpp_double_to_string(result, value);
}

/* The exceptions' text is the function's name. errno is left as it was, unless the conversion sets it. */
static void check(const char *name, const String *text, const char *end, size_t *used, bool fits, int old_errno) {
    if (end == text->data) __minicpp_throw_invalid_argument(name);
    if (errno == ERANGE || !fits) __minicpp_throw_out_of_range("%s", name);
    errno = old_errno;
    if (used) *used = end - text->data;
}

/* strtol, without its locale and its checks for a text that is only a few decimal digits. */
static inline long read_long(const String *text, char **end, int base) {
    long value = 0;
    size_t count = 0;
    for (; count < 18 && (unsigned)(text->data[count] - '0') < 10; count++)
        value = value * 10 + (text->data[count] - '0');
    if (base != 10 || count != text->size) return strtol(text->data, end, base);
    *end = text->data + count;
    return value;
}

/* The floating-point functions are not passed a base, and never read it. */
#define PARSER(Result, name, Parsed, conversion, fits)                    \
    Result __minicpp_##name(const String *text, size_t *used, int base) { \
        (void)base;                                                       \
        int old_errno = errno;                                            \
        char *end;                                                        \
        errno = 0;                                                        \
        Parsed value = conversion;                                        \
        check(#name, text, end, used, fits, old_errno);                   \
        return value;                                                     \
    }

PARSER(int, stoi, long, read_long(text, &end, base), value >= INT_MIN && value <= INT_MAX)
PARSER(long, stol, long, read_long(text, &end, base), true)
PARSER(long, stoll, long, read_long(text, &end, base), true)
PARSER(unsigned long, stoul, unsigned long, strtoul(text->data, &end, base), true)
PARSER(unsigned long, stoull, unsigned long, strtoul(text->data, &end, base), true)
PARSER(float, stof, float, strtof(text->data, &end), true)
PARSER(double, stod, double, strtod(text->data, &end), true)
PARSER(long double, stold, long double, strtold(text->data, &end), true)
