/* The parts of a pattern that stand for one character: escapes, classes and bracket expressions. */
#include <strings.h>

#include "parser.h"

/* ---- Escapes ---- */

static unsigned read_digits(Parser *parser, int least, int most, unsigned base) {
    unsigned value = 0;
    for (int count = 0; count < most; count++, take(parser)) {
        long character = peek(parser);
        unsigned digit = is_one_of(character, "0123456789") ? character - '0'
                         : is_one_of(character, "abcdefABCDEF") ? (character | 0x20) - 'a' + 10
                                                                : base;
        if (digit >= base && count < least) refuse(parser, BAD_ESCAPE);
        if (digit >= base) break;
        value = value * base + digit;
    }
    return value;
}

unsigned __minicpp_regex_escaped_character(Parser *parser) {
    static const char letters[] = "bfnrtva", meanings[] = "\b\f\n\r\t\v\a";
    bool is_ecmascript = !has_option(parser, POSIX_GRAMMARS), is_awk = has_option(parser, AWK);
    if (is_awk && is_one_of(peek(parser), "01234567")) return read_digits(parser, 1, 3, 8);
    long character = take(parser);
    if (character == END) refuse(parser, BAD_ESCAPE);
    if (is_one_of(character, is_awk ? letters : is_ecmascript ? "bfnrtv" : ""))
        return meanings[strchr(letters, character) - letters];
    if (!is_ecmascript) {
        if (is_word_character(character)) refuse(parser, BAD_ESCAPE);
        return character;
    }
    switch (character) {
    case '0': return 0;
    case 'x': return read_digits(parser, 2, 2, 16);
    case 'u': return read_digits(parser, 4, 4, 16);
    case 'c':
        if (peek(parser) == END || other_case(peek(parser)) == peek(parser)) refuse(parser, BAD_ESCAPE);
        return take(parser) % 32;
    default: return character;
    }
}

/* ---- Sets. Only the latest one is ever added to. ---- */

static Set *latest_set(Parser *parser) {
    return &parser->program->sets.items[parser->program->sets.count - 1];
}

static int begin_set(Parser *parser) {
    Program *program = parser->program;
    *APPEND(parser, program->sets) = (Set){.first_range = program->ranges.count};
    return program->sets.count - 1;
}

static void add_range(Parser *parser, unsigned first, unsigned last) {
    Set *set = latest_set(parser);
    const unsigned char *translation = parser->program->translation;
    bool has_translation[256] = {0};
    for (unsigned character = first; character <= last && character < 256; character++) {
        set->has[character] = has_translation[translation[character]] = true;
    }
    for (unsigned character = 0; parser->program->translates && character < 256; character++) {
        set->has[character] |= has_translation[translation[character]];
    }
    if (last < 256) return;
    *APPEND(parser, parser->program->ranges) = (Range){first, last};
    set->range_count++;
}

static void invert(Set *set) {
    for (int character = 0; character < 256; character++) set->has[character] ^= true;
    set->is_inverted = true;
}

/* The classes of the classic locale, each as pairs of a first and a last character. */
static const struct {
    const char *name, *ranges;
} CLASSES[] = {
    {"alnum", "09AZaz"}, {"alpha", "AZaz"},     {"blank", "\t\t  "},  {"cntrl", "\x01\x1f\x7f\x7f"},
    {"digit", "09"},     {"d", "09"},           {"graph", "!~"},      {"lower", "az"},
    {"print", " ~"},     {"punct", "!/:@[`{~"}, {"s", "\t\r  "},      {"space", "\t\r  "},
    {"upper", "AZ"},     {"w", "09AZ__az"},     {"xdigit", "09AFaf"},
};

static void add_class_of_traits(Parser *parser, const char *name, bool is_inverted) {
    bool members[256];
    if (!parser->traits->list_class(parser->traits, name, has_option(parser, IGNORE_CASE), members))
        refuse(parser, BAD_CLASS);
    for (int character = 0; character < 256; character++) {
        latest_set(parser)->has[character] |= members[character] != is_inverted;
    }
    if (is_inverted) add_range(parser, 256, UINT_MAX);
}

static void add_class(Parser *parser, const char *name, bool is_inverted) {
    if (parser->traits) return add_class_of_traits(parser, name, is_inverted);
    size_t index = 0;
    while (strcasecmp(CLASSES[index].name, name) != 0) {
        if (++index == sizeof CLASSES / sizeof *CLASSES) refuse(parser, BAD_CLASS);
    }
    unsigned gap_start = 0;
    for (const char *range = CLASSES[index].ranges; *range; gap_start = range[1] + 1, range += 2) {
        /* No string can hold the first control character. */
        if (!is_inverted) add_range(parser, range[0] == 1 ? 0 : range[0], range[1]);
        if (is_inverted) add_range(parser, gap_start, range[0] - 1);
    }
    if (is_inverted) add_range(parser, gap_start, UINT_MAX);
}

