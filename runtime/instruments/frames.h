/* The call stack in source terms, which code built with --trace or --checked keeps as it runs.
 * Each of the user's functions links a frame on entry and unlinks it on every way out; the library's do not. */
#pragma once

#include <string.h>

#include "runtime.h"

typedef struct Frame {
    struct Frame *caller;
    const char *function;
    /* "FILE:LINE" of the latest call that the function made, or else of its start. See `remark_on`. */
    const char *place;
    /* For --trace: the complete object, if the function is its constructor or destructor. */
    struct TracedObject *object;
    /* For a recording: the function's number among the compiler's subjects, and the call's number once it is logged. */
    uint32_t subject, serial;
    /* For the search for leaks: copies of the pointers that the function holds. */
    const void *roots[];
} Frame;

extern __thread Frame *__minicpp_innermost_frame;

enum { IN_SYSTEM_HEADER = '<' };

/* The string that follows a frame's place. It is "COUNT CALLEE" if the function holds no pointers during the call but
 * its first COUNT roots; else IN_SYSTEM_HEADER, or empty. */
static inline const char *remark_on(const char *place) {
    return place + strlen(place) + 1;
}

/* Where the user's code is, or null if none is running. */
static inline const char *current_place(void) {
    return __minicpp_innermost_frame ? __minicpp_innermost_frame->place : NULL;
}

/* The name of a type as the user writes it, in memory from malloc. */
char *__minicpp_type_name(const TypeInfo *type);
