/* std::to_chars and std::from_chars. */
#include "charconv.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "digits.h"
#include "library/strings/basic_string.h"

static size_t deliver(char *to, size_t room, const char *text, size_t size) {
    if (size <= room) move_bytes(to, text, size);
    return size;
}

static long double parse_as(const char *text, char **end, size_t type_size) {
    locale_t locale = classic_locale();
    return type_size == sizeof(float)    ? strtof_l(text, end, locale)
           : type_size == sizeof(double) ? strtod_l(text, end, locale)
                                         : strtold_l(text, end, locale);
}

/* ---- Writing ---- */

size_t __minicpp_integer_to_chars(char *to, size_t room, uint64_t size, bool is_negative, int base) {
    char text[65], *end = text + sizeof text, *start = end;
    if (base == 10) {
        start = write_decimal(end, size);
    } else if (base == 16) {
        do *--start = "0123456789abcdef"[size % 16];
        while (size /= 16);
    } else {
        do {
            *--start = "0123456789abcdefghijklmnopqrstuvwxyz"[size % base];
        } while (size /= base);
    }
    if (is_negative) *--start = '-';
    return deliver(to, room, start, end - start);
}

/* Whether some decimal of so many digits reads back as `value`. It is then in `text`, in scientific notation. */
static bool write_if_enough(char *text, long double value, size_t type_size, int digits) {
    sprintf(text, "%.*Le", digits - 1, value);
    if (parse_as(text, NULL, type_size) == value) return true;
    /* Above a power of two the gap is twice as wide, so the next decimal up may do when the nearest does not. */
    char *last = strchr(text, 'e') - 1;
    return ++*last <= '9' && parse_as(text, NULL, type_size) == value;
}

/* Writes the shortest scientific notation that reads back as `value`, and returns its number of digits. */
static int write_shortest(char *text, long double value, size_t type_size) {
    bool is_float = type_size == sizeof(float), is_double = type_size == sizeof(double);
    /* Any decimal this short survives the trip to a normal number and back, so a shorter one shows as zeros. */
    int digits = is_float ? FLT_DIG : is_double ? DBL_DIG : LDBL_DIG;
    if (__builtin_fabsl(value) < (is_float ? FLT_MIN : is_double ? DBL_MIN : LDBL_MIN)) digits = 1;
    while (!write_if_enough(text, value, type_size, digits)) digits++;
    if (strchr(text, 'e')[-1] != '0') return digits;
    for (const char *last = strchr(text, 'e') - 1; digits > 1 && *last == '0'; last--) digits--;
    write_if_enough(text, value, type_size, digits);
    return digits;
}

static int places_of(int digits, int exponent) {
    return digits - 1 > exponent ? digits - 1 - exponent : 0;
}

static bool prefers_fixed(Notation notation, int digits, int exponent) {
    if (notation == GENERAL_NOTATION) return exponent >= -4 && exponent < 6;
    if (notation != SHORTER_NOTATION) return notation == FIXED_NOTATION;
    int places = places_of(digits, exponent);
    int fixed_size = (exponent > 0 ? exponent + 1 : 1) + (places ? places + 1 : 0);
    return fixed_size <= digits + (digits > 1) + (int)strlen("e+00");
}

static void write_fewest_digits(char *text, long double value, size_t type_size, Notation notation) {
    int digits = write_shortest(text, value, type_size), exponent = atoi(strchr(text, 'e') + 1);
    if (!prefers_fixed(notation, digits, exponent)) return;
    char last_digit = strchr(text, 'e')[-1];
    int places = places_of(digits, exponent), size = sprintf(text, "%.*Lf", places, value);
    if (places > 0) text[size - 1] = last_digit;
}

/* The same for everyday values, ending just before `end`. Returns where the text starts, or null for other values. */
static char *write_fewest_digits_quickly(char *end, double value, size_t type_size, Notation notation) {
    Decimal shortest;
    if (notation == HEX_NOTATION || !__minicpp_find_shortest(value, type_size, &shortest)) return NULL;
    int digits = end - write_decimal(end, shortest.digits), exponent = digits - 1 - shortest.places;
    if (!prefers_fixed(notation, digits, exponent)) {
        *--end = '0' + abs(exponent) % 10;
        *--end = '0' + abs(exponent) / 10;
        *--end = exponent < 0 ? '-' : '+';
        *--end = 'e';
        shortest.places = digits - 1;
    }
    return __minicpp_write_decimal(end, shortest, signbit(value));
}

static char *write_quickly(char *end, double value, size_t type_size, Notation notation, int precision) {
    if (precision < 0) return write_fewest_digits_quickly(end, value, type_size, notation);
    if (notation == GENERAL_NOTATION) return __minicpp_write_general(end, value, precision);
    return notation == FIXED_NOTATION ? __minicpp_write_fixed(end, value, precision) : NULL;
}

