/* std::ios_base and the manipulators. */
#include <stdlib.h>

#include "abi/rtti/rtti.h"
#include "streams.h"

/* ---- The class ---- */

const TypeInfo ios_base_type SYMBOL("_ZTINSt9__minicpp8ios_baseE") = ROOT_CLASS("NSt9__minicpp8ios_baseE");

void construct_ios_base(Stream *stream) SYMBOL("_ZNSt9__minicpp8ios_baseC2Ev");
void destroy_ios_base(Stream *stream) SYMBOL("_ZNSt9__minicpp8ios_baseD2Ev");

/* The class is only ever a base, so the constructor of a derived class is the first to need a vptr. */
void construct_ios_base(Stream *stream) {
    *stream = (Stream){.state = BADBIT, .flags = SKIPWS | DEC, .precision = 6, .fill = ' '};
    stream->locale = __minicpp_locale_global();
}

/* ios_base::event */
enum { ERASE_EVENT, IMBUE_EVENT, COPYFMT_EVENT };

typedef struct Callback {
    struct Callback *earlier;
    void (*function)(int event, Stream *, int index);
    int index;
} Callback;

static void announce(Stream *stream, int event) {
    for (Callback *callback = stream->callbacks; callback; callback = callback->earlier) {
        callback->function(event, stream, callback->index);
    }
}

void destroy_ios_base(Stream *stream) {
    announce(stream, ERASE_EVENT);
    for (Callback *callback; (callback = stream->callbacks); free(callback)) stream->callbacks = callback->earlier;
    free(stream->words);
    __minicpp_locale_release(stream->locale);
}

void __minicpp_ios_register_callback(Stream *stream, void (*function)(int, Stream *, int), int index) {
    Callback *callback = malloc(sizeof *callback);
    if (!callback) return set_state(stream, BADBIT);
    *callback = (Callback){stream->callbacks, function, index};
    stream->callbacks = callback;
}

static void copy_callbacks(Stream *stream, const Callback *latest) {
    if (!latest) return;
    copy_callbacks(stream, latest->earlier);
    __minicpp_ios_register_callback(stream, latest->function, latest->index);
}

Locale **__minicpp_ios_imbue(Locale **old, Stream *stream, Locale *const *chosen) {
    *old = stream->locale;
    stream->locale = __minicpp_locale_share(*chosen);
    announce(stream, IMBUE_EVENT);
    return old;
}

Locale **__minicpp_ios_getloc(Locale **result, const Stream *stream) {
    *result = __minicpp_locale_share(stream->locale);
    return result;
}

void __minicpp_ios_clear(Stream *stream, int state) {
    stream->state = 0;
    set_state(stream, stream->buffer ? state : state | BADBIT);
}

int __minicpp_ios_setf(Stream *stream, int flags, int mask) {
    int old = stream->flags;
    stream->flags = (old & ~mask) | (flags & mask);
    return old;
}

/* Everything but the vptr and the buffer changes places. */
void __minicpp_ios_swap(Stream *left, Stream *right) {
    Stream old_left = *left, old_right = *right;
    *left = old_right, left->vptr = old_left.vptr, left->buffer = old_left.buffer;
    *right = old_left, right->vptr = old_right.vptr, right->buffer = old_right.buffer;
}

int __minicpp_ios_xalloc(void) {
    static int next_index = 4;
    return __atomic_fetch_add(&next_index, 1, __ATOMIC_RELAXED);
}

Word *__minicpp_ios_word(Stream *stream, int index) {
    if (index >= 0 && (size_t)index < stream->word_count) return &stream->words[index];
    /* Room to spare, since programs hold on to one word while they ask for another. */
    size_t count = (size_t)index + 16;
    Word *words = index < 0 ? NULL : realloc(stream->words, count * sizeof(Word));
    if (!words) {
        static Word spare;
        set_state(stream, BADBIT);
        return memset(&spare, 0, sizeof spare);
    }
    memset(words + stream->word_count, 0, (count - stream->word_count) * sizeof(Word));
    stream->words = words;
    stream->word_count = count;
    return &words[index];
}

Stream *__minicpp_ios_copyfmt(Stream *stream, const Stream *source) {
    if (stream == source) return stream;
    destroy_ios_base(stream);
    Stream old = *stream;
    *stream = *source;
    stream->vptr = old.vptr, stream->buffer = old.buffer, stream->state = old.state;
    stream->words = NULL, stream->word_count = 0, stream->callbacks = NULL;
    __minicpp_locale_share(stream->locale);
    copy_callbacks(stream, source->callbacks);
    for (size_t index = source->word_count; index-- > 0;) *__minicpp_ios_word(stream, index) = source->words[index];
    announce(stream, COPYFMT_EVENT);
    __minicpp_ios_clear(stream, stream->state);
    return stream;
}

/* The standard streams are always in step with C's, at no cost, so this only remembers. */
bool __minicpp_sync_with_stdio(bool wanted) {
    bool old = !__minicpp_is_unsynchronised;
    __minicpp_is_unsynchronised |= !wanted;
    return old;
}

/* ---- Manipulators ---- */

void *__minicpp_manipulate_base(void *derived, Stream *(*manipulator)(Stream *)) {
    manipulator(stream_of(derived));
    return derived;
}

#define MANIPULATOR(name, flags, mask)           \
    Stream *__minicpp_##name(Stream *stream) {   \
        __minicpp_ios_setf(stream, flags, mask); \
        return stream;                           \
    }

#define SWITCH(name, flag)        \
    MANIPULATOR(name, flag, flag) \
    MANIPULATOR(no##name, 0, flag)

SWITCH(boolalpha, BOOLALPHA)
SWITCH(showbase, SHOWBASE)
SWITCH(showpoint, SHOWPOINT)
SWITCH(showpos, SHOWPOS)
SWITCH(skipws, SKIPWS)
SWITCH(unitbuf, UNITBUF)
SWITCH(uppercase, UPPERCASE)
MANIPULATOR(internal, INTERNAL, ADJUSTFIELD)
MANIPULATOR(left, LEFT, ADJUSTFIELD)
MANIPULATOR(right, RIGHT, ADJUSTFIELD)
MANIPULATOR(dec, DEC, BASEFIELD)
MANIPULATOR(hex, HEX, BASEFIELD)
MANIPULATOR(oct, OCT, BASEFIELD)
MANIPULATOR(fixed, FIXED, FLOATFIELD)
MANIPULATOR(scientific, SCIENTIFIC, FLOATFIELD)
MANIPULATOR(hexfloat, FLOATFIELD, FLOATFIELD)
MANIPULATOR(defaultfloat, 0, FLOATFIELD)

/* What setw and the like return: see include/iomanip. */
typedef struct Setting {
    enum { WIDTH, PRECISION, FILL, BASE, SET_FLAGS, RESET_FLAGS } kind;
    int value;
} Setting;

void *__minicpp_apply_setting(void *derived, Setting setting) {
    Stream *stream = stream_of(derived);
    int value = setting.value;
    switch (setting.kind) {
    case WIDTH: stream->width = value; break;
    case PRECISION: stream->precision = value; break;
    case FILL: stream->fill = value; break;
    case BASE:
        __minicpp_ios_setf(stream, value == 8 ? OCT : value == 10 ? DEC : value == 16 ? HEX : 0, BASEFIELD);
        break;
    case SET_FLAGS: stream->flags |= value; break;
    case RESET_FLAGS: stream->flags &= ~value; break;
    }
    return derived;
}
