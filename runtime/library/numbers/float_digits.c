/* Exact decimal digits of everyday doubles, several times quicker than printf.
 *
 * A double is an integer of 53 bits times a power of two. Scaled by up to 10^19 it still fits 128 bits, so rounding
 * it to a number of decimal places is one multiplication and one shift. */
#include <float.h>
#include <math.h>
#include <string.h>

#include "digits.h"

enum { MAX_PLACES = 19, MAX_POWER_OF_FIVE = 27, FRACTION_BITS = 52, EXPONENT_BIAS = 1023 };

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

static uint64_t power_of_five(int exponent) {
    int half = exponent / 2, rest = exponent - half;
    return (POWERS_OF_TEN[half] >> half) * (POWERS_OF_TEN[rest] >> rest);
}

/* The decimals that read back as a value lie within half a step of it. With enough places for ten of them to be whole
 * numbers, digits are dropped for as long as one is left. */
bool __minicpp_find_shortest(double value, size_t type_size, Decimal *result) {
    *result = (Decimal){0, 0};
    if (value == 0) return true;
    uint64_t bits, leading_one = (uint64_t)1 << FRACTION_BITS;
    memcpy(&bits, &value, sizeof bits);
    int unused_bits = type_size == sizeof(float) ? DBL_MANT_DIG - FLT_MANT_DIG : 0;
    uint64_t fraction = bits & (leading_one - 1), steps = (leading_one | fraction) >> unused_bits;
    int shift = EXPONENT_BIAS + FRACTION_BITS - unused_bits - (bits >> FRACTION_BITS & 0x7ff);
    int places = shift * 3 / 10 + 2; /* 2^10 is about 10^3. */
    if (shift < 0 || places > MAX_POWER_OF_FIVE) return false;

    /* In quarter steps, since the step below a power of two is half as long. A tie reads back as the even neighbour. */
    shift += 2 - places;
    unsigned __int128 quarter = power_of_five(places), exact = 4 * steps * quarter;
    bool is_odd = steps & 1;
    uint64_t too_low = (exact - (fraction ? 2 : 1) * quarter - !is_odd) >> shift;
    uint64_t highest = (exact + 2 * quarter - is_odd) >> shift;

    int dropped = 0;
    for (; too_low / 10000 < highest / 10000; dropped += 4) too_low /= 10000, highest /= 10000;
    for (; too_low / 10 < highest / 10; dropped++) too_low /= 10, highest /= 10;
    uint64_t nearest = highest;
    if (highest - too_low > 1) {
        unsigned __int128 unit = (unsigned __int128)POWERS_OF_TEN[dropped] << shift;
        nearest = (uint64_t)(exact >> shift) / POWERS_OF_TEN[dropped];
        nearest += 2 * (exact - nearest * unit) + (nearest & 1) > unit || nearest == too_low;
    }
    *result = (Decimal){nearest, places - dropped};
    return true;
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

char *__minicpp_write_decimal(char *end, Decimal number, bool is_negative) {
    for (; number.places < 0; number.places++) *--end = '0';
    return write_scaled(end, number.digits, number.places, is_negative);
}
