/* Compiles a pattern by recursive descent. The six grammars differ in a few spellings, and share the rest. */
#include "parser.h"

enum { NESTING_LIMIT = 2000 };

/* ---- Emitting code ---- */

static int here(const Parser *parser) {
    return parser->program->code.count;
}

static Instruction *code_at(Parser *parser, int index) {
    return &parser->program->code.items[index];
}

static void insert(Parser *parser, int index, Instruction instruction) {
    APPEND(parser, parser->program->code);
    memmove(code_at(parser, index + 1), code_at(parser, index), (here(parser) - 1 - index) * sizeof instruction);
    *code_at(parser, index) = instruction;
}

static void emit(Parser *parser, Operation operation, int operand) {
    insert(parser, here(parser), (Instruction){operation, .operand = operand});
}

static void emit_character(Parser *parser, unsigned character) {
    if (parser->program->translates) {
        emit(parser, ONE_OF, __minicpp_regex_set_of(parser, character));
    } else {
        emit(parser, CHARACTER, character);
    }
}

/* ---- Spellings ---- */

static bool is_basic(const Parser *parser) {
    return has_option(parser, BASIC | GREP);
}

/* The basic grammar puts a backslash before these. */
static const char *spelling(const Parser *parser, const char *escaped) {
    return is_basic(parser) ? escaped : escaped + 1;
}

static bool is_at_separator(const Parser *parser) {
    return (!is_basic(parser) && is_at(parser, "|")) || (has_option(parser, GREP | EGREP) && is_at(parser, "\n"));
}

static bool is_at_sequence_end(const Parser *parser) {
    return peek(parser) == END || is_at_separator(parser) || is_at(parser, spelling(parser, "\\)"));
}

static int read_number(Parser *parser, RegexError error) {
    if (!is_one_of(peek(parser), "0123456789")) refuse(parser, peek(parser) == END ? BAD_BRACE : error);
    long number = 0;
    while (is_one_of(peek(parser), "0123456789")) {
        number = number * 10 + take(parser) - '0';
        if (number >= UNBOUNDED) refuse(parser, error);
    }
    return number;
}

/* ---- The grammar ---- */

static void alternatives(Parser *parser);

static void parenthesised(Parser *parser) {
    if (++parser->depth > NESTING_LIMIT) refuse(parser, TOO_DEEP);
    alternatives(parser);
    if (!accept(parser, spelling(parser, "\\)"))) refuse(parser, BAD_PARENTHESIS);
    parser->depth--;
}

static void group(Parser *parser) {
    bool is_ecmascript = !has_option(parser, POSIX_GRAMMARS);
    if ((is_ecmascript && accept(parser, "?:")) || has_option(parser, NO_SUBEXPRESSIONS)) return parenthesised(parser);
    if (is_ecmascript && is_at(parser, "?")) refuse(parser, BAD_PARENTHESIS);
    int number = ++parser->groups;
    emit(parser, MARK, 2 * number);
    parenthesised(parser);
    emit(parser, MARK, 2 * number + 1);
}

/* Yields false if no assertion comes next. */
static bool assertion(Parser *parser, bool is_first) {
    int start = here(parser);
    if ((is_first || !is_basic(parser)) && accept(parser, "^")) return emit(parser, AT_LINE_START, 0), true;
    if (accept(parser, "$")) {
        bool is_literal = is_basic(parser) && !is_at_sequence_end(parser);
        if (is_literal) parser->next -= parser->program->width;
        if (!is_literal) emit(parser, AT_LINE_END, 0);
        return !is_literal;
    }
    if (has_option(parser, POSIX_GRAMMARS)) return false;
    bool is_inverted = is_at(parser, "\\B") || is_at(parser, "(?!");
    if (accept(parser, "\\b") || accept(parser, "\\B")) {
        emit(parser, AT_WORD_EDGE, 0);
    } else if (accept(parser, "(?=") || accept(parser, "(?!")) {
        emit(parser, LOOK_AHEAD, 0);
        parenthesised(parser);
        emit(parser, ACCEPT, 0);
        code_at(parser, start)->distance = here(parser) - start;
    } else {
        return false;
    }
    code_at(parser, start)->is_inverted = is_inverted;
    return true;
}

