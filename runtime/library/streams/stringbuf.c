/* std::basic_stringbuf. The get and put areas are two views of one block. */
#include "streams.h"

typedef struct StringBuffer {
    Buffer base;
    char *storage;
    /* In bytes. The put area may have run past `size`, which `settle` makes good. */
    size_t size, capacity;
    int mode;
} StringBuffer;

static void settle(StringBuffer *buffer) {
    Buffer *base = &buffer->base;
    size_t written = base->put.next ? base->put.next - buffer->storage : 0;
    if (written > buffer->size) buffer->size = written;
    if (buffer->mode & IN) base->get.end = buffer->storage + buffer->size;
}

static void set_areas(StringBuffer *buffer, size_t get_offset, size_t put_offset) {
    char *storage = buffer->storage;
    if (buffer->mode & IN) buffer->base.get = (Area){storage, storage + get_offset, storage + buffer->size};
    if (buffer->mode & OUT) buffer->base.put = (Area){storage, storage + put_offset, storage + buffer->capacity};
}

void __minicpp_stringbuf_release(StringBuffer *buffer) {
    if (buffer->storage) operator_delete_sized(buffer->storage, buffer->capacity);
}

static void replace_storage(StringBuffer *buffer, size_t capacity) {
    char *storage = operator_new(capacity);
    move_bytes(storage, buffer->storage, buffer->size);
    __minicpp_stringbuf_release(buffer);
    buffer->storage = storage;
    buffer->capacity = capacity;
}

void __minicpp_stringbuf_assign(StringBuffer *buffer, const char *text, size_t count) {
    size_t size = count * buffer->base.width;
    if (size > buffer->capacity) replace_storage(buffer, size);
    move_bytes(buffer->storage, text, size);
    buffer->size = size;
    set_areas(buffer, 0, buffer->mode & (AT_END | APPEND) ? size : 0);
}

typedef struct Text {
    const char *start;
    size_t count;
} Text;

Text __minicpp_stringbuf_contents(StringBuffer *buffer) {
    settle(buffer);
    return (Text){buffer->storage, characters_in(buffer->size, buffer->base.width)};
}

void __minicpp_stringbuf_swap(StringBuffer *left, StringBuffer *right) {
    StringBuffer old_left = *left, old_right = *right;
    *left = old_right, left->base.vptr = old_left.base.vptr;
    *right = old_left, right->base.vptr = old_right.base.vptr;
}

/* ---- The virtual functions ---- */

long __minicpp_stringbuf_showmanyc(StringBuffer *buffer) {
    if (!(buffer->mode & IN)) return -1;
    settle(buffer);
    return characters_in(buffer->base.get.end - buffer->base.get.next, buffer->base.width);
}

int __minicpp_stringbuf_underflow(StringBuffer *buffer) {
    if (__minicpp_stringbuf_showmanyc(buffer) <= 0) return EOF;
    return load_character(buffer->base.get.next, buffer->base.width);
}

int __minicpp_stringbuf_pbackfail(StringBuffer *buffer, int character) {
    Buffer *base = &buffer->base;
    if (base->get.next <= base->get.begin) return EOF;
    char *previous = base->get.next - base->width;
    if (character == EOF) character = load_character(previous, base->width);
    if (!(buffer->mode & OUT) && character != (int)load_character(previous, base->width)) return EOF;
    store_character(previous, character, base->width);
    base->get.next = previous;
    return character;
}

int __minicpp_stringbuf_overflow(StringBuffer *buffer, int character) {
    Buffer *base = &buffer->base;
    if (!(buffer->mode & OUT)) return EOF;
    if (character == EOF) return 0;
    if (base->put.next == base->put.end) {
        settle(buffer);
        size_t get_offset = base->get.next - base->get.begin, put_offset = base->put.next - base->put.begin;
        replace_storage(buffer, buffer->capacity < 64 ? 128 : 2 * buffer->capacity);
        set_areas(buffer, get_offset, put_offset);
    }
    return __minicpp_buffer_sputc(base, character);
}

Position __minicpp_stringbuf_seekpos(StringBuffer *buffer, Position wanted, int which) {
    long position = wanted.offset;
    Buffer *base = &buffer->base;
    which &= buffer->mode;
    settle(buffer);
    if (!(which & (IN | OUT)) || (size_t)position > characters_in(buffer->size, base->width)) return NO_POSITION;
    if (which & IN) base->get.next = buffer->storage + position * base->width;
    if (which & OUT) base->put.next = buffer->storage + position * base->width;
    return wanted;
}

Position __minicpp_stringbuf_seekoff(StringBuffer *buffer, long offset, int direction, int which) {
    which &= IN | OUT;
    if (which & ~buffer->mode || (which == (IN | OUT) && direction == FROM_CURRENT)) return NO_POSITION;
    settle(buffer);
    const Area *area = which == IN ? &buffer->base.get : &buffer->base.put;
    size_t origin = direction == FROM_END       ? buffer->size
                    : direction == FROM_CURRENT ? (size_t)(area->next - area->begin)
                                                : 0;
    Position position = {.offset = characters_in(origin, buffer->base.width) + offset};
    return __minicpp_stringbuf_seekpos(buffer, position, which);
}