static void write_hexadecimal(char *text, long double value, size_t type_size, int precision) {
    if (type_size == sizeof(long double)) {
        sprintf(text, "%.*La", precision, value);
    } else {
        sprintf(text, "%.*a", precision, (double)value);
    }
    char *prefix = text + (*text == '-');
    memmove(prefix, prefix + 2, strlen(prefix + 2) + 1);
}

size_t __minicpp_float_to_chars(char *to, size_t room, long double value, size_t type_size, Notation notation,
                                int precision) {
    char quick[QUICK_FLOAT_SIZE], *end = quick + sizeof quick;
    char *start = type_size <= sizeof(double) ? write_quickly(end, value, type_size, notation, precision) : NULL;
    if (start) return deliver(to, room, start, end - start);

    if (precision > MAX_PRECISION) precision = MAX_PRECISION;
    char text[MAX_FLOAT_SIZE + (precision > 0 ? precision : 0)];
    locale_t users_locale = uselocale(classic_locale());
    if (!isfinite(value)) {
        sprintf(text, "%Lf", value);
    } else if (notation == HEX_NOTATION) {
        write_hexadecimal(text, value, type_size, precision);
    } else if (precision < 0) {
        write_fewest_digits(text, value, type_size, notation);
    } else {
        sprintf(text, notation == FIXED_NOTATION ? "%.*Lf" : notation == SCIENTIFIC_NOTATION ? "%.*Le" : "%.*Lg",
                precision, value);
    }
    uselocale(users_locale);
    return deliver(to, room, text, strlen(text));
}

/* ---- Reading ---- */

/* std::from_chars_result */
typedef struct Parsed {
    const char *end;
    int error;
} Parsed;

static int digit_value(char character) {
    int letter = character | 0x20;
    return isdigit(character) ? character - '0' : letter >= 'a' && letter <= 'z' ? letter - 'a' + 10 : 36;
}

static const char *skip_digits(const char *next, const char *last, int base) {
    while (next < last && digit_value(*next) < base) next++;
    return next;
}

Parsed __minicpp_integer_from_chars(const char *first, const char *last, uint64_t *result, uint64_t max,
                                    bool is_signed, int base) {
    bool is_negative = is_signed && first < last && *first == '-', overflows = false;
    const char *next = first + is_negative, *end = skip_digits(next, last, base);
    if (end == next) return (Parsed){first, EINVAL};
    uint64_t size = 0;
    for (; next < end; next++) {
        overflows |= __builtin_mul_overflow(size, base, &size);
        overflows |= __builtin_add_overflow(size, digit_value(*next), &size);
    }
    *result = is_negative ? -size : size;
    return (Parsed){end, overflows || size > max + is_negative ? ERANGE : 0};
}

/* The end of the unsigned number at `first`, or `first` if there is none. */
static const char *skip_float(const char *first, const char *last, Notation notation) {
    for (const char *word = "infinity\0inf\0nan\0"; *word; word += strlen(word) + 1) {
        if (last - first >= (long)strlen(word) && strncasecmp(first, word, strlen(word)) == 0)
            return first + strlen(word);
    }
    int base = notation == HEX_NOTATION ? 16 : 10;
    const char *point = skip_digits(first, last, base);
    const char *end = point < last && *point == '.' ? skip_digits(point + 1, last, base) : point;
    if (point == first && end <= point + 1) return first;

    if (notation != FIXED_NOTATION && end < last && (*end | 0x20) == (base == 16 ? 'p' : 'e')) {
        const char *digits = end + 1 + (end + 1 < last && (end[1] == '+' || end[1] == '-'));
        const char *exponent_end = skip_digits(digits, last, 10);
        if (exponent_end > digits) return exponent_end;
    }
    return notation == SCIENTIFIC_NOTATION ? first : end;
}

Parsed __minicpp_float_from_chars(const char *first, const char *last, long double *result, size_t type_size,
                                  Notation notation) {
    const char *start = first + (first < last && *first == '-'), *end = skip_float(start, last, notation);
    if (end == start) return (Parsed){first, EINVAL};
    bool is_word = digit_value(*start) >= 16 && *start != '.';
    char *text;
    if (asprintf(&text, "%s%.*s", notation == HEX_NOTATION && !is_word ? "0x" : "", (int)(end - start), start) < 0) {
        return (Parsed){first, ENOMEM};
    }
    int old_errno = errno;
    errno = 0;
    long double size = parse_as(text, NULL, type_size);
    bool is_out_of_range = errno == ERANGE && (size == 0 || isinf(size));
    errno = old_errno;
    free(text);
    *result = start > first ? -size : size;
    return (Parsed){end, is_out_of_range ? ERANGE : 0};
}
