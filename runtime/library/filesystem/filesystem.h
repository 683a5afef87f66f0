/* <filesystem> as C sees it. A path is a String. */
#pragma once

#include <errno.h>

#include "library/exceptions/system_error.h"

/* A temporary String that ends with its scope, even by an exception. */
#define OWNED __attribute__((cleanup(__minicpp_string_destroy)))

static inline String *make_path(String *result, const char *text, size_t size) {
    __minicpp_string_construct(result, text, size, 1);
    return result;
}

#define EMPTY_PATH(name) {.data = (name).local}

static inline void truncate_path(String *path, size_t size) {
    set_size(path, size, 1);
}

/* Adds `text` as operator/= does. */
void __minicpp_path_append_text(String *path, const char *text, size_t size);
String *__minicpp_path_normal(String *result, const String *path);

/* How an operation reports its failure: in `code` or, if that is null, by throwing filesystem_error. */
typedef struct Report {
    ErrorCode *code;
    const char *what;
    const String *first, *second;
} Report;

/* `error` is a value of errno, or 0. Yields whether all is well. */
bool __minicpp_fs_conclude(const Report *report, int error);

static inline bool is_dot_or_dot_dot(const char *name) {
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

/* errno if a system call failed, and otherwise 0. */
static inline int error_of(long result) {
    return result < 0 ? errno : 0;
}
