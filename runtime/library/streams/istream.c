/* std::basic_istream: the sentry, characters and unformatted input. */
#include "streams.h"

/* ---- Reading from the buffer ---- */

/* A tied stream is flushed so that a prompt appears before the program waits. While C's stdin has input in hand there
 * is no waiting, and the standard lets the flush be put off: that saves a system call for each value read. */
static inline bool defers_flush(const Stream *stream) {
    const Buffer *tied = stream_of(stream->tie)->buffer;
    return direct_file(stream->buffer) && tied && tied->file;
}

int __minicpp_refill(Reader *reader, bool consumes) {
    Stream *stream = reader->stream;
    if (stream->tie && defers_flush(stream)) __minicpp_flush(stream->tie);
    const BufferFunctions *functions = stream->buffer->vptr;
    int character = __minicpp_call_buffer(stream, consumes ? functions->uflow : functions->underflow, 0, 0, 0);
    if (character == EOF) reader->state |= EOFBIT;
    return character;
}

static void skip_space(Reader *reader) {
    for (int character = peek(reader); is_space(reader->stream, character);) character = take_and_peek(reader);
}

bool __minicpp_begin_input(Istream *in, Reader *reader, bool skips_space) {
    Stream *stream = stream_of(in);
    reader->stream = stream;
    reader->state = 0;
    if (UNLIKELY(stream->state)) {
        set_state(stream, FAILBIT);
        return false;
    }
    if (stream->tie && !defers_flush(stream)) __minicpp_flush(stream->tie);

    reader->window = get_window(stream->buffer);
    reader->width = stream->buffer->width;
    if (skips_space && stream->flags & SKIPWS) skip_space(reader);
    if (LIKELY(!reader->state)) return true;
    set_state(stream, stream->state & BADBIT ? FAILBIT : EOFBIT | FAILBIT);
    return false;
}

/* Programs read whole files a character at a time, so that has a short cut. Returns the get area if the sentry would
 * have nothing to do and a narrow character is in hand. */
static inline Window *ready_window(const Stream *stream) {
    if (UNLIKELY(stream->state || (stream->tie && !defers_flush(stream)) || stream->buffer->width != 1)) return NULL;
    Window *window = get_window(stream->buffer);
    return LIKELY(window->next < window->end) ? window : NULL;
}

static bool begin_unformatted(Istream *in, Reader *reader) {
    in->gcount = 0;
    return __minicpp_begin_input(in, reader, false);
}

static Istream *fail_if_nothing_read(Istream *in, Reader *reader) {
    if (in->gcount == 0) reader->state |= FAILBIT;
    return end_input(in, reader);
}

/* ---- Formatted input of characters ---- */

bool __minicpp_input_sentry(Istream *in, bool keeps_space) {
    Reader reader;
    return __minicpp_begin_input(in, &reader, !keeps_space);
}

Istream *__minicpp_ws(Istream *in) {
    Reader reader;
    if (!__minicpp_begin_input(in, &reader, false)) return in;
    skip_space(&reader);
    return end_input(in, &reader);
}

Istream *__minicpp_read_character(Istream *in, char *result) {
    Window *window = ready_window(stream_of(in));
    if (LIKELY(window && !is_space(stream_of(in), (unsigned char)*window->next))) {
        *result = *window->next++;
        return in;
    }
    Reader reader;
    if (!__minicpp_begin_input(in, &reader, true)) return in;
    int character = take(&reader);
    if (character == EOF) {
        reader.state |= FAILBIT;
    } else {
        store_character(result, character, reader.width);
    }
    return end_input(in, &reader);
}

Istream *__minicpp_read_word(Istream *in, char *result) {
    Reader reader;
    if (!__minicpp_begin_input(in, &reader, true)) return in;
    long limit = reader.stream->width > 0 ? reader.stream->width - 1 : PTRDIFF_MAX, count = 0;
    for (; count < limit; take(&reader)) {
        int character = peek(&reader);
        if (character == EOF || is_space(reader.stream, character)) break;
        store_character(result + count++ * reader.width, character, reader.width);
    }
    store_character(result + count * reader.width, 0, reader.width);
    reader.stream->width = 0;
    if (count == 0) reader.state |= FAILBIT;
    return end_input(in, &reader);
}

