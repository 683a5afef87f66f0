/* std::format: the format string, the standard specifications, and the built-in types. */
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <wchar.h>

#include "format.h"
#include "library/exceptions/derived_error.h"
#include "library/numbers/charconv.h"
#include "library/numbers/digits.h"

/* ---- std::format_error ---- */

static const SingleBaseTypeInfo error_type = DERIVED_CLASS("NSt9__minicpp12format_errorE", runtime_error_type);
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

/* The choices are a literal, so this becomes a few comparisons. */
static inline __attribute__((always_inline)) bool is_one_of(char character, const char *choices) {
    bool is_found = false;
#pragma GCC unroll 32
    for (size_t index = 0; index < strlen(choices); index++) is_found = is_found || character == choices[index];
    return is_found;
}

/* Takes the next character if it is one of `choices`. */
static inline __attribute__((always_inline)) char accept(ParseContext *parse, const char *choices) {
    return is_one_of(peek(parse), choices) ? *parse->next++ : '\0';
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static int parse_number(ParseContext *parse) {
    long value = 0;
    while (is_digit(peek(parse))) {
        value = value * 10 + *parse->next++ - '0';
        if (value > INT_MAX) fail("a number in the format string is too large");
    }
    return value;
}

static int parse_argument_index(ParseContext *parse) {
    bool is_numbered = is_digit(peek(parse));
    if (is_numbered ? parse->next_index > 0 : parse->next_index < 0) {
        fail("numbered and unnumbered arguments are mixed");
    }
    if (!is_numbered) return parse->next_index++;
    parse->next_index = -1;
    return accept(parse, "0") ? 0 : parse_number(parse);
}

static Amount parse_amount(ParseContext *parse) {
    if (is_digit(peek(parse))) return (Amount){parse_number(parse), LITERAL};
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
        if (peek(parse) == '{') fail("a brace cannot be the fill character");
        memcpy(specification->fill, parse->next, fill_size);
        parse->next += fill_size;
    }
    specification->align = accept(parse, "<^>");
    specification->sign = accept(parse, "+- ");
    specification->is_alternate = accept(parse, "#");
    specification->pads_with_zeros = accept(parse, "0");
    if (peek(parse) == '0') fail("a width cannot start with '0'");
    specification->width = parse_amount(parse);
    if (accept(parse, ".")) {
        specification->precision = parse_amount(parse);
        if (specification->precision.source == ABSENT) fail("'.' lacks its precision");
    }
    specification->is_localized = accept(parse, "L");
    specification->type = accept(parse, "aAbBcdeEfFgGopPsxX?");
}

/* ---- Writing ---- */

enum { LINE_SIZE = 64 };

const Argument *__minicpp_format_argument(const Context *context, size_t index) {
    if (index >= context->argument_count) fail("there are too few arguments");
    return &context->arguments[index];
}

/* Returns -1 if it is absent. */
static int resolve(const Context *context, Amount amount) {
    if (amount.source != FROM_ARGUMENT) return amount.source == LITERAL ? amount.value : -1;
    const Argument *argument = __minicpp_format_argument(context, amount.value);
    if ((argument->kind != SIGNED && argument->kind != UNSIGNED) || argument->detail > 8 || argument->bits > INT_MAX) {
        fail("a width or precision must be a non-negative integer");
    }
    return argument->bits;
}

void __minicpp_format_append(Context *context, const char *text, size_t size) {
    if (context->character_width == 1) return __minicpp_string_append(context->output, text, size, 1);
    for (const char *end = text + size; text < end;) {
        Decoded character = __minicpp_decode_utf8(text, end);
        __minicpp_string_push_back(context->output, character.code, context->character_width);
        text += character.size;
    }
}

/* Lengthens a narrow output by `count` characters, and returns where they are to be written. */
static inline char *extend(String *output, size_t count) {
    size_t size = output->size;
    /* Room for a line at once spares most texts a second move. */
    if (UNLIKELY(count > capacity(output, 1) - size)) __minicpp_string_reserve(output, size + count + LINE_SIZE, 1);
    set_size(output, size + count, 1);
    return output->data + size;
}

