/* std::basic_filebuf, over a file descriptor. One block serves as the get area or as the put area, never both.
 * A wide character is one byte of the file, as in the "C" locale. */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "library/exceptions/system_error.h"
#include "streams.h"

/* glibc's other names for these. A program's global variable called `open` or `read` takes the plain symbol. */
extern __typeof__(open) __open;
extern __typeof__(close) __close;
extern __typeof__(read) __read;
extern __typeof__(write) __write;

enum { BLOCK_CHARACTERS = 8192 };

typedef struct FileBuffer {
    Buffer base;
    /* Null while no file is open. */
    char *block;
    int descriptor, mode;
    bool is_unbuffered;
} FileBuffer;

/* ---- The file ---- */

/* Returns -1 for a combination that the standard does not list. */
static int open_flags(int mode) {
    switch (mode & (IN | OUT | TRUNCATE | APPEND)) {
    case IN: return O_RDONLY;
    case OUT:
    case OUT | TRUNCATE: return O_WRONLY | O_CREAT | O_TRUNC;
    case APPEND:
    case OUT | APPEND: return O_WRONLY | O_CREAT | O_APPEND;
    case IN | OUT: return O_RDWR;
    case IN | OUT | TRUNCATE: return O_RDWR | O_CREAT | O_TRUNC;
    case IN | APPEND:
    case IN | OUT | APPEND: return O_RDWR | O_CREAT | O_APPEND;
    default: return -1;
    }
}

static size_t unread_count(const FileBuffer *buffer) {
    return characters_in(buffer->base.get.end - buffer->base.get.next, buffer->base.width);
}

/* Writes out the put area and drops it. What cannot be written stays there, so that `close` fails too. */
static bool finish_writing(FileBuffer *buffer) {
    Area *area = &buffer->base.put;
    size_t width = buffer->base.width;
    while (area->next > area->begin) {
        char narrowed[BLOCK_CHARACTERS];
        size_t count = characters_in(area->next - area->begin, width);
        for (size_t index = 0; width > 1 && index < count; index++) {
            unsigned character = load_character(area->begin + index * width, width);
            if (character > 0xff) return false;
            narrowed[index] = character;
        }
        ssize_t written = TEMP_FAILURE_RETRY(__write(buffer->descriptor, width > 1 ? narrowed : area->begin, count));
        if (written < 0) return false;
        memmove(area->begin, area->begin + written * width, (count - written) * width);
        area->next -= written * width;
    }
    *area = (Area){0};
    return true;
}

/* Drops the get area, and moves the file's position back to the first character not read. */
static bool finish_reading(FileBuffer *buffer) {
    long unread = unread_count(buffer);
    if (unread > 0 && lseek(buffer->descriptor, -unread, SEEK_CUR) < 0) return false;
    buffer->base.get = (Area){0};
    return true;
}

FileBuffer *__minicpp_filebuf_close(FileBuffer *buffer) {
    if (!buffer->block) return NULL;
    bool succeeded = finish_writing(buffer);
    succeeded &= __close(buffer->descriptor) == 0;
    free(buffer->block);
    buffer->base.get = buffer->base.put = (Area){0};
    buffer->block = NULL;
    buffer->mode = 0;
    return succeeded ? buffer : NULL;
}

FileBuffer *__minicpp_filebuf_open(FileBuffer *buffer, const char *path, int mode) {
    int flags = open_flags(mode);
    if (mode & NO_REPLACE) flags = flags != -1 && flags & O_TRUNC ? flags | O_EXCL : -1;
    if (buffer->block || flags == -1 || (buffer->descriptor = __open(path, flags, 0666)) < 0) return NULL;
    bool starts_at_end = mode & AT_END || (mode & APPEND && !(mode & IN));
    bool failed_to_seek = starts_at_end && lseek(buffer->descriptor, 0, SEEK_END) < 0 && mode & AT_END;
    if (failed_to_seek || !(buffer->block = malloc(BLOCK_CHARACTERS * buffer->base.width))) {
        __close(buffer->descriptor);
        return NULL;
    }
    buffer->mode = mode & APPEND ? mode | OUT : mode;
    return buffer;
}