static void escape(Parser *parser) {
    bool is_ecmascript = !has_option(parser, POSIX_GRAMMARS);
    if (!has_option(parser, AWK) && is_one_of(peek(parser), "123456789")) {
        int number = is_ecmascript ? read_number(parser, BAD_BACKREFERENCE) : take(parser) - '0';
        if (number > parser->groups) refuse(parser, BAD_BACKREFERENCE);
        emit(parser, BACKREFERENCE, number);
    } else if (is_ecmascript && is_one_of(peek(parser), "dDsSwW")) {
        emit(parser, ONE_OF, __minicpp_regex_class_escape(parser, take(parser)));
    } else {
        emit_character(parser, __minicpp_regex_escaped_character(parser));
    }
}

static void atom(Parser *parser) {
    if (accept(parser, spelling(parser, "\\("))) return group(parser);
    if (is_at(parser, spelling(parser, "\\{")) || (!is_basic(parser) && is_one_of(peek(parser), "*+?")))
        refuse(parser, BAD_REPEAT);
    long character = take(parser);
    switch (character) {
    case '.': return emit(parser, ONE_OF, __minicpp_regex_any_character(parser));
    case '[': return emit(parser, ONE_OF, __minicpp_regex_brackets(parser));
    case '\\': return escape(parser);
    default: return emit_character(parser, character);
    }
}

/* Yields false if no quantifier comes next. */
static bool quantifier(Parser *parser, Instruction *repetition) {
    *repetition = (Instruction){.least = 0, .most = UNBOUNDED};
    if (accept(parser, spelling(parser, "\\{"))) {
        const char *closer = spelling(parser, "\\}");
        repetition->least = repetition->most = read_number(parser, BAD_COUNT);
        if (accept(parser, ",")) repetition->most = is_at(parser, closer) ? UNBOUNDED : read_number(parser, BAD_COUNT);
        if (peek(parser) == END) refuse(parser, BAD_BRACE);
        if (!accept(parser, closer) || repetition->most < repetition->least) refuse(parser, BAD_COUNT);
    } else if (!is_basic(parser) && accept(parser, "+")) {
        repetition->least = 1;
    } else if (!is_basic(parser) && accept(parser, "?")) {
        repetition->most = 1;
    } else if (!accept(parser, "*")) {
        return false;
    }
    repetition->is_inverted = !has_option(parser, POSIX_GRAMMARS) && accept(parser, "?");
    return true;
}

/* Makes the code from `start` on repeat. Its groups are those after `groups_before`. */
static void repeat(Parser *parser, int start, int groups_before, Instruction repetition) {
    Instruction *only = here(parser) == start + 1 ? code_at(parser, start) : NULL;
    if (only && (only->operation == CHARACTER || only->operation == ONE_OF)) {
        repetition.operation = RUN_OF;
        repetition.operand = only->operation == ONE_OF ? only->operand : __minicpp_regex_set_of(parser, only->operand);
        *only = repetition;
        return;
    }
    /* The groups are not all counted yet, so loops take the negative registers. */
    int counter = -(parser->loop_registers += 2), length = here(parser) - start;
    repetition.operation = LOOP_TEST, repetition.operand = counter, repetition.distance = length + 3;
    insert(parser, start, (Instruction){LOOP_START, .operand = counter});
    insert(parser, start + 1, repetition);
    insert(parser, start + 2,
           (Instruction){LOOP_ROUND, .operand = counter, .least = groups_before + 1, .most = parser->groups + 1});
    insert(parser, here(parser),
           (Instruction){LOOP_REPEAT, .operand = counter, .distance = -(length + 2), .least = repetition.least});
}

