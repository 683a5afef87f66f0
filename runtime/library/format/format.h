/* The structures of std::format: see include/bits/format_parse.h and include/bits/formatter.h. */
#pragma once

#include "library/strings/basic_string.h"

typedef enum Kind { BOOLEAN, CHARACTER, SIGNED, UNSIGNED, FLOATING, TEXT, POINTER, CUSTOM } Kind;

typedef struct ParseContext {
    const char *next, *end;
    /* The next automatic argument, or -1 once one has been numbered. */
    long next_index;
    /* Only a check at compile time has these. */
    const void *kinds;
    size_t count;
} ParseContext;

typedef struct Context Context;

typedef struct Argument {
    Kind kind;
    /* A value, or for FLOATING, TEXT and CUSTOM an address. */
    uint64_t bits;
    /* The size of a FLOATING type or of a TEXT, or the CustomFormatter. */
    size_t detail;
} Argument;

typedef void CustomFormatter(const void *value, ParseContext *, Context *);

struct Context {
    String *output;
    const Argument *arguments;
    size_t argument_count;
};

/* A width or a precision. */
typedef struct Amount {
    int value;
    enum { ABSENT, LITERAL, FROM_ARGUMENT } source;
} Amount;

typedef struct Specification {
    Amount width, precision;
    /* One character of UTF-8. */
    char fill[5];
    char align, sign, type;
    bool is_alternate, pads_with_zeros;
} Specification;

_Noreturn void __minicpp_throw_format_error(const char *reason);
void __minicpp_format(String *output, const char *text, size_t size, const Argument *arguments, size_t count);
/* Pads the output from `start` on as one field. */
void __minicpp_format_pad(Context *context, const Specification *specification, size_t start);
