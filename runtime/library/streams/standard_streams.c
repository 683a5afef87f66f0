/* cin, cout, cerr and clog. Their buffers hold nothing: they pass everything to C's streams, so `cout` and `printf`
 * are always in order. */
#include "standard_streams.h"

#include <sys/ioctl.h>

static Position seek_by(Buffer *buffer, long offset, int direction, int which) {
    (void)which;
    return (Position){.offset = fseek(*buffer->file, offset, direction) == 0 ? ftell(*buffer->file) : -1};
}

static Position seek_to(Buffer *buffer, Position position, int which) {
    return seek_by(buffer, position.offset, SEEK_SET, which);
}

static int flush(Buffer *buffer) {
    return fflush(*buffer->file);
}

/* As with g++, cin tells what it could read without waiting only after sync_with_stdio(false). */
static long count_available(Buffer *buffer) {
    FILE *file = *buffer->file;
    int waiting = 0;
    if (!__minicpp_is_unsynchronised || buffer->file != &stdin) return 0;
    ioctl(fileno(file), FIONREAD, &waiting);
    return file->_IO_read_end - file->_IO_read_ptr + waiting;
}

/* C stops at an end of file for good. A stream that has been cleared reads on, as after Ctrl-D on a terminal. */
static FILE *to_read(Buffer *buffer) {
    if (feof(*buffer->file)) clearerr(*buffer->file);
    return *buffer->file;
}

static long read_block(Buffer *buffer, char *to, long count) {
    return fread(to, 1, count, to_read(buffer));
}

static int take_character(Buffer *buffer) {
    return getc(to_read(buffer));
}

static int peek_character(Buffer *buffer) {
    return ungetc(take_character(buffer), *buffer->file);
}

static int put_back(Buffer *buffer, int character) {
    FILE *file = *buffer->file;
    if (character == EOF && file->_IO_read_ptr > file->_IO_read_base) character = (unsigned char)file->_IO_read_ptr[-1];
    return ungetc(character, file);
}

static long write_block(Buffer *buffer, const char *from, long count) {
    return fwrite(from, 1, count, *buffer->file);
}

static int write_character(Buffer *buffer, int character) {
    return character == EOF ? flush(buffer) : putc(character, *buffer->file);
}

STREAM_CLASSES("c");

static const BufferVtable buffer_vtable = {
    {0, &buffer_type},
    {{keep_alive, keep_alive},
     __minicpp_buffer_imbue,
     __minicpp_buffer_setbuf,
     seek_by,
     seek_to,
     flush,
     count_available,
     read_block,
     peek_character,
     take_character,
     put_back,
     write_block,
     write_character},
};

static Buffer input = {&buffer_vtable.functions, .width = 1, .file = &stdin};
static Buffer output = {&buffer_vtable.functions, .width = 1, .file = &stdout};
static Buffer errors = {&buffer_vtable.functions, .width = 1, .file = &stderr};

StandardOstream __minicpp_cout = STANDARD_STREAM(ostream, &output, 0, NULL);
StandardOstream __minicpp_cerr = STANDARD_STREAM(ostream, &errors, UNITBUF, &__minicpp_cout.derived);
StandardOstream __minicpp_clog = STANDARD_STREAM(ostream, &errors, 0, NULL);
StandardIstream __minicpp_cin = STANDARD_STREAM(istream, &input, 0, &__minicpp_cout.derived);