static void sequence(Parser *parser) {
    for (bool is_first = true; !is_at_sequence_end(parser); is_first = false) {
        int start = here(parser), groups_before = parser->groups;
        if (assertion(parser, is_first)) continue;
        atom(parser);
        for (Instruction repetition; quantifier(parser, &repetition);) repeat(parser, start, groups_before, repetition);
    }
}

static void alternatives(Parser *parser) {
    /* Until their end is known, each jump's operand leads to the one before. */
    int latest_jump = -1, start = here(parser);
    for (sequence(parser); is_at_separator(parser); sequence(parser)) {
        take(parser);
        insert(parser, start, (Instruction){CHOOSE, .distance = here(parser) - start + 2});
        emit(parser, JUMP, latest_jump);
        start = here(parser);
        latest_jump = start - 1;
    }
    for (; latest_jump >= 0; latest_jump = code_at(parser, latest_jump)->operand) {
        code_at(parser, latest_jump)->distance = here(parser) - latest_jump;
    }
}

/* ---- The whole ---- */

/* Every jump but LOOP_REPEAT leads forward, so one pass finds all that can be reached before a character is taken. */
static void find_first_characters(Program *program, bool *is_reached) {
    is_reached[0] = true;
    for (int index = 0; index < program->code.count; index++) {
        const Instruction *at = &program->code.items[index];
        if (!is_reached[index]) continue;
        switch (at->operation) {
        case CHARACTER: program->can_start_with[at->operand & 0xff] = true; break;
        case ONE_OF:
        case RUN_OF:
            for (int character = 0; character < 256; character++) {
                program->can_start_with[character] |= program->sets.items[at->operand].has[character];
            }
            is_reached[index + 1] |= at->operation == RUN_OF && at->least == 0;
            break;
        case BACKREFERENCE:
        case ACCEPT: memset(program->can_start_with, true, sizeof program->can_start_with); break;
        case LOOK_AHEAD:
        case JUMP: is_reached[index + at->distance] = true; break;
        case CHOOSE: is_reached[index + 1] = is_reached[index + at->distance] = true; break;
        case LOOP_TEST: is_reached[index + 1] = true, is_reached[index + at->distance] |= at->least == 0; break;
        default: is_reached[index + 1] = true;
        }
    }
}

static void describe_characters(Program *program, const Traits *traits) {
    bool ignores_case = program->options & IGNORE_CASE;
    for (unsigned character = 0; character < 256; character++) {
        unsigned translation = ignores_case && character < 'a' ? other_case(character) : character;
        if (traits) translation = traits->translate(traits, character, ignores_case);
        program->translation[character] = translation < 256 ? translation : character;
        program->translates |= translation != character;
        program->is_in_words[character] = is_word_character(character);
    }
    if (traits) traits->list_class(traits, "w", false, program->is_in_words);
}

Program *__minicpp_regex_compile(const char *pattern, size_t size, size_t width, int options, const Traits *traits) {
    Program *program = calloc(1, sizeof *program);
    if (!program) __minicpp_throw_bad_alloc();
    program->references = 1, program->options = options, program->width = width;
    describe_characters(program, traits);

    Parser parser = {program, pattern, pattern + size * width, traits};
    alternatives(&parser);
    if (peek(&parser) != END) refuse(&parser, BAD_PARENTHESIS);
    emit(&parser, ACCEPT, 0);
    program->group_count = parser.groups + 1;
    program->register_count = 2 * program->group_count + parser.loop_registers;

    bool *is_reached = calloc(program->code.count + 1, 1);
    if (!is_reached) refuse(&parser, NO_SPACE);
    find_first_characters(program, is_reached);
    free(is_reached);
    return program;
}

Program *__minicpp_regex_share(Program *program) {
    if (program) __atomic_add_fetch(&program->references, 1, __ATOMIC_RELAXED);
    return program;
}

void __minicpp_regex_release(Program *program) {
    if (!program || __atomic_sub_fetch(&program->references, 1, __ATOMIC_ACQ_REL) > 0) return;
    free(program->code.items), free(program->sets.items), free(program->ranges.items);
    free(program);
}
