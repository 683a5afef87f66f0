/* The state of compiling one pattern, which compile.c and characters.c share. */
#pragma once

#include <stdlib.h>

#include "program.h"

typedef struct Parser {
    Program *program;
    const char *next, *end;
    /* Null stands for the classic locale's. */
    const Traits *traits;
    int depth;
    /* The groups whose '(' has been read, and the registers of loops so far. */
    int groups, loop_registers;
} Parser;

enum { END = -1 };

static inline _Noreturn void refuse(Parser *parser, RegexError code) {
    __minicpp_regex_release(parser->program);
    __minicpp_throw_regex_error(code);
}

static inline bool has_option(const Parser *parser, int options) {
    return parser->program->options & options;
}

static inline long peek_at(const Parser *parser, size_t ahead) {
    size_t width = parser->program->width;
    return ahead * width < (size_t)(parser->end - parser->next)
               ? (long)load_character(parser->next + ahead * width, width)
               : END;
}

static inline long peek(const Parser *parser) {
    return peek_at(parser, 0);
}

static inline long take(Parser *parser) {
    long character = peek(parser);
    if (character != END) parser->next += parser->program->width;
    return character;
}

static inline bool is_at(const Parser *parser, const char *text) {
    for (size_t index = 0; text[index]; index++) {
        if (peek_at(parser, index) != text[index]) return false;
    }
    return true;
}

static inline bool accept(Parser *parser, const char *text) {
    if (!is_at(parser, text)) return false;
    parser->next += strlen(text) * parser->program->width;
    return true;
}

static inline bool is_one_of(long character, const char *choices) {
    return character > 0 && character < 128 && strchr(choices, character);
}

static inline void *grown(Parser *parser, void *items, int count, int *capacity, size_t size) {
    if (count < *capacity) return items;
    void *larger = count < INT_MAX / 4 ? realloc(items, (2 * count + 8) * size) : NULL;
    if (!larger) refuse(parser, NO_SPACE);
    *capacity = 2 * count + 8;
    return larger;
}

/* Yields the address of a new element at the end of a LIST. */
#define APPEND(parser, list)                                                                                           \
    ((list).items = grown(parser, (list).items, (list).count, &(list).capacity, sizeof *(list).items),                 \
     &(list).items[(list).count++])

/* Each of these yields the index of a new set. */
int __minicpp_regex_set_of(Parser *parser, unsigned character);
int __minicpp_regex_any_character(Parser *parser);
/* `letter` is that of \d, \W and the like. */
int __minicpp_regex_class_escape(Parser *parser, int letter);
/* The '[' has been read. */
int __minicpp_regex_brackets(Parser *parser);

/* Reads what follows a backslash, as one character. */
unsigned __minicpp_regex_escaped_character(Parser *parser);
