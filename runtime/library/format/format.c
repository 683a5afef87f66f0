/* std::format: the format string, the standard specifications, and the built-in types. */
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>

#include "format.h"
#include "library/exceptions/derived_error.h"
#include "library/numbers/charconv.h"
#include "library/numbers/digits.h"

/* ---- std::format_error ---- */

static const SingleBaseTypeInfo error_type = DERIVED_CLASS("NSt7minicpp12format_errorE", runtime_error_type);
static const ExceptionVtable error_vtable = DERIVED_VTABLE(error_type, runtime_error);

static _Noreturn void fail(const char *reason) {
    char what[128];
    snprintf(what, sizeof what, "format error: %s", reason);
    throw_error(begin_error(2 * sizeof(void *), &error_vtable, runtime_error_construct, what));
}

void __minicpp_throw_format_error(const char *reason) {
    fail(reason);
}

/* ---- Parsing ---- */

static char peek(const ParseContext *parse) {
    return parse->next < parse->end ? *parse->next : '\0';
}

/* Takes the next character if it is one of `choices`. */
static char accept(ParseContext *parse, const char *choices) {
    return peek(parse) && strchr(choices, peek(parse)) ? *parse->next++ : '\0';
}

static int parse_number(ParseContext *parse) {
    long value = 0;
    while (isdigit(peek(parse))) {
        value = value * 10 + *parse->next++ - '0';
        if (value > INT_MAX) fail("a number in the format string is too large");
    }
    return value;
}

static int parse_argument_index(ParseContext *parse) {
    bool is_numbered = isdigit(peek(parse));
    if (is_numbered ? parse->next_index > 0 : parse->next_index < 0) {
        fail("numbered and unnumbered arguments are mixed");
    }
    if (!is_numbered) return parse->next_index++;
    parse->next_index = -1;
    return parse_number(parse);
}

static Amount parse_amount(ParseContext *parse) {
    if (isdigit(peek(parse))) return (Amount){parse_number(parse), LITERAL};
    if (!accept(parse, "{")) return (Amount){0, ABSENT};
    Amount amount = {parse_argument_index(parse), FROM_ARGUMENT};
    if (!accept(parse, "}")) fail("a width or precision lacks its '}'");
    return amount;
}

static size_t character_size(const char *text, const char *end) {
    size_t size = 1;
    while (size < 4 && text + size < end && (text[size] & 0xc0) == 0x80) size++;
    return size;
}

/* [[fill]align][sign][#][0][width][.precision][L][type] */
static void parse_specification(ParseContext *parse, Specification *specification) {
    *specification = (Specification){.fill = " "};
    if (peek(parse) == '}' || parse->next == parse->end) return;

    size_t fill_size = character_size(parse->next, parse->end);
    ParseContext after_fill = {parse->next + fill_size, parse->end};
    if (accept(&after_fill, "<^>")) {
        memcpy(specification->fill, parse->next, fill_size);
        parse->next += fill_size;
    }
    specification->align = accept(parse, "<^>");
    specification->sign = accept(parse, "+- ");
    specification->is_alternate = accept(parse, "#");
    specification->pads_with_zeros = accept(parse, "0");
    specification->width = parse_amount(parse);
    if (accept(parse, ".")) {
        specification->precision = parse_amount(parse);
        if (specification->precision.source == ABSENT) fail("'.' lacks its precision");
    }
    accept(parse, "L");
    specification->type = accept(parse, "aAbBcdeEfFgGopPsxX?");
}

/* ---- Writing ---- */

static const Argument *argument_at(const Context *context, size_t index) {
    if (index >= context->argument_count) fail("there are too few arguments");
    return &context->arguments[index];
}

/* Returns -1 if it is absent. */
static int resolve(const Context *context, Amount amount) {
    if (amount.source != FROM_ARGUMENT) return amount.source == LITERAL ? amount.value : -1;
    const Argument *argument = argument_at(context, amount.value);
    if ((argument->kind != SIGNED && argument->kind != UNSIGNED) || argument->bits > INT_MAX) {
        fail("a width or precision must be a non-negative integer");
    }
    return argument->bits;
}

static void append(Context *context, const char *text, size_t size) {
    __minicpp_string_append(context->output, text, size, 1);
}

static void repeat(Context *context, const char *text, long count) {
    for (; count > 0; count--) append(context, text, strlen(text));
}