/* ---- Unformatted input ---- */

int __minicpp_get(Istream *in) {
    Window *window = ready_window(stream_of(in));
    if (LIKELY(window)) {
        in->gcount = 1;
        return (unsigned char)*window->next++;
    }
    Reader reader;
    if (!begin_unformatted(in, &reader)) return EOF;
    int character = take(&reader);
    in->gcount = character != EOF;
    fail_if_nothing_read(in, &reader);
    return character;
}

Istream *__minicpp_get_character(Istream *in, char *result) {
    int character = __minicpp_get(in);
    if (character != EOF) store_character(result, character, stream_of(in)->buffer->width);
    return in;
}

int __minicpp_peek(Istream *in) {
    Reader reader;
    if (!begin_unformatted(in, &reader)) return EOF;
    int character = peek(&reader);
    end_input(in, &reader);
    return character;
}

/* get and getline into an array. Only getline takes the delimiter, and fails if the array fills first. */
Istream *__minicpp_get_until(Istream *in, char *result, long size, int delimiter, bool is_line, size_t width) {
    Reader reader;
    if (size > 0) store_character(result, 0, width);
    if (!begin_unformatted(in, &reader)) return in;
    delimiter = to_int_type(delimiter, width);
    int character = peek(&reader);
    for (; in->gcount + 1 < size && character != EOF && character != delimiter; character = take_and_peek(&reader)) {
        store_character(result + in->gcount++ * width, character, width);
    }
    if (size > 0) store_character(result + in->gcount * width, 0, width);
    if (is_line && character == delimiter) {
        take(&reader);
        in->gcount++;
    } else if (is_line && character != EOF) {
        reader.state |= FAILBIT;
    }
    return fail_if_nothing_read(in, &reader);
}

Istream *__minicpp_ignore(Istream *in, long count, int delimiter) {
    Reader reader;
    if (!begin_unformatted(in, &reader)) return in;
    while (in->gcount < count) {
        int character = take(&reader);
        if (character == EOF) break;
        in->gcount++;
        if (character == delimiter) break;
    }
    return end_input(in, &reader);
}

static void read_block(Istream *in, Stream *stream, char *result, long count) {
    if (stream->tie) __minicpp_flush(stream->tie);
    long done = __minicpp_call_buffer(stream, stream->buffer->vptr->xsgetn, (long)result, count, 0);
    in->gcount = done > 0 ? done : 0;
}

Istream *__minicpp_read(Istream *in, char *result, long count) {
    Reader reader;
    if (!begin_unformatted(in, &reader)) return in;
    read_block(in, reader.stream, result, count);
    if (in->gcount != count) reader.state |= EOFBIT | FAILBIT;
    return end_input(in, &reader);
}

long __minicpp_readsome(Istream *in, char *result, long count) {
    Reader reader;
    if (!begin_unformatted(in, &reader)) return 0;
    long available = __minicpp_call_buffer(reader.stream, __minicpp_buffer_in_avail, 0, 0, 0);
    if (available > 0) read_block(in, reader.stream, result, available < count ? available : count);
    if (available == -1) reader.state |= EOFBIT;
    return end_input(in, &reader)->gcount;
}

static Istream *step_back(Istream *in, void *function, int character) {
    Reader reader;
    stream_of(in)->state &= ~EOFBIT;
    if (!begin_unformatted(in, &reader)) return in;
    if ((int)__minicpp_call_buffer(reader.stream, function, character, 0, 0) == EOF) reader.state |= BADBIT;
    return end_input(in, &reader);
}

Istream *__minicpp_putback(Istream *in, int character) {
    return step_back(in, __minicpp_buffer_sputbackc, character);
}

Istream *__minicpp_unget(Istream *in) {
    return step_back(in, __minicpp_buffer_sungetc, 0);
}

int __minicpp_sync(Istream *in) {
    Reader reader;
    if (!__minicpp_begin_input(in, &reader, false)) return -1;
    if ((int)__minicpp_call_buffer(reader.stream, reader.stream->buffer->vptr->sync, 0, 0, 0) != -1) return 0;
    set_state(reader.stream, BADBIT);
    return -1;
}