static inline void append(Context *context, const char *text, size_t size) {
    if (size == 0) return;
    if (LIKELY(context->character_width == 1)) move_bytes(extend(context->output, size), text, size);
    else __minicpp_format_append(context, text, size);
}

const char *__minicpp_format_narrow(const Context *context, const void *text, size_t *size, String *storage) {
    bool is_narrow = context->character_width == 1;
    if (*size == (size_t)-1) *size = is_narrow ? strlen(text) : wcslen(text);
    if (is_narrow) return text;
    for (size_t index = 0; index < *size; index++) __minicpp_append_utf8(storage, ((const wchar_t *)text)[index]);
    *size = storage->size;
    return storage->data;
}

static void repeat(Context *context, const char *text, long count) {
    /* The fill may be a null character. */
    size_t size = text[1] ? strlen(text) : 1;
    if (count > 0 && size == 1 && context->character_width == 1) memset(extend(context->output, count), *text, count);
    else while (count-- > 0) append(context, text, size);
}

/* The size of the longest start of the text that fits in `*columns`, which are reduced by what it takes. */
static size_t fit(const char *text, size_t size, long *columns) {
    size_t shown = 0;
    while (shown < size && *columns > 0) {
        Decoded character = text[shown] >= 0 ? (Decoded){0, 1} : __minicpp_decode_utf8(text + shown, text + size);
        int width = character.size == 1 ? 1 : __minicpp_display_width(character.code);
        if (width > *columns) break;
        *columns -= width;
        shown += character.size;
    }
    return shown;
}

/* The sign and base of a number are its `prefix`. */
static void write_field(Context *context, const Specification *specification, char default_align, const char *prefix,
                        const char *text, size_t size) {
    size_t prefix_size = *prefix ? strlen(prefix) : 0;
    if (specification->width.source == ABSENT) {
        append(context, prefix, prefix_size);
        return append(context, text, size);
    }
    long padding = resolve(context, specification->width) - (long)prefix_size;
    if (fit(text, size, &padding) < size) padding = 0;
    bool uses_zeros = specification->pads_with_zeros && !specification->align;
    char align = specification->align ? specification->align : default_align;
    long before = align == '>' ? padding : align == '^' ? padding / 2 : 0;

    if (padding > 0 && !uses_zeros) repeat(context, specification->fill, before);
    append(context, prefix, prefix_size);
    if (padding > 0 && uses_zeros) repeat(context, "0", padding);
    append(context, text, size);
    if (padding > 0 && !uses_zeros) repeat(context, specification->fill, padding - before);
}

static void release_locale(Locale **locale) {
    __minicpp_locale_release(*locale);
}

static void write_punctuated(Context *context, const Specification *specification, char default_align,
                             const char *prefix, const char *text, size_t size) {
    __attribute__((cleanup(release_locale))) Locale *locale =
        context->locale ? __minicpp_locale_share(*context->locale) : __minicpp_locale_global();
    const StreamFacets *facets = locale ? locale->stream_facets[context->character_width > 1] : NULL;
    if (!facets) return write_field(context, specification, default_align, prefix, text, size);

    __attribute__((cleanup(__minicpp_string_destroy))) String wide = {.data = wide.local};
    __attribute__((cleanup(__minicpp_string_destroy))) String narrow = {.data = narrow.local};
    facets->punctuate(&locale, text, size, &wide);
    for (size_t index = 0; index < wide.size; index++) {
        wchar_t character = ((const wchar_t *)wide.data)[index];
        if (context->character_width == 1) __minicpp_string_push_back(&narrow, character, 1);
        else __minicpp_append_utf8(&narrow, character);
    }
    write_field(context, specification, default_align, prefix, narrow.data, narrow.size);
}

/* With 'L', a program's own `numpunct` has its say about the text of a number or a bool. */
static void write_localized(Context *context, const Specification *specification, char default_align,
                            const char *prefix, const char *text, size_t size) {
    (specification->is_localized ? write_punctuated : write_field)(context, specification, default_align, prefix, text,
                                                                   size);
}