/* The sign and base of a number are its `prefix`. */
static void write_field(Context *context, const Specification *specification, char default_align, const char *prefix,
                        const char *text, size_t size) {
    long padding = resolve(context, specification->width) - (long)strlen(prefix);
    for (size_t index = 0; index < size && padding > 0; index += character_size(text + index, text + size)) padding--;
    bool uses_zeros = specification->pads_with_zeros && !specification->align;
    char align = specification->align ? specification->align : default_align;
    long before = align == '>' ? padding : align == '^' ? padding / 2 : 0;

    if (!uses_zeros) repeat(context, specification->fill, before);
    append(context, prefix, strlen(prefix));
    if (uses_zeros) repeat(context, "0", padding);
    append(context, text, size);
    if (!uses_zeros) repeat(context, specification->fill, padding - before);
}

static void require_type(const Specification *specification, const char *allowed) {
    if (!strchr(allowed, specification->type)) fail("the presentation type does not suit the argument");
}

static const char *sign_of(const Specification *specification, bool is_negative) {
    return is_negative ? "-" : specification->sign == '+' ? "+" : specification->sign == ' ' ? " " : "";
}

static void match_case(const Specification *specification, char *text, size_t size) {
    for (size_t index = 0; isupper(specification->type) && index < size; index++) text[index] = toupper(text[index]);
}

static void write_text(Context *context, const Specification *specification, const char *text, size_t size) {
    if (specification->sign || specification->is_alternate || specification->pads_with_zeros) {
        fail("a sign, '#' and '0' suit only numbers");
    }
    int precision = resolve(context, specification->precision);
    size_t shown = precision < 0 ? size : 0;
    for (; precision > 0 && shown < size; precision--) shown += character_size(text + shown, text + size);
    write_field(context, specification, '<', "", text, shown);
}

void __minicpp_format_pad(Context *context, const Specification *specification, size_t start) {
    if (specification->width.source == ABSENT) return;
    __attribute__((cleanup(__minicpp_string_destroy))) String field = {.data = field.local};
    __minicpp_string_append(&field, context->output->data + start, context->output->size - start, 1);
    set_size(context->output, start, 1);
    write_field(context, specification, '<', "", field.data, field.size);
}

/* The text between quotes, as a literal would spell it. */
static void write_escaped(Context *context, const Specification *specification, const char *text, size_t size,
                          char quote) {
    __attribute__((cleanup(__minicpp_string_destroy))) String literal = {.data = literal.local};
    __minicpp_string_push_back(&literal, quote, 1);
    for (size_t index = 0; index < size; index++) {
        unsigned char byte = text[index];
        char letter = byte == '\t'                    ? 't'
                      : byte == '\n'                  ? 'n'
                      : byte == '\r'                  ? 'r'
                      : byte == quote || byte == '\\' ? byte
                                                      : 0;
        char spelling[8] = {byte};
        if (letter) sprintf(spelling, "\\%c", letter);
        if (!letter && (byte < ' ' || byte == 0x7f)) sprintf(spelling, "\\u{%x}", byte);
        __minicpp_string_append(&literal, spelling, strlen(spelling), 1);
    }
    __minicpp_string_push_back(&literal, quote, 1);
    write_text(context, specification, literal.data, literal.size);
}

static void write_integer(Context *context, const Specification *specification, uint64_t size, bool is_negative) {
    if (specification->precision.source != ABSENT) fail("an integer cannot have a precision");
    char type = tolower(specification->type);
    if (type == 'c') return write_text(context, specification, &(char){is_negative ? -size : size}, 1);
    int base = type == 'b' ? 2 : type == 'o' ? 8 : type == 'x' || type == 'p' ? 16 : 10;
    const char *base_prefix = base == 2 ? "0b" : base == 16 ? "0x" : base == 8 && size != 0 ? "0" : "";

    char prefix[4], digits[64];
    strcpy(stpcpy(prefix, sign_of(specification, is_negative)), specification->is_alternate ? base_prefix : "");
    size_t count = __minicpp_integer_to_chars(digits, sizeof digits, size, false, base);
    match_case(specification, prefix, strlen(prefix));
    match_case(specification, digits, count);
    write_field(context, specification, '>', prefix, digits, count);
}

