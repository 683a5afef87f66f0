/* The structures of std::format: see include/bits/format_parse.h and include/bits/format_arguments.h. */
#pragma once

#include "library/locale/locale.h"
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
    /* A value, or for FLOATING, TEXT, CUSTOM and an integer of 16 bytes an address. */
    uint64_t bits;
    /* The size of a number's type or of a TEXT, or the CustomFormatter. */
    size_t detail;
} Argument;

typedef void CustomFormatter(const void *value, ParseContext *, Context *);

struct Context {
    String *output;
    const Argument *arguments;
    size_t argument_count;
    /* Null stands for the global locale. */
    Locale *const *locale;
    /* That of the output and of the texts among the arguments. All the work is done in UTF-8. */
    size_t character_width;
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
    bool is_alternate, pads_with_zeros, is_localized;
} Specification;

_Noreturn void __minicpp_throw_format_error(const char *reason);
void __minicpp_format(const char *text, size_t size, Context *context);
/* A text of the context's width as UTF-8, which goes to `storage` if it must be converted. Updates `size`. */
const char *__minicpp_format_narrow(const Context *context, const void *text, size_t *size, String *storage);
/* Appends UTF-8 to the output, whatever its width. */
void __minicpp_format_append(Context *context, const char *text, size_t size);
/* Pads the output from `start` on as one field. */
void __minicpp_format_pad(Context *context, const Specification *specification, size_t start);

/* See unicode.c. */
typedef struct Decoded {
    uint32_t code;
    /* How many bytes it took. A byte that is not UTF-8 stands alone, as its own code. */
    unsigned char size;
    bool is_valid;
} Decoded;
Decoded __minicpp_decode_utf8(const char *text, const char *end);
void __minicpp_append_utf8(String *output, uint32_t code);
/* How many columns a character takes. */
int __minicpp_display_width(uint32_t code);
