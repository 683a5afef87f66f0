/* The stream classes as C sees them. The layouts and constants are those of include/bits/ios_base.h and
 * include/streambuf.
 *
 * One set of functions serves narrow and wide streams: a buffer knows the width of its characters, its pointers
 * are byte pointers here, and counts are in characters. */
#pragma once

#include <stdio.h>
#include <sys/single_threaded.h>

#include "library/locale/locale.h"
#include "library/strings/basic_string.h"

/* ios_base::fmtflags, iostate, openmode and seekdir */
enum {
    BOOLALPHA = 1 << 0,
    DEC = 1 << 1,
    FIXED = 1 << 2,
    HEX = 1 << 3,
    INTERNAL = 1 << 4,
    LEFT = 1 << 5,
    OCT = 1 << 6,
    RIGHT = 1 << 7,
    SCIENTIFIC = 1 << 8,
    SHOWBASE = 1 << 9,
    SHOWPOINT = 1 << 10,
    SHOWPOS = 1 << 11,
    SKIPWS = 1 << 12,
    UNITBUF = 1 << 13,
    UPPERCASE = 1 << 14,
    ADJUSTFIELD = LEFT | RIGHT | INTERNAL,
    BASEFIELD = DEC | OCT | HEX,
    FLOATFIELD = FIXED | SCIENTIFIC,
};
enum { BADBIT = 1, EOFBIT = 2, FAILBIT = 4 };
enum { APPEND = 1, AT_END = 2, BINARY = 4, IN = 8, OUT = 16, TRUNCATE = 32, NO_REPLACE = 64 };
enum { FROM_BEGINNING, FROM_CURRENT, FROM_END };

/* ---- std::basic_streambuf ---- */

typedef struct Buffer Buffer;

/* A std::streampos. */
typedef struct Position {
    long offset;
    long state;
} Position;

#define NO_POSITION ((Position){.offset = -1})

typedef struct BufferFunctions {
    void (*destructors[2])(void *);
    void (*imbue)(Buffer *, Locale *const *chosen);
    Buffer *(*setbuf)(Buffer *, char *storage, long count);
    Position (*seekoff)(Buffer *, long offset, int direction, int which);
    Position (*seekpos)(Buffer *, Position position, int which);
    int (*sync)(Buffer *);
    long (*showmanyc)(Buffer *);
    long (*xsgetn)(Buffer *, char *to, long count);
    int (*underflow)(Buffer *);
    int (*uflow)(Buffer *);
    int (*pbackfail)(Buffer *, int character);
    long (*xsputn)(Buffer *, const char *from, long count);
    int (*overflow)(Buffer *, int character);
} BufferFunctions;

typedef struct Area {
    char *begin, *next, *end;
} Area;

struct Buffer {
    const BufferFunctions *vptr;
    Area get, put;
    size_t width;
    /* &stdin, &stdout or &stderr in the buffers of the narrow standard streams, and otherwise null. */
    FILE **file;
    Locale *locale;
};

/* A char argument arrives with its sign extended. */
static inline int to_int_type(int character, size_t width) {
    return width == 1 ? (unsigned char)character : character;
}

/* The FILE whose own buffer may be used directly, as getc_unlocked and putc_unlocked do. */
static inline FILE *direct_file(const Buffer *buffer) {
    return buffer->file && __libc_single_threaded ? *buffer->file : NULL;
}

/* What is left of an area. A FILE keeps the same two pointers side by side. */
typedef struct __attribute__((may_alias)) Window {
    char *next, *end;
} Window;

static inline Window *get_window(Buffer *buffer) {
    FILE *file = direct_file(buffer);
    return (Window *)(file ? &file->_IO_read_ptr : &buffer->get.next);
}

static inline Window *put_window(Buffer *buffer) {
    FILE *file = direct_file(buffer);
    return (Window *)(file ? &file->_IO_write_ptr : &buffer->put.next);
}

void __minicpp_buffer_imbue(Buffer *, Locale *const *chosen);
Buffer *__minicpp_buffer_setbuf(Buffer *, char *storage, long count);
long __minicpp_buffer_showmanyc(Buffer *);
long __minicpp_buffer_xsgetn(Buffer *, char *to, long count);
long __minicpp_buffer_xsputn(Buffer *, const char *from, long count);
long __minicpp_buffer_in_avail(Buffer *);
int __minicpp_buffer_sgetc(Buffer *);
int __minicpp_buffer_sbumpc(Buffer *);
int __minicpp_buffer_sungetc(Buffer *);
int __minicpp_buffer_sputbackc(Buffer *, int character);
int __minicpp_buffer_sputc(Buffer *, int character);