/* The alternate form always has a point, and in general notation keeps its trailing zeros. Returns the new size. */
static size_t make_alternate(char *text, size_t size, char exponent_letter, int significant_digits) {
    const char *exponent = memchr(text, exponent_letter, size);
    size_t end = exponent ? (size_t)(exponent - text) : size, zeros = 0;
    bool needs_point = !memchr(text, '.', size);
    size_t first = strspn(text, "0.") < end ? strspn(text, "0.") : 0;
    long shown = end - first - (memchr(text + first, '.', end - first) != NULL);
    if (significant_digits > shown) zeros = significant_digits - shown;
    memmove(text + end + needs_point + zeros, text + end, size - end);
    if (needs_point) text[end] = '.';
    memset(text + end + needs_point, '0', zeros);
    return size + needs_point + zeros;
}

static void write_floating(Context *context, Specification specification, const void *address, size_t type_size) {
    long double value = type_size == sizeof(float)    ? *(const float *)address
                        : type_size == sizeof(double) ? *(const double *)address
                                                      : *(const long double *)address;
    char type = tolower(specification.type);
    int precision = resolve(context, specification.precision);
    if (precision < 0 && type && type != 'a') precision = 6;
    if (precision > MAX_PRECISION) precision = MAX_PRECISION;
    Notation notation = type == 'a'     ? HEX_NOTATION
                        : type == 'e'   ? SCIENTIFIC_NOTATION
                        : type == 'f'   ? FIXED_NOTATION
                        : precision < 0 ? SHORTER_NOTATION
                                        : GENERAL_NOTATION;

    char text[MAX_FLOAT_SIZE + (precision > 0 ? precision : 0)];
    size_t size = __minicpp_float_to_chars(text, sizeof text, __builtin_fabsl(value), type_size, notation, precision);
    text[size] = '\0';
    if (specification.is_alternate && isfinite(value)) {
        size = make_alternate(text, size, type == 'a' ? 'p' : 'e', type == 'g' ? precision : 0);
    }
    specification.pads_with_zeros &= isfinite(value);
    match_case(&specification, text, size);
    write_field(context, &specification, '>', sign_of(&specification, signbit(value)), text, size);
}

void __minicpp_format_write(Context *context, const Specification *given, const Argument *argument) {
    Specification specification = *given;
    uint64_t bits = argument->bits;
    switch (argument->kind) {
    case TEXT: {
        require_type(given, "s?");
        const char *text = (const char *)bits;
        size_t size = argument->detail == (size_t)-1 ? strlen(text) : argument->detail;
        return given->type == '?' ? write_escaped(context, given, text, size, '"')
                                  : write_text(context, given, text, size);
    }
    case FLOATING:
        require_type(given, "aAeEfFgG");
        return write_floating(context, specification, (const void *)bits, argument->detail);
    case POINTER:
        require_type(given, "pP");
        specification.type = given->type ? given->type : 'p';
        specification.is_alternate = true;
        return write_integer(context, &specification, bits, false);
    case BOOLEAN:
        if (!given->type || given->type == 's') return write_text(context, given, bits ? "true" : "false", 5 - bits);
        break;
    case CHARACTER:
        if (given->type == '?') return write_escaped(context, given, &(char){bits}, 1, '\'');
        if (!given->type) specification.type = 'c';
        bits = (unsigned char)bits;
        break;
    default: break;
    }
    require_type(given, "bBcdoxX");
    bool is_negative = argument->kind == SIGNED && (int64_t)bits < 0;
    write_integer(context, &specification, is_negative ? -bits : bits, is_negative);
}

/* ---- The format string ---- */

static void replace_field(Context *context, ParseContext *parse) {
    const Argument *argument = argument_at(context, parse_argument_index(parse));
    if (!accept(parse, ":") && peek(parse) != '}') fail("a '{' lacks its '}'");
    if (argument->kind == CUSTOM) {
        ((CustomFormatter *)argument->detail)((const void *)argument->bits, parse, context);
    } else {
        Specification specification;
        parse_specification(parse, &specification);
        __minicpp_format_write(context, &specification, argument);
    }
    if (!accept(parse, "}")) fail("a format specification is invalid or lacks its '}'");
}

void __minicpp_format(String *output, const char *text, size_t size, const Argument *arguments, size_t count) {
    Context context = {output, arguments, count};
    ParseContext parse = {text, text + size};
    while (parse.next < parse.end) {
        const char *start = parse.next;
        while (parse.next < parse.end && *parse.next != '{' && *parse.next != '}') parse.next++;
        append(&context, start, parse.next - start);
        if (parse.next == parse.end) break;

        char brace = *parse.next++;
        if (peek(&parse) == brace) {
            append(&context, parse.next++, 1);
        } else if (brace == '{') {
            replace_field(&context, &parse);
        } else {
            fail("a '}' lacks its '{'");
        }
    }
}
