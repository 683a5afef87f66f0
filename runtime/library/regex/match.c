/* Runs a compiled regular expression. The ways not yet tried are kept on the heap, so no input overflows the stack. */
#include <stdlib.h>

#include "program.h"

enum { UNSET = -1, FAILED = -1 };

/* One step that backtracking must undo, or one way that it has yet to try. */
typedef struct Trail {
    enum { RESTORE, RESUME, SHORTEN_RUN, LENGTHEN_RUN } kind;
    /* The instruction or, for RESTORE, the register. */
    int index;
    /* The place or, for RESTORE, the register's old value. */
    long place;
    /* How far a run may shrink or grow. */
    long limit;
} Trail;

typedef struct Machine {
    const Program *program;
    const char *text;
    long size;
    int flags;
    bool must_reach_end;
    long start;
    /* Loops have the negative indices. A POSIX grammar keeps the groups of the longest match so far in `best`. */
    long *registers, *best;
    Trail *trail, *trail_end, *room_end;
    Trail first_room[64];
    bool is_out_of_memory;
} Machine;

/* ---- The trail ---- */

__attribute__((noinline)) static bool grow_trail(Machine *machine) {
    size_t count = machine->trail_end - machine->trail;
    bool is_first = machine->trail == machine->first_room;
    Trail *larger = realloc(is_first ? NULL : machine->trail, 2 * count * sizeof(Trail));
    if (!larger) return !(machine->is_out_of_memory = true);
    if (is_first) memcpy(larger, machine->first_room, sizeof machine->first_room);
    machine->trail = larger, machine->trail_end = larger + count, machine->room_end = larger + 2 * count;
    return true;
}

static inline void push(Machine *machine, Trail entry) {
    if (LIKELY(machine->trail_end < machine->room_end) || grow_trail(machine)) *machine->trail_end++ = entry;
}

static inline void set_register(Machine *machine, int index, long value) {
    push(machine, (Trail){RESTORE, index, machine->registers[index]});
    machine->registers[index] = value;
}

/* Drops the ways not tried since `base`. The changes of registers are kept for later undoing, or else undone now. */
static void commit(Machine *machine, size_t base, bool keeps_registers) {
    Trail *kept = machine->trail + base;
    for (Trail *entry = kept; entry < machine->trail_end; entry++) {
        if (entry->kind == RESTORE) *kept++ = *entry;
    }
    while (!keeps_registers && kept > machine->trail + base) --kept, machine->registers[kept->index] = kept->place;
    machine->trail_end = kept;
}

/* ---- Characters and places ---- */

static inline unsigned character_at(const Machine *machine, long place) {
    size_t width = machine->program->width;
    return load_character(machine->text + place * (long)width, width);
}

static inline bool is_in(const Program *program, const Set *set, unsigned character) {
    if (LIKELY(character < 256)) return set->has[character];
    for (int index = 0; index < set->range_count; index++) {
        Range range = program->ranges.items[set->first_range + index];
        if (range.first <= character && character <= range.last) return !set->is_inverted;
    }
    return set->is_inverted;
}

/* The end of the run of the set's characters that starts at `place`, or `limit` if that comes first. */
static inline long end_of_run(const Machine *machine, int set_index, long place, long limit) {
    const Set *set = &machine->program->sets.items[set_index];
    if (limit > machine->size) limit = machine->size;
    if (LIKELY(machine->program->width == 1)) {
        while (place < limit && set->has[(unsigned char)machine->text[place]]) place++;
    } else {
        while (place < limit && is_in(machine->program, set, character_at(machine, place))) place++;
    }
    return place;
}

static bool has_previous(const Machine *machine, long place) {
    return place > 0 || machine->flags & PREVIOUS_AVAILABLE;
}

static bool breaks_line(const Machine *machine, long place) {
    unsigned character = character_at(machine, place);
    int options = machine->program->options;
    return options & MULTILINE && !(options & POSIX_GRAMMARS) && (character == '\n' || character == '\r');
}

