/* std::basic_istream: numbers. Text that is no number stores 0; a number out of range stores the nearest limit.
 * Both set failbit. */
#include <float.h>
#include <limits.h>
#include <stdlib.h>

#include "streams.h"

static bool is_digit(int character) {
    return character >= '0' && character <= '9';
}

/* Hands the whole operation over to a program's own facets, if the stream has any. */
#define PREFER_FACETS(in, kind, result)                         \
    const StreamFacets *facets = own_facets(stream_of(in));     \
    if (UNLIKELY(facets)) return facets->get_number(in, kind, result)

/* ---- Integers ---- */

static unsigned digit_value(int character) {
    if (LIKELY(is_digit(character))) return character - '0';
    int letter = character | 0x20;
    return letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : 16;
}

/* Reads an integer of a type whose greatest value is `max`. An unsigned one may be negated, as by strtoul. */
static uint64_t read_integer(Reader *reader, int base_flags, uint64_t max, bool is_signed) {
    int character = peek(reader);
    bool is_negative = character == '-';
    if (is_negative || character == '+') character = take_and_peek(reader);

    unsigned base = base_flags == OCT ? 8 : base_flags == HEX ? 16 : 10;
    bool has_digits = false;
    if (UNLIKELY(base_flags == HEX || base_flags == 0) && character == '0') {
        character = take_and_peek(reader);
        has_digits = character != 'x' && character != 'X';
        if (base_flags == 0) base = has_digits ? 8 : 16;
        if (!has_digits) character = take_and_peek(reader);
    }

    uint64_t size = 0;
    bool overflows = false;
    for (unsigned digit; (digit = digit_value(character)) < base; character = take_and_peek(reader)) {
        overflows |= __builtin_mul_overflow(size, base, &size);
        overflows |= __builtin_add_overflow(size, digit, &size);
        has_digits = true;
    }

    bool reaches_minimum = is_signed && is_negative;
    overflows |= size > max + reaches_minimum;
    if (!has_digits || overflows) reader->state |= FAILBIT;
    if (overflows) return reaches_minimum ? -(max + 1) : max;
    return is_negative ? -size : size;
}

#define READ_INTEGER(name, kind, Type, max, is_signed)                                     \
    Istream *__minicpp_read_##name(Istream *in, Type *result) {                            \
        PREFER_FACETS(in, kind, result);                                                   \
        Reader reader;                                                                     \
        if (!__minicpp_begin_input(in, &reader, true)) return in;                          \
        *result = read_integer(&reader, reader.stream->flags & BASEFIELD, max, is_signed); \
        return end_input(in, &reader);                                                     \
    }

READ_INTEGER(short, NUMBER_SHORT, short, SHRT_MAX, true)
READ_INTEGER(int, NUMBER_INT, int, INT_MAX, true)
READ_INTEGER(long, NUMBER_LONG, long, LONG_MAX, true)
READ_INTEGER(unsigned_short, NUMBER_UNSIGNED_SHORT, unsigned short, USHRT_MAX, false)
READ_INTEGER(unsigned_int, NUMBER_UNSIGNED_INT, unsigned, UINT_MAX, false)
READ_INTEGER(unsigned_long, NUMBER_UNSIGNED_LONG, unsigned long, ULONG_MAX, false)

Istream *__minicpp_read_pointer(Istream *in, void **result) {
    PREFER_FACETS(in, NUMBER_POINTER, result);
    Reader reader;
    if (!__minicpp_begin_input(in, &reader, true)) return in;
    *result = (void *)read_integer(&reader, HEX, UINTPTR_MAX, false);
    return end_input(in, &reader);
}

Istream *__minicpp_read_bool(Istream *in, bool *result) {
    PREFER_FACETS(in, NUMBER_BOOL, result);
    Reader reader;
    if (!__minicpp_begin_input(in, &reader, true)) return in;
    if (reader.stream->flags & BOOLALPHA) {
        bool is_true = peek(&reader) == 't';
        const char *rest = is_true ? "true" : "false";
        for (; *rest && peek(&reader) == *rest; rest++) take(&reader);
        if (*rest) reader.state |= FAILBIT;
        *result = is_true && !*rest;
    } else {
        uint64_t value = read_integer(&reader, reader.stream->flags & BASEFIELD, LONG_MAX, true);
        if (value > 1) reader.state |= FAILBIT;
        *result = value != 0;
    }
    return end_input(in, &reader);
}

