/* --checked: the checks around calls of C functions, whose own code has none. src/lower/checked/calls.rs says which
 * function gets which. */
#include <stdio.h>
#include <string.h>
#include <wchar.h>

#include "checked.h"

/* For any function: a pointer that it gets may be null or just past an object, but it must not dangle. */
void __minicpp_check_not_dangling(const char *pointer) {
    Shade shade = *shade_of(pointer);
    if (shade.part == CONTENTS && shade.forbidden == ALL_BYTES) __minicpp_check_range(pointer, 1, NULL);
}

/* The function looks at each of these bytes. */
void __minicpp_check_bytes(const char *start, size_t size) {
    if (!__minicpp_check_range(start, size, NULL)) return;
    for (size_t index = 0; index < size; index++) {
        Origin origin = __minicpp_find_unset(start + index, 1, NULL);
        if (origin) __minicpp_report_unset(origin, "is read as text", NULL);
    }
}

/* The function reads a string up to its terminator, or else `limit` bytes. Gives the length. */
size_t __minicpp_check_string(const char *text, size_t limit) {
    __minicpp_check_range(text, limit > 0, NULL);
    size_t length = strnlen(text, limit);
    __minicpp_check_bytes(text, length < limit ? length + 1 : limit);
    return length;
}

/* For the library's strings, which take a count of -1 to mean all up to the terminator. */
void __minicpp_check_text(const char *text, size_t count, size_t width) {
    if (count != SIZE_MAX) __minicpp_check_range(text, count * width, NULL);
    else if (text && width == 1) __minicpp_check_string(text, SIZE_MAX);
}

/* It is the caller that checks whether the arguments of any `put` function are set. */
void __minicpp_put_nothing(long value) {
    (void)value;
}

/* The function may write to each of these bytes. */
void __minicpp_check_written_range(char *start, size_t size) {
    __minicpp_check_write(start, size, NULL, NULL);
}

/* The function has written a string of whatever length it liked, unless it failed. */
void __minicpp_check_written_string(char *text) {
    if (*text != filler_at(text)) __minicpp_check_written_range(text, strlen(text) + 1);
}

/* Copying an object onto itself does no harm. */
void __minicpp_check_disjoint(const char *target, const char *source, size_t size) {
    if (!target || !source) {
        __minicpp_begin_report(NULL, "null pointer passed to memcpy, which is undefined even for 0 bytes");
        __minicpp_end_report();
    }
    if (target == source || target >= source + size || source >= target + size) return;
    __minicpp_begin_report(NULL, "the source and the target of a copy overlap, which only memmove allows");
    __minicpp_end_report();
}

/* The function reads no further than the byte that it finds. */
void __minicpp_check_search(const char *start, int wanted, size_t size) {
    __minicpp_check_range(start, size > 0, NULL);
    const char *found = memchr(start, wanted, size);
    __minicpp_check_range(start, found ? (size_t)(found + 1 - start) : size, NULL);
}

void __minicpp_check_string_copy(char *target, const char *source) {
    size_t size = __minicpp_check_string(source, SIZE_MAX) + 1;
    __minicpp_check_write(target, size, NULL, NULL);
    __minicpp_check_disjoint(target, source, size);
}

void __minicpp_check_concatenation(char *target, const char *source, size_t limit) {
    char *end = target + __minicpp_check_string(target, SIZE_MAX);
    size_t length = __minicpp_check_string(source, limit);
    __minicpp_check_write(end, length + 1, NULL, NULL);
    __minicpp_check_disjoint(end, source, length < limit ? length + 1 : length);
}

size_t __minicpp_check_wide_string(const wchar_t *text) {
    __minicpp_check_range((const char *)text, sizeof *text, NULL);
    size_t length = wcslen(text);
    __minicpp_check_range((const char *)text, (length + 1) * sizeof *text, NULL);
    return length;
}

void __minicpp_check_wide_copy(wchar_t *target, const wchar_t *source, int appends) {
    if (appends) target += __minicpp_check_wide_string(target);
    __minicpp_check_written_range((char *)target, (__minicpp_check_wide_string(source) + 1) * sizeof *source);
}

/* ---- Formats. `arguments` holds one word for each argument that follows the format. ---- */

#define DIGITS "0123456789"
#define SIZE_LETTERS "hlLqjzt"

void __minicpp_check_print_format(const char *format, char *const *arguments, size_t count) {
    char *const *end = arguments + count;
    __minicpp_check_string(format, SIZE_MAX);
    while ((format = strchr(format, '%')) && arguments < end) {
        format += 1 + strspn(format + 1, "-+ #'" DIGITS);
        /* Arguments that are taken by number come in any order. */
        if (*format == '$') return;
        if (*format == '*') format++, arguments++;
        size_t precision = SIZE_MAX;
        if (*format == '.' && format[1] == '*') {
            if (arguments < end) precision = (int)(intptr_t)*arguments++;
            format += 2;
        } else if (*format == '.') {
            for (precision = 0, format++; *format >= '0' && *format <= '9'; format++) {
                precision = 10 * precision + (*format - '0');
            }
        }
        if (*format == 's' && arguments < end && *arguments) __minicpp_check_string(*arguments, precision);
        format += strspn(format, SIZE_LETTERS);
        if (*format != '%' && *format != 'm') arguments++;
        if (*format) format++;
    }
}

/* How many bytes a conversion of scanf stores, unless it stores a string. */
static size_t scanned_size(const char *letters, char conversion) {
    if (strchr("aefgAEFG", conversion)) return *letters == 'L' ? 16 : *letters == 'l' ? 8 : 4;
    if (*letters == 'h') return letters[1] == 'h' ? 1 : 2;
    if (conversion == 'c') return 1;
    return *letters != conversion || conversion == 'p' ? 8 : 4;
}

/* Follows scanf, which has stored through the first `stored` arguments. */
void __minicpp_check_scan_format(const char *format, char *const *arguments, size_t count, int stored) {
    char *const *end = arguments + count;
    while ((format = strchr(format, '%')) && arguments < end && stored > 0) {
        bool is_skipped = format[1] == '*';
        const char *letters = format + 1 + is_skipped + strspn(format + 1 + is_skipped, DIGITS);
        format = letters + strspn(letters, SIZE_LETTERS);
        char conversion = *format++;
        if (!conversion || conversion == '$' || conversion == 'm') return;
        if (conversion == '[' && !(format = strchr(format + (*format == '^') + 1, ']'))) return;
        if (is_skipped || conversion == '%') continue;
        if (conversion == 's' || conversion == '[') __minicpp_check_written_string(*arguments++);
        else __minicpp_check_write(*arguments++, scanned_size(letters, conversion), NULL, NULL);
        stored -= conversion != 'n';
    }
}