static bool is_in_word(const Machine *machine, long place) {
    unsigned character = character_at(machine, place);
    return character < 256 && machine->program->is_in_words[character];
}

static unsigned translation_at(const Machine *machine, long place) {
    unsigned character = character_at(machine, place);
    return character < 256 ? machine->program->translation[character] : character;
}

static bool is_at_word_edge(const Machine *machine, long place) {
    if (!has_previous(machine, place) && machine->flags & NOT_BOW) return false;
    if (place == machine->size && machine->flags & NOT_EOW) return false;
    bool follows_word = has_previous(machine, place) && is_in_word(machine, place - 1);
    return follows_word != (place < machine->size && is_in_word(machine, place));
}

static long after_backreference(const Machine *machine, int group, long place) {
    long from = machine->registers[2 * group], to = machine->registers[2 * group + 1];
    if (to == UNSET || to - from > machine->size - place) return FAILED;
    for (; from < to; from++, place++) {
        if (translation_at(machine, from) != translation_at(machine, place)) return FAILED;
    }
    return place;
}

/* ---- The machine ---- */

/* Whether to stop at a match that ends here. ECMAScript takes the first, and POSIX looks on for a longer one. */
static bool accepts(Machine *machine, long place) {
    if ((machine->must_reach_end && place < machine->size) || (machine->flags & NOT_NULL && place == machine->start))
        return false;
    if (place <= machine->best[1]) return false;
    memcpy(machine->best, machine->registers, 2 * machine->program->group_count * sizeof(long));
    machine->best[0] = machine->start, machine->best[1] = place;
    return !(machine->program->options & POSIX_GRAMMARS) || place == machine->size;
}

/* Goes back to the latest way not yet tried, above `base`. Yields its instruction, or FAILED. */
static inline int backtrack(Machine *machine, size_t base, long *place) {
    while (machine->trail_end > machine->trail + base) {
        Trail *entry = --machine->trail_end;
        switch (entry->kind) {
        case RESTORE: machine->registers[entry->index] = entry->place; break;
        case RESUME: return *place = entry->place, entry->index;
        case SHORTEN_RUN:
            *place = --entry->place;
            machine->trail_end += *place > entry->limit;
            return entry->index + 1;
        case LENGTHEN_RUN: {
            int set = machine->program->code.items[entry->index].operand;
            if (end_of_run(machine, set, entry->place, entry->place + 1) == entry->place) break;
            *place = ++entry->place;
            machine->trail_end += *place < entry->limit;
            return entry->index + 1;
        }
        }
    }
    return FAILED;
}

static inline long take_run(Machine *machine, const Instruction *run, int index, long place) {
    long shortest = place + run->least, longest = run->most == UNBOUNDED ? LONG_MAX : place + run->most;
    long end = end_of_run(machine, run->operand, place, run->is_inverted ? shortest : longest);
    if (end < shortest) return FAILED;
    if (run->is_inverted && end < longest) push(machine, (Trail){LENGTHEN_RUN, index, end, longest});
    if (!run->is_inverted && end > shortest) push(machine, (Trail){SHORTEN_RUN, index, end, shortest});
    return end;
}

/* Yields the instruction to go on with. */
static inline int test_loop(Machine *machine, const Instruction *test, int index, long place) {
    long rounds = machine->registers[test->operand];
    int round = index + 1, exit = index + test->distance;
    if (rounds < test->least) return round;
    if (rounds >= test->most) return exit;
    push(machine, (Trail){RESUME, test->is_inverted ? round : exit, place});
    return test->is_inverted ? exit : round;
}

static inline void begin_round(Machine *machine, const Instruction *round, long place) {
    set_register(machine, round->operand, machine->registers[round->operand] + 1);
    set_register(machine, round->operand + 1, place);
    for (int group = round->least; group < round->most; group++) {
        if (machine->registers[2 * group + 1] != UNSET) set_register(machine, 2 * group + 1, UNSET);
    }
}