static inline __attribute__((always_inline)) void require_type(const Specification *specification,
                                                               const char *allowed) {
    if (specification->type && !is_one_of(specification->type, allowed)) {
        fail("the presentation type does not suit the argument");
    }
}

static const char *sign_of(const Specification *specification, bool is_negative) {
    return is_negative ? "-" : specification->sign == '+' ? "+" : specification->sign == ' ' ? " " : "";
}

static void match_case(const Specification *specification, char *text, size_t size) {
    if (!is_one_of(specification->type, "ABEFGPX")) return;
    for (size_t index = 0; index < size; index++) text[index] = toupper(text[index]);
}

static void refuse_number_options(const Specification *specification) {
    if (specification->sign || specification->is_alternate || specification->pads_with_zeros) {
        fail("a sign, '#' and '0' suit only numbers");
    }
}

static void write_text(Context *context, const Specification *specification, const char *text, size_t size) {
    refuse_number_options(specification);
    long precision = resolve(context, specification->precision);
    write_field(context, specification, '<', "", text, precision < 0 ? size : fit(text, size, &precision));
}

void __minicpp_format_pad(Context *context, const Specification *specification, size_t start) {
    if (specification->width.source == ABSENT) return;
    size_t width = context->character_width, size = context->output->size - start;
    __attribute__((cleanup(__minicpp_string_destroy))) String field = {.data = field.local};
    const char *text = __minicpp_format_narrow(context, context->output->data + start * width, &size, &field);
    if (width == 1) __minicpp_string_append(&field, text, size, 1);
    set_size(context->output, start, width);
    write_field(context, specification, '<', "", field.data, field.size);
}

/* The text between quotes, as a literal would spell it. */
static void write_escaped(Context *context, const Specification *specification, const char *text, size_t size,
                          char quote) {
    __attribute__((cleanup(__minicpp_string_destroy))) String literal = {.data = literal.local};
    __minicpp_string_push_back(&literal, quote, 1);
    for (const char *end = text + size; text < end;) {
        Decoded character = __minicpp_decode_utf8(text, end);
        uint32_t code = character.code;
        char letter = code == '\t'                              ? 't'
                      : code == '\n'                            ? 'n'
                      : code == '\r'                            ? 'r'
                      : code == (uint32_t)quote || code == '\\' ? code
                                                                : 0;
        bool is_control = code < ' ' || (code >= 0x7f && code <= 0xa0);
        char spelling[16] = {0};
        if (letter) sprintf(spelling, "\\%c", letter);
        else if (!character.is_valid || is_control) sprintf(spelling, "\\%c{%x}", character.is_valid ? 'u' : 'x', code);
        else memcpy(spelling, text, character.size);
        __minicpp_string_append(&literal, spelling, strlen(spelling), 1);
        text += character.size;
    }
    __minicpp_string_push_back(&literal, quote, 1);
    write_text(context, specification, literal.data, literal.size);
}

static void write_character(Context *context, const Specification *specification, uint32_t code) {
    __attribute__((cleanup(__minicpp_string_destroy))) String text = {.data = text.local};
    if (context->character_width == 1) __minicpp_string_push_back(&text, code, 1);
    else __minicpp_append_utf8(&text, code);
    if (specification->type == '?') write_escaped(context, specification, text.data, text.size, '\'');
    else write_text(context, specification, text.data, text.size);
}

static size_t write_digits(char digits[static 128], unsigned __int128 size, int base) {
    if (size <= UINT64_MAX) return __minicpp_integer_to_chars(digits, 64, size, false, base);
    size_t count = write_digits(digits, size / base, base);
    digits[count] = "0123456789abcdef"[size % base];
    return count + 1;
}

