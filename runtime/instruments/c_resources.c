/* --checked: what the C library allocates by itself and hands to the program: strings and files. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "checked.h"

/* ---- Strings ---- */

static char *moved_to_tracked_block(char *text) {
    char *copy = text ? __minicpp_checked_strdup(text) : NULL;
    free(text);
    return copy;
}

int __minicpp_checked_vasprintf(char **result, const char *format, va_list arguments) {
    int length = vasprintf(result, format, arguments);
    if (length < 0) return length;
    /* The text may have a null character in it. */
    char *text = *result;
    *result = __minicpp_checked_malloc(length + 1);
    if (*result) {
        __minicpp_check_write(*result, length + 1, NULL, NULL);
        memcpy(*result, text, length + 1);
    }
    free(text);
    return *result ? length : -1;
}

int __minicpp_checked_asprintf(char **result, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = __minicpp_checked_vasprintf(result, format, arguments);
    va_end(arguments);
    return length;
}

char *__minicpp_checked_realpath(const char *path, char *buffer) {
    return buffer ? realpath(path, buffer) : moved_to_tracked_block(realpath(path, NULL));
}

char *__minicpp_checked_getcwd(char *buffer, size_t size) {
    return buffer || size ? getcwd(buffer, size) : moved_to_tracked_block(getcwd(NULL, 0));
}

/* The C library would allocate the first buffer out of sight. It grows this one with the program's `realloc`. */
ssize_t __minicpp_checked_getdelim(char **line, size_t *size, int delimiter, FILE *file) {
    enum { FIRST_SIZE = 120 };
    if (!*line && (*line = __minicpp_checked_malloc(FIRST_SIZE))) *size = FIRST_SIZE;
    __minicpp_check_range(*line, *size > 0 && *line, NULL);
    ssize_t length = getdelim(line, size, delimiter, file);
    if (length >= 0) __minicpp_check_write(*line, length + 1, NULL, NULL);
    return length;
}

ssize_t __minicpp_checked_getline(char **line, size_t *size, FILE *file) {
    return __minicpp_checked_getdelim(line, size, '\n', file);
}

/* ---- Files ----
 *
 * `fclose` frees a FILE through the program's `free`, which keeps the latest ones from reuse and marks them. */

typedef struct ClosedFile {
    uint64_t filler;
    const char *closed_at;
} ClosedFile;

enum { CLOSED_FILES_KEPT = 64 };

static __thread FILE *closing;

bool __minicpp_keeps_closed_file(void *block) {
    static void *kept[CLOSED_FILES_KEPT];
    static size_t count;
    if (block != closing) return false;
    *(ClosedFile *)block = (ClosedFile){FILLER, current_place()};
    size_t index = __atomic_fetch_add(&count, 1, __ATOMIC_RELAXED) % CLOSED_FILES_KEPT;
    __libc_free(__atomic_exchange_n(&kept[index], block, __ATOMIC_ACQ_REL));
    return true;
}

int __minicpp_checked_fclose(FILE *file) {
    closing = file;
    int result = fclose(file);
    closing = NULL;
    return result;
}

void __minicpp_check_file(const ClosedFile *file) {
    if (!file || file->filler != FILLER) return;
    __minicpp_begin_report(NULL, "use of a FILE that has been closed");
    if (file->closed_at) fprintf(stderr, "  it was closed at %s\n", file->closed_at);
    __minicpp_end_report();
}