/* ---- Floating point ---- */

/* More significant digits than this cannot change a double, beyond whether any of them is non-zero. */
enum { MAX_DIGITS = 800 };

/* The number `digits` * 10^exponent. */
typedef struct Decimal {
    bool is_negative;
    size_t digit_count;
    long exponent;
    /* The digits as an integer; meaningful while they are few. */
    uint64_t significand;
    /* With room for one digit that stands for those dropped, and for the exponent. */
    char digits[MAX_DIGITS + 32];
} Decimal;

static void add_digit(Decimal *number, int digit, bool is_in_fraction) {
    number->exponent -= is_in_fraction;
    if (number->digit_count == 0 && digit == '0') return;
    if (number->digit_count <= MAX_DIGITS) {
        number->digits[number->digit_count++] = digit;
        number->significand = number->significand * 10 + digit - '0';
    } else {
        if (digit != '0') number->digits[MAX_DIGITS] = digit;
        number->exponent++;
    }
}

/* Returns false if what it took is not a whole number. */
static bool read_decimal(Reader *reader, Decimal *number) {
    int character = peek(reader);
    number->is_negative = character == '-';
    number->digit_count = number->exponent = number->significand = 0;
    if (character == '-' || character == '+') character = take_and_peek(reader);

    bool has_digits = false, has_point = false;
    for (; is_digit(character) || (character == '.' && !has_point); character = take_and_peek(reader)) {
        if (character != '.') add_digit(number, character, has_point);
        has_digits |= character != '.';
        has_point |= character == '.';
    }
    if (!has_digits || (character != 'e' && character != 'E')) return has_digits;

    character = take_and_peek(reader);
    long sign = character == '-' ? -1 : 1, exponent = 0;
    if (character == '-' || character == '+') character = take_and_peek(reader);
    if (!is_digit(character)) return false;
    for (; is_digit(character); character = take_and_peek(reader)) {
        if (exponent < INT_MAX) exponent = exponent * 10 + character - '0';
    }
    number->exponent += sign * exponent;
    return true;
}

static const char *as_text(Decimal *number) {
    sprintf(number->digits + number->digit_count, "%se%ld", number->digit_count ? "" : "0", number->exponent);
    return number->digits;
}

/* If the significand and the power of ten are both exact, one operation rounds correctly. */
#define READ_FLOAT(name, kind, Type, convert, exact_digits, exact_power, max)                          \
    Istream *__minicpp_read_##name(Istream *in, Type *result) {                                        \
        PREFER_FACETS(in, kind, result);                                                               \
        Reader reader;                                                                                 \
        Decimal number;                                                                                \
        if (!__minicpp_begin_input(in, &reader, true)) return in;                                      \
        Type size = 0, power = 1;                                                                      \
        bool is_number = read_decimal(&reader, &number);                                               \
        if (is_number && number.digit_count <= exact_digits && labs(number.exponent) <= exact_power) { \
            for (long count = labs(number.exponent); count > 0; count--) power *= 10;                  \
            size = number.exponent < 0 ? number.significand / power : number.significand * power;      \
        } else if (is_number) {                                                                        \
            size = convert(as_text(&number), NULL);                                                    \
        }                                                                                              \
        if (!is_number || size > max) reader.state |= FAILBIT;                                         \
        if (size > max) size = max;                                                                    \
        *result = is_number && number.is_negative ? -size : size;                                      \
        return end_input(in, &reader);                                                                 \
    }

READ_FLOAT(float, NUMBER_FLOAT, float, strtof, 7, 10, FLT_MAX)
READ_FLOAT(double, NUMBER_DOUBLE, double, strtod, 15, 22, DBL_MAX)
READ_FLOAT(long_double, NUMBER_LONG_DOUBLE, long double, strtold, 19, 27, LDBL_MAX)
