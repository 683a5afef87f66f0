/* std::basic_string as C sees it. One set of functions serves every character type: `width` is its size in bytes,
 * and positions and counts are in characters. */
#pragma once

#include <string.h>
#include <wchar.h>

#include "runtime.h"

typedef struct String {
    /* Points at `local` while the text and its terminator fit there. */
    char *data;
    size_t size;
    union {
        size_t heap_bytes;
        char local[16];
    };
} String;

static inline unsigned load_character(const char *address, size_t width) {
    if (LIKELY(width == 1)) return *(const unsigned char *)address;
    return width == 2 ? *(const uint16_t *)address : *(const uint32_t *)address;
}

static inline void store_character(char *address, unsigned character, size_t width) {
    if (LIKELY(width == 1)) {
        *address = character;
    } else if (width == 2) {
        *(uint16_t *)address = character;
    } else {
        *(uint32_t *)address = character;
    }
}

/* bytes / width, for the widths 1, 2 and 4. */
static inline size_t characters_in(size_t bytes, size_t width) {
    return bytes >> (width >> 1);
}

static inline bool is_local(const String *string) {
    return string->data == string->local;
}

static inline size_t capacity(const String *string, size_t width) {
    return characters_in(is_local(string) ? sizeof string->local : string->heap_bytes, width) - 1;
}

/* memmove, without the call for the short texts that most strings are. */
static inline void move_bytes(char *to, const char *from, size_t size) {
    if (size > 16) {
        memmove(to, from, size);
    } else if (size >= 8) {
        uint64_t head, tail;
        memcpy(&head, from, 8), memcpy(&tail, from + size - 8, 8);
        memcpy(to, &head, 8), memcpy(to + size - 8, &tail, 8);
    } else if (size >= 4) {
        uint32_t head, tail;
        memcpy(&head, from, 4), memcpy(&tail, from + size - 4, 4);
        memcpy(to, &head, 4), memcpy(to + size - 4, &tail, 4);
    } else if (size > 0) {
        char head = from[0], middle = from[size / 2], tail = from[size - 1];
        to[0] = head, to[size / 2] = middle, to[size - 1] = tail;
    }
}

static inline void set_size(String *string, size_t size, size_t width) {
    string->size = size;
    store_character(string->data + size * width, 0, width);
}

void __minicpp_string_construct(String *string, const char *text, size_t count, size_t width);
void __minicpp_string_destroy(String *string);
void __minicpp_string_reserve(String *string, size_t wanted, size_t width);
void __minicpp_string_append(String *string, const char *text, size_t count, size_t width);
void __minicpp_string_push_back(String *string, unsigned character, size_t width);
