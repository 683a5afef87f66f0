/* The members of std::basic_streambuf, and the guarded call through which streams reach them. */
#include <unwind.h>

#include "streams.h"

bool __minicpp_is_unsynchronised;

/* ---- What the virtual functions do by default ---- */

void __minicpp_buffer_imbue(Buffer *buffer, Locale *const *chosen) {
    (void)buffer, (void)chosen;
}

Buffer *__minicpp_buffer_setbuf(Buffer *buffer, char *storage, long count) {
    (void)storage, (void)count;
    return buffer;
}

/* seekoff and seekpos */
Position __minicpp_buffer_cannot_seek(void) {
    return NO_POSITION;
}

/* underflow, pbackfail and overflow */
long __minicpp_buffer_fail(void) {
    return -1;
}

int __minicpp_buffer_sync(Buffer *buffer) {
    (void)buffer;
    return 0;
}

long __minicpp_buffer_showmanyc(Buffer *buffer) {
    (void)buffer;
    return 0;
}

int __minicpp_buffer_uflow(Buffer *buffer) {
    if (buffer->vptr->underflow(buffer) == EOF) return EOF;
    buffer->get.next += buffer->width;
    return load_character(buffer->get.next - buffer->width, buffer->width);
}

/* How many of `wanted` characters the rest of an area holds. */
static long available(const Area *area, long wanted, size_t width) {
    long count = area->next < area->end ? characters_in(area->end - area->next, width) : 0;
    return count < wanted ? count : wanted;
}

long __minicpp_buffer_xsgetn(Buffer *buffer, char *to, long count) {
    size_t width = buffer->width;
    long done = 0;
    while (done < count) {
        long run = available(&buffer->get, count - done, width);
        move_bytes(to + done * width, buffer->get.next, run * width);
        buffer->get.next += run * width;
        done += run;
        int character = done < count ? buffer->vptr->uflow(buffer) : EOF;
        if (character == EOF) break;
        store_character(to + done++ * width, character, width);
    }
    return done;
}

long __minicpp_buffer_xsputn(Buffer *buffer, const char *from, long count) {
    size_t width = buffer->width;
    long done = 0;
    while (done < count) {
        long run = available(&buffer->put, count - done, width);
        move_bytes(buffer->put.next, from + done * width, run * width);
        buffer->put.next += run * width;
        done += run;
        if (done == count || buffer->vptr->overflow(buffer, load_character(from + done * width, width)) == EOF) break;
        done++;
    }
    return done;
}

/* ---- The public members ---- */

long __minicpp_buffer_in_avail(Buffer *buffer) {
    long count = available(&buffer->get, PTRDIFF_MAX, buffer->width);
    return count ? count : buffer->vptr->showmanyc(buffer);
}

int __minicpp_buffer_sgetc(Buffer *buffer) {
    if (buffer->get.next >= buffer->get.end) return buffer->vptr->underflow(buffer);
    return load_character(buffer->get.next, buffer->width);
}

int __minicpp_buffer_sbumpc(Buffer *buffer) {
    if (buffer->get.next >= buffer->get.end) return buffer->vptr->uflow(buffer);
    buffer->get.next += buffer->width;
    return load_character(buffer->get.next - buffer->width, buffer->width);
}

int __minicpp_buffer_sungetc(Buffer *buffer) {
    if (buffer->get.next <= buffer->get.begin) return buffer->vptr->pbackfail(buffer, EOF);
    buffer->get.next -= buffer->width;
    return load_character(buffer->get.next, buffer->width);
}

int __minicpp_buffer_sputbackc(Buffer *buffer, int character) {
    character = to_int_type(character, buffer->width);
    bool is_previous = buffer->get.next > buffer->get.begin &&
                       (int)load_character(buffer->get.next - buffer->width, buffer->width) == character;
    return is_previous ? __minicpp_buffer_sungetc(buffer) : buffer->vptr->pbackfail(buffer, character);
}

int __minicpp_buffer_sputc(Buffer *buffer, int character) {
    character = to_int_type(character, buffer->width);
    if (buffer->put.next >= buffer->put.end) return buffer->vptr->overflow(buffer, character);
    store_character(buffer->put.next, character, buffer->width);
    buffer->put.next += buffer->width;
    return character;
}

/* ---- Calls from streams ---- */

/* Weak, as in try.c: if a program can throw, it has linked these. */
#pragma weak __cxa_begin_catch
#pragma weak __cxa_end_catch
#pragma weak _Unwind_RaiseException
_Noreturn void terminate(void) __attribute__((weak));

long __minicpp_call_buffer(Stream *stream, void *function, long a, long b, long c) {
    struct _Unwind_Exception *exception = NULL;
    long result = __minicpp_try((long)stream->buffer, a, b, c, function, &exception);
    if (LIKELY(!exception)) return result;

    stream->state |= BADBIT;
    bool goes_on = stream->exceptions & BADBIT;
    if (goes_on) _Unwind_RaiseException(exception);
    __cxa_begin_catch(exception);
    if (goes_on) terminate();
    __cxa_end_catch();
    return -1;
}
