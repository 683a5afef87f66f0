/* std::basic_ostream: characters, text and integers. */
#include "library/numbers/digits.h"
#include "streams.h"

/* ---- Writing to the buffer. A failure sets badbit without throwing; `finish` throws. ---- */

static inline void write_characters(Stream *stream, const char *text, size_t count) {
    Buffer *buffer = stream->buffer;
    /* A buffer that overrides xsputn must see every write. */
    bool is_plain = buffer->file || (buffer->width == 1 && buffer->vptr->xsputn == __minicpp_buffer_xsputn);
    Window *room = put_window(buffer);
    if (LIKELY(is_plain && room->end - room->next > (ptrdiff_t)count)) {
        char *to = room->next;
        room->next += count;
        move_bytes(to, text, count);
    } else if (__minicpp_call_buffer(stream, buffer->vptr->xsputn, (long)text, count, 0) != (long)count) {
        stream->state |= BADBIT;
    }
}

static inline void write_character(Stream *stream, int character) {
    Window *room = put_window(stream->buffer);
    if (LIKELY(room->next < room->end && stream->buffer->width == 1)) {
        *room->next++ = character;
    } else if ((int)__minicpp_call_buffer(stream, __minicpp_buffer_sputc, character, 0, 0) == EOF) {
        stream->state |= BADBIT;
    }
}

/* `width` is that of the characters of `text`, which may be narrower than the stream's. */
static inline void write_text(Stream *stream, const char *text, size_t count, size_t width) {
    if (LIKELY(width == stream->buffer->width)) return write_characters(stream, text, count);
    for (size_t index = 0; index < count; index++) write_character(stream, (unsigned char)text[index]);
}

static inline Ostream *finish(Ostream *out, Stream *stream) {
    end_output(stream);
    set_state(stream, stream->state & BADBIT);
    return out;
}

__attribute__((noinline)) static void write_padded(Stream *stream, const char *text, size_t count, size_t width,
                                                   size_t prefix) {
    int adjustment = stream->flags & ADJUSTFIELD;
    size_t before = adjustment == LEFT ? count : adjustment == INTERNAL ? prefix : 0;
    if (before > 0) write_text(stream, text, before, width);
    for (long column = count; column < stream->width && !stream->state; column++) write_character(stream, stream->fill);
    if (before < count) write_text(stream, text + before * width, count - before, width);
}

static Ostream *put_field(Ostream *out, const char *text, size_t count, size_t width, size_t prefix) {
    Stream *stream = stream_of(out);
    if (!begin_output(stream)) return out;
    if (UNLIKELY(stream->width > (long)count)) {
        write_padded(stream, text, count, width, prefix);
    } else {
        write_text(stream, text, count, width);
    }
    stream->width = 0;
    return finish(out, stream);
}

Ostream *__minicpp_put_field(Ostream *out, const char *text, size_t size, size_t prefix) {
    return put_field(out, text, size, 1, prefix);
}

/* ---- Unformatted output ---- */

Ostream *__minicpp_put(Ostream *out, int character) {
    Stream *stream = stream_of(out);
    if (!begin_output(stream)) return out;
    write_character(stream, character);
    return finish(out, stream);
}

Ostream *__minicpp_write(Ostream *out, const char *text, long count) {
    Stream *stream = stream_of(out);
    if (!begin_output(stream)) return out;
    write_characters(stream, text, count > 0 ? count : 0);
    return finish(out, stream);
}

Ostream *__minicpp_flush(Ostream *out) {
    Stream *stream = stream_of(out);
    if (!stream->buffer || !begin_output(stream)) return out;
    if ((int)__minicpp_call_buffer(stream, stream->buffer->vptr->sync, 0, 0, 0) == -1) set_state(stream, BADBIT);
    return out;
}

Ostream *__minicpp_endl(Ostream *out) {
    return __minicpp_flush(__minicpp_put(out, '\n'));
}

void *__minicpp_manipulate(void *stream, void *(*manipulator)(void *)) {
    return manipulator(stream);
}

/* ---- Characters and text ---- */

