/* The call stack in source terms, which code built with --trace or --checked keeps as it runs.
 * Each of the user's functions links a frame on entry and unlinks it on every way out; the library's do not. */
#pragma once

#include "runtime.h"

typedef struct Frame {
    struct Frame *caller;
    const char *function;
    /* "FILE:LINE" of the latest call that the function made, or else of its start. */
    const char *place;
    /* For --trace: the complete object, if the function is its constructor or destructor. */
    struct TracedObject *object;
    /* For a recording: the function's number among the compiler's subjects, and the call's number once it is logged. */
    uint32_t subject, serial;
    /* For the search for leaks: copies of the pointers that the function holds. */
    const void *roots[];
} Frame;

extern __thread Frame *__minicpp_innermost_frame;

/* The character before a frame's place. After the end of a place WITH_ROOTS comes a second string, "COUNT CALLEE":
 * during that call, the function holds no pointers but its first COUNT roots. */
typedef enum PlaceKind { ORDINARY = ' ', IN_SYSTEM_HEADER = '<', WITH_ROOTS = '*' } PlaceKind;

static inline PlaceKind kind_of_place(const Frame *frame) {
    return frame->place ? frame->place[-1] : ORDINARY;
}

/* Where the user's code is, or null if none is running. */
static inline const char *current_place(void) {
    return __minicpp_innermost_frame ? __minicpp_innermost_frame->place : NULL;
}

/* The name of a type as the user writes it, in memory from malloc. */
char *__minicpp_type_name(const TypeInfo *type);