void __minicpp_filebuf_swap(FileBuffer *left, FileBuffer *right) {
    FileBuffer old_left = *left, old_right = *right;
    *left = old_right, left->base.vptr = old_left.base.vptr;
    *right = old_left, right->base.vptr = old_right.base.vptr;
}

/* ---- The virtual functions ---- */

FileBuffer *__minicpp_filebuf_setbuf(FileBuffer *buffer, char *storage, long count) {
    if (!buffer->block) buffer->is_unbuffered = !storage && count == 0;
    return buffer;
}

int __minicpp_filebuf_sync(FileBuffer *buffer) {
    return finish_writing(buffer) ? 0 : -1;
}

long __minicpp_filebuf_showmanyc(FileBuffer *buffer) {
    if (!(buffer->mode & IN)) return -1;
    int count;
    return unread_count(buffer) + (ioctl(buffer->descriptor, FIONREAD, &count) == 0 && count > 0 ? count : 0);
}

int __minicpp_filebuf_underflow(FileBuffer *buffer) {
    size_t width = buffer->base.width;
    if (!(buffer->mode & IN) || !finish_writing(buffer)) return EOF;
    if (unread_count(buffer) == 0) {
        char *block = buffer->block;
        ssize_t count = TEMP_FAILURE_RETRY(__read(buffer->descriptor, block, BLOCK_CHARACTERS));
        if (count < 0) {
            ErrorCode cause = {errno, __minicpp_generic_category()};
            __minicpp_throw_ios_failure("basic_filebuf::underflow error reading the file", cause);
        }
        if (count == 0) return EOF;
        for (size_t index = count; width > 1 && index-- > 0;) {
            store_character(block + index * width, (unsigned char)block[index], width);
        }
        buffer->base.get = (Area){block, block, block + count * width};
    }
    return load_character(buffer->base.get.next, width);
}

int __minicpp_filebuf_overflow(FileBuffer *buffer, int character) {
    if (!(buffer->mode & OUT) || !finish_reading(buffer) || !finish_writing(buffer)) return EOF;
    if (character == EOF) return 0;
    buffer->base.put = (Area){buffer->block, buffer->block, buffer->block + BLOCK_CHARACTERS * buffer->base.width};
    __minicpp_buffer_sputc(&buffer->base, character);
    return !buffer->is_unbuffered || finish_writing(buffer) ? character : EOF;
}

static long seek(FileBuffer *buffer, long offset, int direction) {
    if (!buffer->block || !finish_writing(buffer)) return -1;
    long unread = unread_count(buffer);
    if (direction == FROM_CURRENT && offset == 0) {
        /* Only asking: what was read ahead stays. */
        long position = lseek(buffer->descriptor, 0, SEEK_CUR);
        return position < 0 ? -1 : position - unread;
    }
    long position = lseek(buffer->descriptor, direction == FROM_CURRENT ? offset - unread : offset, direction);
    if (position >= 0) buffer->base.get = (Area){0};
    return position;
}

Position __minicpp_filebuf_seekoff(FileBuffer *buffer, long offset, int direction) {
    return (Position){.offset = seek(buffer, offset, direction)};
}

Position __minicpp_filebuf_seekpos(FileBuffer *buffer, Position position) {
    return (Position){.offset = seek(buffer, position.offset, FROM_BEGINNING)};
}

int __minicpp_filebuf_pbackfail(FileBuffer *buffer, int character) {
    Buffer *base = &buffer->base;
    if (!(buffer->mode & IN)) return EOF;
    if (base->get.next > base->get.begin) {
        base->get.next -= base->width;
    } else if (seek(buffer, -1, FROM_CURRENT) < 0 || __minicpp_filebuf_underflow(buffer) == EOF) {
        return EOF;
    }
    if (character != EOF) store_character(base->get.next, character, base->width);
    return load_character(base->get.next, base->width);
}
