/* A compiled regular expression: a program for the backtracking machine of match.c. See include/regex. */
#pragma once

#include <limits.h>

#include "library/strings/basic_string.h"

/* regex_constants::syntax_option_type, match_flag_type and error_type */
enum {
    IGNORE_CASE = 1 << 0,
    NO_SUBEXPRESSIONS = 1 << 1,
    BASIC = 1 << 5,
    EXTENDED = 1 << 6,
    AWK = 1 << 7,
    GREP = 1 << 8,
    EGREP = 1 << 9,
    MULTILINE = 1 << 11,
    POSIX_GRAMMARS = BASIC | EXTENDED | AWK | GREP | EGREP,
};
enum { NOT_BOL = 1, NOT_EOL = 2, NOT_BOW = 4, NOT_EOW = 8, NOT_NULL = 32, CONTINUOUS = 64, PREVIOUS_AVAILABLE = 128 };
typedef enum RegexError {
    BAD_COLLATE, BAD_CLASS, BAD_ESCAPE, BAD_BACKREFERENCE, BAD_BRACKET, BAD_PARENTHESIS, BAD_BRACE, BAD_COUNT,
    BAD_RANGE, NO_SPACE, BAD_REPEAT, TOO_COMPLEX, TOO_DEEP,
} RegexError;

typedef enum Operation {
    /* Each of these takes characters, or fails. */
    CHARACTER,     /* the one that is `operand` */
    ONE_OF,        /* one of the set `operand` */
    RUN_OF,        /* from `least` to `most` of that set */
    BACKREFERENCE, /* what the group `operand` matched */
    /* Each of these tests the place. */
    AT_LINE_START,
    AT_LINE_END,
    AT_WORD_EDGE,  /* or, if `is_inverted`, not at one */
    LOOK_AHEAD,    /* Its body follows and ends with ACCEPT. It goes on at `distance`. */
    /* Control */
    MARK,          /* Records the place in the register `operand`. */
    CHOOSE,        /* Goes on, and at `distance` if that fails. */
    JUMP,
    LOOP_START,    /* Zeroes the count in the register `operand`. The next register has where the round began. */
    LOOP_TEST,     /* Goes on into another round, or leaves by `distance`. It tries the other way if that fails. */
    LOOP_ROUND,    /* Counts the round, and forgets the groups from `least` up to `most`. */
    LOOP_REPEAT,   /* Jumps back to LOOP_TEST. */
    ACCEPT,
} Operation;

enum { UNBOUNDED = INT_MAX };

/* Jumps are relative, so that compiling can insert code before code. */
typedef struct Instruction {
    Operation operation : 8;
    /* For a repetition: whether it prefers fewer rounds. */
    bool is_inverted;
    int operand, distance;
    int least, most;
} Instruction;

typedef struct Range {
    unsigned first, last;
} Range;

/* Characters above 255 are in the set if they are in one of its ranges or, if it is inverted, in none. */
typedef struct Set {
    bool has[256];
    bool is_inverted;
    int first_range, range_count;
} Set;

/* A program's own regex_traits, which decide for the first 256 characters. See include/bits/basic_regex.h. */
typedef struct Traits {
    unsigned (*translate)(const struct Traits *, unsigned character, bool ignores_case);
    /* Fills `members`, or yields false for an unknown name. */
    bool (*list_class)(const struct Traits *, const char *name, bool ignores_case, bool members[256]);
} Traits;

#define LIST(Element)        \
    struct {                 \
        Element *items;      \
        int count, capacity; \
    }

typedef struct Program {
    /* The header reads this, which counts the whole match as group 0. */
    int group_count;
    int references, options;
    /* Two for each group, and two for each loop. */
    int register_count;
    size_t width;
    LIST(Instruction) code;
    LIST(Set) sets;
    LIST(Range) ranges;
    /* The characters that a match can begin with. All, if it can be empty. */
    bool can_start_with[256];
    /* Two characters match if they have the same translation. */
    unsigned char translation[256];
    /* Whether any two do. */
    bool translates;
    bool is_in_words[256];
} Program;

void __minicpp_regex_release(Program *program);
_Noreturn void __minicpp_throw_regex_error(RegexError code);

static inline bool is_word_character(unsigned character) {
    return character == '_' || character - '0' < 10 || (character | 0x20) - 'a' < 26;
}

/* The other case of a letter, in the classic locale. */
static inline unsigned other_case(unsigned character) {
    return (character | 0x20) - 'a' < 26 ? character ^ 0x20 : character;
}