Ostream *__minicpp_put_character(Ostream *out, int character) {
    Stream *stream = stream_of(out);
    if (LIKELY(stream->width == 0)) return __minicpp_put(out, character);
    return put_field(out, (const char *)&character, 1, stream->buffer ? stream->buffer->width : 1, 0);
}

Ostream *__minicpp_put_characters(Ostream *out, const char *text, size_t count, size_t width) {
    return put_field(out, text, count, width, 0);
}

static Ostream *refuse_null(Ostream *out) {
    set_state(stream_of(out), BADBIT);
    return out;
}

Ostream *__minicpp_put_text(Ostream *out, const char *text) {
    return text ? put_field(out, text, strlen(text), 1, 0) : refuse_null(out);
}

Ostream *__minicpp_put_wide_text(Ostream *out, const wchar_t *text) {
    return text ? put_field(out, (const char *)text, wcslen(text), sizeof *text, 0) : refuse_null(out);
}

/* ---- Integers ---- */

static Ostream *put_in_binary_base(Ostream *out, uint64_t bits, int flags) {
    bool is_hex = (flags & BASEFIELD) == HEX, shows_base = flags & SHOWBASE && bits != 0;
    unsigned bits_per_digit = is_hex ? 4 : 3;
    const char *digits = flags & UPPERCASE ? "0123456789ABCDEFX" : "0123456789abcdefx";
    char text[32], *end = text + sizeof text, *start = end;
    do {
        *--start = digits[bits & ((1 << bits_per_digit) - 1)];
    } while (bits >>= bits_per_digit);
    if (shows_base && is_hex) *--start = digits[16];
    if (shows_base) *--start = '0';
    return put_field(out, start, end - start, 1, shows_base && is_hex ? 2 : 0);
}

/* Octal and hexadecimal show `bits`, the value as the unsigned type of its own size. */
static Ostream *put_integer(Ostream *out, int64_t value, uint64_t bits, bool is_signed) {
    int flags = stream_of(out)->flags, base = flags & BASEFIELD;
    bool is_binary = base == OCT || base == HEX;
    const StreamFacets *facets = own_facets(stream_of(out));
    if (UNLIKELY(facets)) {
        return facets->put_number(out, is_signed ? NUMBER_LONG : NUMBER_UNSIGNED_LONG,
                                  &(long){is_binary ? bits : value});
    }
    if (UNLIKELY(is_binary)) return put_in_binary_base(out, bits, flags);
    char text[24], *end = text + sizeof text, *start = write_decimal(end, is_signed ? magnitude(value) : bits);
    bool has_sign = is_signed && (value < 0 || flags & SHOWPOS);
    if (has_sign) *--start = value < 0 ? '-' : '+';
    return put_field(out, start, end - start, 1, has_sign);
}

#define PUT_INTEGERS(Type)                                                      \
    Ostream *__minicpp_put_##Type(Ostream *out, Type value) {                   \
        return put_integer(out, value, (unsigned Type)value, true);             \
    }                                                                           \
    Ostream *__minicpp_put_unsigned_##Type(Ostream *out, unsigned Type value) { \
        return put_integer(out, value, value, false);                           \
    }

PUT_INTEGERS(short)
PUT_INTEGERS(int)
PUT_INTEGERS(long)

Ostream *__minicpp_put_bool(Ostream *out, bool value) {
    const StreamFacets *facets = own_facets(stream_of(out));
    if (UNLIKELY(facets)) return facets->put_number(out, NUMBER_BOOL, &value);
    if (stream_of(out)->flags & BOOLALPHA) return __minicpp_put_text(out, value ? "true" : "false");
    return __minicpp_put_long(out, value);
}

Ostream *__minicpp_put_pointer(Ostream *out, const void *pointer) {
    const StreamFacets *facets = own_facets(stream_of(out));
    if (UNLIKELY(facets)) return facets->put_number(out, NUMBER_POINTER, &pointer);
    return put_in_binary_base(out, (uintptr_t)pointer, HEX | SHOWBASE);
}

Ostream *__minicpp_put_nullptr(Ostream *out) {
    return __minicpp_put_text(out, "nullptr");
}