static void write_integer(Context *context, const Specification *specification, unsigned __int128 size,
                          bool is_negative) {
    char type = specification->type | 0x20;
    if (type == 'c') {
        uint32_t largest = context->character_width == 1 ? CHAR_MAX : WCHAR_MAX;
        if (size > largest + is_negative) fail("the integer is too large for a character");
        return write_character(context, specification, is_negative ? -size : size);
    }
    int base = type == 'b' ? 2 : type == 'o' ? 8 : type == 'x' || type == 'p' ? 16 : 10;
    char prefix[4] = {*sign_of(specification, is_negative)}, digits[128];
    if (specification->is_alternate) {
        char *mark = prefix + (*prefix != '\0');
        if (base != 10 && (base != 8 || size != 0)) mark[0] = '0';
        if (base == 2 || base == 16) mark[1] = base == 2 ? 'b' : 'x';
        match_case(specification, mark, 2);
    }
    size_t count = write_digits(digits, size, base);
    match_case(specification, digits, count);
    write_localized(context, specification, '>', prefix, digits, count);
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
    char type = specification.type ? specification.type | 0x20 : 0;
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
        size = make_alternate(text, size, type == 'a' ? 'p' : 'e', notation == GENERAL_NOTATION && type ? precision : 0);
    }
    specification.pads_with_zeros &= isfinite(value);
    match_case(&specification, text, size);
    specification.is_localized &= isfinite(value);
    write_localized(context, &specification, '>', sign_of(&specification, signbit(value)), text, size);
}

static void write_string(Context *context, const Specification *specification, const Argument *argument) {
    require_type(specification, "s?");
    __attribute__((cleanup(__minicpp_string_destroy))) String storage = {.data = storage.local};
    size_t size = argument->detail;
    const char *text = __minicpp_format_narrow(context, (const void *)argument->bits, &size, &storage);
    if (specification->type == '?') write_escaped(context, specification, text, size, '"');
    else write_text(context, specification, text, size);
}

void __minicpp_format_write(Context *context, const Specification *given, const Argument *argument) {
    Kind kind = argument->kind;
    if (given->is_localized && kind >= TEXT) fail("'L' suits only numbers");
    if (kind == TEXT) return write_string(context, given, argument);
    if (kind == FLOATING) {
        require_type(given, "aAeEfFgG");
        return write_floating(context, *given, (const void *)argument->bits, argument->detail);
    }
    if (given->precision.source != ABSENT) fail("only a floating-point number or a text has a precision");
    uint64_t bits = argument->bits;
    if (kind == POINTER) {
        require_type(given, "pP");
        if (given->sign || given->is_alternate) fail("a sign and '#' suit only numbers");
        Specification specification = *given;
        specification.type = given->type ? given->type : 'p';
        specification.is_alternate = true;
        return write_integer(context, &specification, bits, false);
    }
    if (kind == BOOLEAN && (!given->type || given->type == 's')) {
        refuse_number_options(given);
        return write_localized(context, given, '<', "", bits ? "true" : "false", 5 - bits);
    }
    if (kind == CHARACTER && (!given->type || is_one_of(given->type, "c?"))) return write_character(context, given, bits);

    require_type(given, "bBcdoxX");
    if (kind == BOOLEAN) require_type(given, "bBdoxX");
    __int128 value = argument->detail > 8 ? *(const __int128 *)bits : kind == SIGNED ? (__int128)(int64_t)bits : bits;
    bool is_negative = kind == SIGNED && value < 0;
    write_integer(context, given, is_negative ? -(unsigned __int128)value : (unsigned __int128)value, is_negative);
}

/* ---- The format string ---- */

static void replace_field(Context *context, ParseContext *parse) {
    const Argument *argument = __minicpp_format_argument(context, parse_argument_index(parse));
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

void __minicpp_format(const char *text, size_t size, Context *context) {
    ParseContext parse = {text, text + size};
    while (parse.next < parse.end) {
        const char *start = parse.next;
        while (parse.next < parse.end && *parse.next != '{' && *parse.next != '}') parse.next++;
        append(context, start, parse.next - start);
        if (parse.next == parse.end) break;

        char brace = *parse.next++;
        if (peek(&parse) == brace) {
            append(context, parse.next++, 1);
        } else if (brace == '{') {
            replace_field(context, &parse);
        } else {
            fail("a '}' lacks its '{'");
        }
    }
}