/* ---- std::ios_base ---- */

/* A std::basic_ostream: only a vptr, which leads to the virtual base. */
typedef struct Ostream {
    const void *vptr;
} Ostream;

typedef struct Istream {
    const void *vptr;
    long gcount;
} Istream;

/* What iword and pword refer to. */
typedef struct Word {
    long integer;
    void *pointer;
} Word;

typedef struct Stream {
    const void *vptr;
    Buffer *buffer;
    int state, flags;
    long width, precision;
    Ostream *tie;
    int fill, exceptions;
    /* Set along with `exceptions`, so that only programs that ask for ios_base::failure link it. */
    void (*throw_failure)(void);
    Word *words;
    size_t word_count;
    Locale *locale;
    /* What register_callback was given, latest first. */
    struct Callback *callbacks;
} Stream;

/* Null unless the stream's locale has a program's own facets for numbers or white space. */
static inline const StreamFacets *own_facets(const Stream *stream) {
    return UNLIKELY(stream->locale) && stream->buffer ? stream->locale->stream_facets[stream->buffer->width > 1] : NULL;
}

/* Whether sync_with_stdio(false) has been called. */
extern bool __minicpp_is_unsynchronised;

/* The ios_base of an Istream or an Ostream, through the virtual base offset in its vtable. */
static inline Stream *stream_of(const void *derived) {
    const ptrdiff_t *vptr = *(const ptrdiff_t *const *)derived;
    return (Stream *)((char *)derived + vptr[-3]);
}

static inline void set_state(Stream *stream, int bits) {
    stream->state |= bits;
    if (UNLIKELY(bits && stream->state & stream->exceptions)) stream->throw_failure();
}

/* Calls `function(stream->buffer, a, b, c)`, which may be a user's. If it throws, the stream goes bad, and either
 * the exception goes on (if the stream's mask has badbit) or the result is -1. */
long __minicpp_call_buffer(Stream *stream, void *function, long a, long b, long c);

/* ---- Output ---- */

Ostream *__minicpp_flush(Ostream *out);

/* The two halves of basic_ostream::sentry. */
static inline bool begin_output(Stream *stream) {
    if (UNLIKELY(stream->tie) && !stream->state) __minicpp_flush(stream->tie);
    if (UNLIKELY(stream->state & BADBIT)) set_state(stream, FAILBIT);
    return !stream->state;
}

static inline void end_output(Stream *stream) {
    if (LIKELY(!(stream->flags & UNITBUF)) || !stream->buffer) return;
    if ((int)__minicpp_call_buffer(stream, stream->buffer->vptr->sync, 0, 0, 0) == -1) stream->state |= BADBIT;
}

/* Writes narrow text as one formatted field. Internal padding goes after the first `prefix` characters. */
Ostream *__minicpp_put_field(Ostream *out, const char *text, size_t size, size_t prefix);

/* ---- Input ---- */

/* A stream's get area for the length of one operation. For std::cin it is the buffer of C's stdin. */
typedef struct Reader {
    Stream *stream;
    Window *window;
    size_t width;
    /* The bits that the operation will set. */
    int state;
} Reader;

/* basic_istream::sentry. Returns false, having set failbit, if there is to be no input. */
bool __minicpp_begin_input(Istream *in, Reader *reader, bool skips_space);

static inline Istream *end_input(Istream *in, Reader *reader) {
    /* A buffer that threw looked as if it had ended, but that is not what happened. */
    if (UNLIKELY(reader->state) && !(reader->stream->state & BADBIT)) set_state(reader->stream, reader->state);
    return in;
}

/* Calls underflow or uflow. */
int __minicpp_refill(Reader *reader, bool consumes);

/* The next character, or EOF, which sets eofbit. */
static inline int peek(Reader *reader) {
    if (UNLIKELY(reader->window->next >= reader->window->end)) return __minicpp_refill(reader, false);
    return load_character(reader->window->next, reader->width);
}

static inline int take(Reader *reader) {
    if (UNLIKELY(reader->window->next >= reader->window->end)) return __minicpp_refill(reader, true);
    int character = load_character(reader->window->next, reader->width);
    reader->window->next += reader->width;
    return character;
}

static inline int take_and_peek(Reader *reader) {
    return take(reader) == EOF ? EOF : peek(reader);
}

static inline bool is_space(const Stream *stream, int character) {
    const StreamFacets *facets = own_facets(stream);
    if (UNLIKELY(facets)) return character != EOF && facets->is_space(stream, character);
    return character == ' ' || (character >= '\t' && character <= '\r');
}
