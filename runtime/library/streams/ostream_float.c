/* std::basic_ostream: floating-point numbers. */
#include "library/numbers/digits.h"
#include "streams.h"

static long precision_of(const Stream *stream) {
    return stream->precision < 0 ? 6 : stream->precision;
}

/* Internal padding goes after a sign or, failing that, after "0x". */
static Ostream *put_number(Ostream *out, const char *text, size_t size) {
    size_t prefix = *text == '-' || *text == '+' ? 1 : size > 1 && (text[1] | 0x20) == 'x' ? 2 : 0;
    return __minicpp_put_field(out, text, size, prefix);
}

static Ostream *put_with_printf(Ostream *out, long double value, bool is_long) {
    Stream *stream = stream_of(out);
    int flags = stream->flags, notation = flags & FLOATFIELD;
    const char *letters = notation == FIXED ? "ff" : notation == SCIENTIFIC ? "eE" : notation ? "aA" : "gG";
    char format[16];
    snprintf(format, sizeof format, "%%%s%s.*%s%c", flags & SHOWPOS ? "+" : "", flags & SHOWPOINT ? "#" : "",
             is_long ? "L" : "", letters[(flags & UPPERCASE) != 0]);
    /* Hexadecimal shows every digit, which is what a negative precision asks of printf. */
    int precision = notation == FLOATFIELD ? -1 : precision_of(stream);

    if (precision > MAX_PRECISION) precision = MAX_PRECISION;
    char text[MAX_FLOAT_SIZE + precision];
    locale_t users_locale = uselocale(classic_locale());
    int size = is_long ? sprintf(text, format, precision, value) : sprintf(text, format, precision, (double)value);
    uselocale(users_locale);
    return put_number(out, text, size);
}

Ostream *__minicpp_put_long_double(Ostream *out, long double value) {
    const StreamFacets *facets = own_facets(stream_of(out));
    if (UNLIKELY(facets)) return facets->put_number(out, NUMBER_LONG_DOUBLE, &value);
    return put_with_printf(out, value, true);
}

Ostream *__minicpp_put_double(Ostream *out, double value) {
    Stream *stream = stream_of(out);
    const StreamFacets *facets = own_facets(stream);
    if (UNLIKELY(facets)) return facets->put_number(out, NUMBER_DOUBLE, &(double){value});
    long precision = precision_of(stream);
    int style = stream->flags & (FLOATFIELD | SHOWPOS | SHOWPOINT);
    char text[QUICK_FLOAT_SIZE], *end = text + sizeof text, *start = NULL;
    if (style == 0) start = __minicpp_write_general(end, value, precision);
    if (style == FIXED || (style == (FIXED | SHOWPOINT) && precision > 0)) {
        start = __minicpp_write_fixed(end, value, precision);
    }
    return start ? put_number(out, start, end - start) : put_with_printf(out, value, false);
}

Ostream *__minicpp_put_float(Ostream *out, float value) {
    return __minicpp_put_double(out, value);
}