/* Runs from the instruction `index`. It calls itself only for a look-ahead, so the pattern bounds the depth. */
static bool run(Machine *machine, int index, long place, bool is_looking_ahead) {
    const Program *program = machine->program;
    size_t base = machine->trail_end - machine->trail;
    for (;;) {
        const Instruction *at = &program->code.items[index];
        int next = index + 1;
        bool holds = true;
        switch (at->operation) {
        case CHARACTER: holds = place < machine->size && character_at(machine, place++) == (unsigned)at->operand; break;
        case ONE_OF:
            holds = place < machine->size &&
                    is_in(program, &program->sets.items[at->operand], character_at(machine, place++));
            break;
        case RUN_OF: holds = (place = take_run(machine, at, index, place)) != FAILED; break;
        case BACKREFERENCE: holds = (place = after_backreference(machine, at->operand, place)) != FAILED; break;
        case AT_LINE_START:
            holds = has_previous(machine, place) ? breaks_line(machine, place - 1) : !(machine->flags & NOT_BOL);
            break;
        case AT_LINE_END:
            holds = place < machine->size ? breaks_line(machine, place) : !(machine->flags & NOT_EOL);
            break;
        case AT_WORD_EDGE: holds = is_at_word_edge(machine, place) != at->is_inverted; break;
        case LOOK_AHEAD: {
            size_t before = machine->trail_end - machine->trail;
            holds = run(machine, next, place, true) != at->is_inverted;
            commit(machine, before, holds);
            next = index + at->distance;
            break;
        }
        case MARK: set_register(machine, at->operand, place); break;
        case CHOOSE: push(machine, (Trail){RESUME, index + at->distance, place}); break;
        case JUMP: next = index + at->distance; break;
        case LOOP_START: set_register(machine, at->operand, 0); break;
        case LOOP_TEST: next = test_loop(machine, at, index, place); break;
        case LOOP_ROUND: begin_round(machine, at, place); break;
        case LOOP_REPEAT:
            /* An optional round that took nothing is the last, or the loop would never end. */
            if (place != machine->registers[at->operand + 1] || machine->registers[at->operand] < at->least)
                next = index + at->distance;
            else holds = machine->registers[at->operand] <= at->least || machine->registers[at->operand] == 1;
            break;
        case ACCEPT:
            if (is_looking_ahead || accepts(machine, place)) return true;
            holds = false;
        }
        index = LIKELY(holds) ? next : backtrack(machine, base, &place);
        if (UNLIKELY(index == FAILED || machine->is_out_of_memory)) return false;
    }
}

static void search(Machine *machine) {
    const Program *program = machine->program;
    long last_start = machine->must_reach_end || machine->flags & CONTINUOUS ? 0 : machine->size;
    for (long start = 0; start <= last_start && machine->best[1] == UNSET && !machine->is_out_of_memory; start++) {
        while (program->width == 1 && start < last_start &&
               !program->can_start_with[(unsigned char)machine->text[start]])
            start++;
        machine->start = start;
        run(machine, 0, start, false);
    }
}

/* `groups` gets the start and the end of each group. An end of -1 means that the group took no part. */
bool __minicpp_regex_search(const Program *program, const char *text, long size, int flags, bool must_reach_end,
                            long *groups) {
    if (!program) return false;
    size_t count = program->register_count, group_registers = 2 * program->group_count;
    long few[64], *all = count <= 64 ? few : operator_new(count * sizeof *all);
    memset(all, UNSET, count * sizeof *all);
    groups[1] = UNSET;

    Machine machine;
    machine.program = program, machine.text = text, machine.size = size;
    machine.flags = flags, machine.must_reach_end = must_reach_end, machine.is_out_of_memory = false;
    machine.registers = all + (count - group_registers), machine.best = groups;
    machine.trail = machine.trail_end = machine.first_room, machine.room_end = (&machine.first_room)[1];
    search(&machine);

    if (machine.trail != machine.first_room) free(machine.trail);
    if (all != few) operator_delete(all);
    if (machine.is_out_of_memory) __minicpp_throw_regex_error(TOO_DEEP);
    return groups[1] != UNSET;
}
