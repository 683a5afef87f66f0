/* Exact decimal digits of everyday doubles, several times quicker than printf.
 *
 * A double is an integer of 53 bits times a power of two. Scaled by up to 10^19 it still fits 128 bits, so rounding
 * it to a number of decimal places is one multiplication and one shift. */
#include <math.h>
#include <string.h>

#include "digits.h"

enum { MAX_PLACES = 19, FRACTION_BITS = 52, EXPONENT_BIAS = 1023 };

static const uint64_t POWERS_OF_TEN[MAX_PLACES + 1] = {1,    1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,
                                                       1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19};

/* |value| * 10^places, rounded half to even. Returns false if that is out of reach. */
static bool scale(double value, long places, uint64_t *result) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    *result = 0;
    if (places < 0 || places > MAX_PLACES) return false;
    if (value == 0) return true;

    int shift = EXPONENT_BIAS + FRACTION_BITS - (bits >> FRACTION_BITS & 0x7ff);
    if (shift <= 0 || shift >= 128) return false;
    uint64_t leading_one = (uint64_t)1 << FRACTION_BITS;
    unsigned __int128 exact = (unsigned __int128)((bits & (leading_one - 1)) | leading_one) * POWERS_OF_TEN[places];
    unsigned __int128 half = (unsigned __int128)1 << (shift - 1);
    unsigned __int128 rounded = (exact + half - 1 + (exact >> shift & 1)) >> shift;
    *result = rounded;
    return rounded == *result;
}

/* Writes `digits` with a point before the last `places` of them. */
static char *write_scaled(char *end, uint64_t digits, long places, bool is_negative) {
    if (places > 0) {
        for (; places > 0; places--, digits /= 10) *--end = '0' + digits % 10;
        *--end = '.';
    }
    end = write_decimal(end, digits);
    if (is_negative) *--end = '-';
    return end;
}

char *__minicpp_write_fixed(char *end, double value, long precision) {
    uint64_t digits;
    return scale(value, precision, &digits) ? write_scaled(end, digits, precision, signbit(value)) : NULL;
}

char *__minicpp_write_general(char *end, double value, long precision) {
    double size = __builtin_fabs(value);
    if (value == 0) return write_scaled(end, 0, 0, signbit(value));
    if (precision < 1 || precision > 17 || !(size >= 1e-3 && size < POWERS_OF_TEN[precision])) return NULL;

    /* The doubles nearest 0.1, 0.01 and 0.001 lie just above them, so these comparisons are exact. */
    long whole_digits = size >= 0.1 ? 0 : size >= 0.01 ? -1 : -2;
    while (whole_digits >= 0 && size >= POWERS_OF_TEN[whole_digits]) whole_digits++;

    long places = precision - whole_digits;
    uint64_t digits;
    if (!scale(value, places, &digits)) return NULL;
    if (places == 0 && digits == POWERS_OF_TEN[precision]) return NULL; /* It rounded up into scientific notation. */
    for (; places > 0 && digits % 10 == 0; places--) digits /= 10;
    return write_scaled(end, digits, places, value < 0);
}