static void add_class_escape(Parser *parser, int letter) {
    add_class(parser, (char[]){letter | 0x20, 0}, letter < 'a');
}

int __minicpp_regex_set_of(Parser *parser, unsigned character) {
    int set = begin_set(parser);
    add_range(parser, character, character);
    return set;
}

int __minicpp_regex_class_escape(Parser *parser, int letter) {
    int set = begin_set(parser);
    add_class_escape(parser, letter);
    return set;
}

int __minicpp_regex_any_character(Parser *parser) {
    int set = begin_set(parser);
    if (has_option(parser, POSIX_GRAMMARS)) {
        add_range(parser, 0, 0);
    } else {
        add_range(parser, '\n', '\n'), add_range(parser, '\r', '\r'), add_range(parser, 0x2028, 0x2029);
    }
    invert(latest_set(parser));
    return set;
}

/* ---- Bracket expressions ---- */

/* Reads up to and including `closer`, which is ":]", ".]" or "=]". */
static void read_name(Parser *parser, const char *closer, char name[static 32], RegexError error) {
    size_t size = 0;
    while (!accept(parser, closer)) {
        long character = take(parser);
        if (character == END || character > 127 || size == 31) refuse(parser, character == END ? BAD_BRACKET : error);
        name[size++] = character;
    }
    name[size] = 0;
}

/* POSIX's names for the characters of ASCII, in order. A letter's name is itself. */
static const char CHARACTER_NAMES[] =
    "NUL SOH STX ETX EOT ENQ ACK alert backspace tab newline vertical-tab form-feed carriage-return SO SI DLE DC1 DC2 "
    "DC3 DC4 NAK SYN ETB CAN EM SUB ESC IS4 IS3 IS2 IS1 space exclamation-mark quotation-mark number-sign dollar-sign "
    "percent-sign ampersand apostrophe left-parenthesis right-parenthesis asterisk plus-sign comma hyphen period slash "
    "zero one two three four five six seven eight nine colon semicolon less-than-sign equals-sign greater-than-sign "
    "question-mark commercial-at A B C D E F G H I J K L M N O P Q R S T U V W X Y Z left-square-bracket backslash "
    "right-square-bracket circumflex underscore grave-accent a b c d e f g h i j k l m n o p q r s t u v w x y z "
    "left-curly-bracket vertical-line right-curly-bracket tilde DEL ";

/* Yields -1 for an unknown name. */
int __minicpp_regex_named_character(const char *name) {
    size_t size = strlen(name);
    if (size == 1) return *name;
    int character = 0;
    for (const char *known = CHARACTER_NAMES; *known; known = strchr(known, ' ') + 1, character++) {
        if (strncmp(known, name, size) == 0 && known[size] == ' ') return character;
    }
    return -1;
}

/* Yields the character that a member stands for, or END if it was a class, which has then been added. */
static long read_member(Parser *parser) {
    char name[32];
    if (accept(parser, "[:")) {
        read_name(parser, ":]", name, BAD_CLASS);
        add_class(parser, name, false);
        return END;
    } else if (is_at(parser, "[.") || is_at(parser, "[=")) {
        take(parser);
        read_name(parser, take(parser) == '.' ? ".]" : "=]", name, BAD_COLLATE);
        int character = __minicpp_regex_named_character(name);
        if (character < 0) refuse(parser, BAD_COLLATE);
        return character;
    } else if (!has_option(parser, POSIX_GRAMMARS & ~AWK) && accept(parser, "\\")) {
        if (has_option(parser, AWK) || !is_one_of(peek(parser), "dDsSwW"))
            return __minicpp_regex_escaped_character(parser);
        add_class_escape(parser, take(parser));
        return END;
    }
    if (peek(parser) == END) refuse(parser, BAD_BRACKET);
    return take(parser);
}

int __minicpp_regex_brackets(Parser *parser) {
    int set = begin_set(parser);
    bool is_inverted = accept(parser, "^");
    /* In POSIX's grammars a ']' that comes first is a member. */
    for (bool may_close = !has_option(parser, POSIX_GRAMMARS); !(may_close && accept(parser, "]")); may_close = true) {
        long first = read_member(parser), last = first;
        if (!is_at(parser, "-]") && accept(parser, "-")) {
            last = read_member(parser);
            if (first == END || last < first) refuse(parser, BAD_RANGE);
        }
        if (first != END) add_range(parser, first, last);
    }
    if (is_inverted) invert(latest_set(parser));
    return set;
}
