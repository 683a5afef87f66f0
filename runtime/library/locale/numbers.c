/* What the facets for numbers need: the classic conversions, which are those of the streams, and rules of grouping. */
#include <ctype.h>
#include <limits.h>

#include "library/numbers/digits.h"
#include "library/streams/streams.h"

const unsigned short *__minicpp_classic_character_table(void) {
    return classic_locale()->__ctype_b;
}

/* ---- Grouping. Its last size repeats, and one that is not positive, or is CHAR_MAX, ends it. ---- */

static int group_size(const String *grouping, size_t index) {
    int size = grouping->size == 0 ? 0 : grouping->data[index < grouping->size ? index : grouping->size - 1];
    return size <= 0 || size == CHAR_MAX ? INT_MAX : size;
}

bool __minicpp_starts_group(const String *grouping, size_t digits) {
    size_t covered = 0;
    for (size_t index = 0; covered < digits; index++) covered += group_size(grouping, index);
    return covered == digits;
}

bool __minicpp_fits_grouping(const String *grouping, const String *sizes) {
    size_t separators = sizes->size - 1;
    for (size_t index = 0; index < separators; index++) {
        if (sizes->data[separators - index] != group_size(grouping, index)) return false;
    }
    return separators == 0 || (sizes->data[0] > 0 && sizes->data[0] <= group_size(grouping, separators));
}

/* ---- A stream of the classic locale over a string ---- */

typedef struct TextStream {
    Istream derived;
    Stream base;
    Buffer buffer;
    String *output;
} TextStream;

static int at_end(Buffer *buffer) {
    (void)buffer;
    return EOF;
}

static long append_text(Buffer *buffer, const char *text, long count) {
    __minicpp_string_append(((TextStream *)((char *)buffer - offsetof(TextStream, buffer)))->output, text, count, 1);
    return count;
}

static void open_text_stream(TextStream *stream, int flags, long precision) {
    /* As much of a vtable as leads to the virtual base. */
    static const ptrdiff_t offsets[3] = {offsetof(TextStream, base)};
    static const BufferFunctions functions = {.underflow = at_end, .uflow = at_end, .xsputn = append_text};
    *stream = (TextStream){
        .derived.vptr = offsets + 3,
        .base = {.buffer = &stream->buffer, .flags = flags & ~UNITBUF, .precision = precision},
        .buffer = {&functions, .width = 1},
    };
}

Ostream *__minicpp_put_long(Ostream *, long);
Ostream *__minicpp_put_unsigned_long(Ostream *, unsigned long);
Ostream *__minicpp_put_double(Ostream *, double);
Ostream *__minicpp_put_long_double(Ostream *, long double);
Ostream *__minicpp_put_pointer(Ostream *, const void *);

String *__minicpp_write_classic_number(String *result, const Stream *format, NumberKind kind, const void *value) {
    TextStream stream;
    open_text_stream(&stream, format->flags, format->precision);
    __minicpp_string_construct(stream.output = result, "", 0, 1);
    Ostream *out = (Ostream *)&stream;
    switch (kind) {
    case NUMBER_LONG: __minicpp_put_long(out, *(const long *)value); break;
    case NUMBER_UNSIGNED_LONG: __minicpp_put_unsigned_long(out, *(const unsigned long *)value); break;
    case NUMBER_DOUBLE: __minicpp_put_double(out, *(const double *)value); break;
    case NUMBER_LONG_DOUBLE: __minicpp_put_long_double(out, *(const long double *)value); break;
    default: __minicpp_put_pointer(out, *(const void *const *)value);
    }
    return result;
}

typedef Istream *NumberReader(Istream *, void *value);
NumberReader __minicpp_read_unsigned_short, __minicpp_read_unsigned_int, __minicpp_read_long,
    __minicpp_read_unsigned_long, __minicpp_read_float, __minicpp_read_double, __minicpp_read_long_double,
    __minicpp_read_pointer;

/* Yields whether all of the text was taken. */
static bool read_text(TextStream *stream, char *text, size_t size, int base_flags, NumberKind kind, void *value) {
    static NumberReader *const readers[] = {
        [NUMBER_UNSIGNED_SHORT] = __minicpp_read_unsigned_short,
        [NUMBER_UNSIGNED_INT] = __minicpp_read_unsigned_int,
        [NUMBER_LONG] = __minicpp_read_long,
        [NUMBER_UNSIGNED_LONG] = __minicpp_read_unsigned_long,
        [NUMBER_FLOAT] = __minicpp_read_float,
        [NUMBER_DOUBLE] = __minicpp_read_double,
        [NUMBER_LONG_DOUBLE] = __minicpp_read_long_double,
        [NUMBER_POINTER] = __minicpp_read_pointer,
    };
    open_text_stream(stream, base_flags, 0);
    stream->buffer.get = (Area){text, text, text + size};
    readers[kind](&stream->derived, value);
    return stream->buffer.get.next == text + size;
}

bool __minicpp_read_classic_number(const String *text, int base_flags, NumberKind kind, void *value) {
    TextStream stream;
    return read_text(&stream, text->data, text->size, base_flags, kind, value) && !(stream.base.state & FAILBIT);
}

/* The streams' own reader decides, by whether it would take the character. A digit after a long text needs no asking.
 */
bool __minicpp_continues_number(const String *text, char next, int base_flags, NumberKind kind) {
    if (text->size > 32 && next >= '0' && next <= '7') return true;
    String longer;
    __minicpp_string_construct(&longer, text->data, text->size, 1);
    __minicpp_string_push_back(&longer, next, 1);
    TextStream stream;
    bool continues = read_text(&stream, longer.data, longer.size, base_flags, kind, &(long double){0});
    __minicpp_string_destroy(&longer);
    return continues;
}
