/* The members of streams that few programs use, kept apart so that the others need not link them: seeking, and
 * copying between a stream and a buffer. */
#include "streams.h"

/* ---- Seeking ---- */

static Position tell(Stream *stream, int which) {
    if (stream->state & (FAILBIT | BADBIT)) return NO_POSITION;
    return (Position){.offset = __minicpp_call_buffer(stream, stream->buffer->vptr->seekoff, 0, FROM_CURRENT, which)};
}

/* A direction of -1 means that `offset` is a position, which travels as two words. */
static void seek(Stream *stream, long offset, int direction, int which) {
    if (stream->state & (FAILBIT | BADBIT)) return;
    const BufferFunctions *functions = stream->buffer->vptr;
    long position = direction == -1 ? __minicpp_call_buffer(stream, functions->seekpos, offset, 0, which)
                                    : __minicpp_call_buffer(stream, functions->seekoff, offset, direction, which);
    if (position == -1 && !(stream->state & BADBIT)) set_state(stream, FAILBIT);
}

Position __minicpp_tellg(Istream *in) {
    Reader reader;
    __minicpp_begin_input(in, &reader, false);
    return tell(reader.stream, IN);
}

Istream *__minicpp_seekg(Istream *in, long offset, int direction) {
    Reader reader;
    stream_of(in)->state &= ~EOFBIT;
    __minicpp_begin_input(in, &reader, false);
    seek(reader.stream, offset, direction, IN);
    return in;
}

Position __minicpp_tellp(Ostream *out) {
    begin_output(stream_of(out));
    return tell(stream_of(out), OUT);
}

Ostream *__minicpp_seekp(Ostream *out, long offset, int direction) {
    begin_output(stream_of(out));
    seek(stream_of(out), offset, direction, OUT);
    return out;
}

/* ---- Copying ---- */

typedef struct Copy {
    Buffer *from, *to;
    int delimiter;
    long count;
    bool reached_end;
} Copy;

/* The first parameter is there for __minicpp_call_buffer. */
static void copy_characters(Buffer *unused, Copy *copy) {
    (void)unused;
    Buffer *from = copy->from, *to = copy->to;
    for (int character; (character = __minicpp_buffer_sgetc(from)) != EOF;) {
        long run = characters_in(from->get.end - from->get.next, from->width);
        if (run > 1 && copy->delimiter == EOF) {
            long written = to->vptr->xsputn(to, from->get.next, run);
            from->get.next += written * from->width;
            copy->count += written;
            if (written < run) return;
        } else {
            if (character == copy->delimiter || __minicpp_buffer_sputc(to, character) == EOF) return;
            __minicpp_buffer_sbumpc(from);
            copy->count++;
        }
    }
    copy->reached_end = true;
}

Ostream *__minicpp_put_buffer(Ostream *out, Buffer *source) {
    Stream *stream = stream_of(out);
    bool is_ready = begin_output(stream);
    if (!source) set_state(stream, BADBIT);
    if (!source || !is_ready) return out;
    Copy copy = {.from = source, .to = stream->buffer, .delimiter = EOF};
    __minicpp_call_buffer(stream, copy_characters, (long)&copy, 0, 0);
    end_output(stream);
    if (copy.count == 0) set_state(stream, FAILBIT);
    return out;
}

/* `in >> buffer` and `in.get(buffer, delimiter)`. Returns the count. */
long __minicpp_read_into_buffer(Istream *in, Buffer *target, int delimiter, bool skips_space) {
    Reader reader;
    if (!__minicpp_begin_input(in, &reader, skips_space)) return 0;
    if (reader.stream->tie) __minicpp_flush(reader.stream->tie);
    Copy copy = {.from = reader.stream->buffer, .to = target, .delimiter = delimiter};
    if (target) __minicpp_call_buffer(reader.stream, copy_characters, (long)&copy, 0, 0);
    reader.state = (copy.reached_end ? EOFBIT : 0) | (copy.count == 0 ? FAILBIT : 0);
    end_input(in, &reader);
    return copy.count;
}

/* ---- basic_ostream::sentry, for users' own operators ---- */

bool __minicpp_begin_output(Ostream *out) {
    return begin_output(stream_of(out));
}

void __minicpp_end_output(Ostream *out) {
    end_output(stream_of(out));
}
