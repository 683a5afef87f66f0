/* --checked: iterators. See include/bits/checks.h.
 *
 * An iterator holds nothing for the checks, so checked and unchecked code can share it. The variables that hold one
 * are listed, and a container takes away the values of those that it invalidates. */
#include <stdio.h>
#include <sys/single_threaded.h>

#include "checked.h"
#include "library/containers/deque.h"
#include "library/containers/ring.h"

/* The newest come first. Without a limit, a deep recursion that fills a vector would take quadratic time. */
enum { MOST_ITERATORS_SEARCHED = 64 };

/* Whether `address`, which is not before `first`, is in the same object or just past it. */
static bool is_in_object_of(const char *first, const char *address) {
    FOR_EACH_GRANULE(walk, first, address - first) {
        if (walk.shade->part != CONTENTS) return false;
    }
    return true;
}

/* What an iterator of a deque holds. Any other that is listed is one pointer. */
typedef struct DequeIterator {
    void **blocks;
    size_t position;
} DequeIterator;

/* Visits the listed variables that are of the size of a `Value`, and have one. */
#define FOR_EACH_ITERATOR(variable, Value)                                                                 \
    int left = MOST_ITERATORS_SEARCHED;                                                                    \
    for (Object *variable = __minicpp_iterators; variable && left--; variable = variable->next)            \
        if (variable->size == sizeof(Value) && !shade_of(start_of(variable))->unset)

/* The variable may only be assigned to from now on. */
static void invalidate(Object *variable) {
    variable->ended_at = current_place();
    __minicpp_mark_absent(start_of(variable), variable->size, INVALID_ITERATOR);
}

/* Invalidates the iterators from `first` to `last`, both included. A null `last` stands for the end of the block. */
void __minicpp_check_invalidate_iterators(const char *first, const char *last) {
    FOR_EACH_ITERATOR(variable, char *) {
        const char *address = *(const char **)start_of(variable);
        if (!address || address < first) continue;
        if (last ? address <= last : is_in_object_of(first, address)) invalidate(variable);
    }
}

/* In an arena, the end of one container may be the beginning of the next. An iterator there could be of either. */
void __minicpp_check_invalidate_in_storage(const char *first, const char *last, const char *storage,
                                           const char *storage_end) {
    if (!__minicpp_iterators) return;
    if (first == storage && shade_of(storage - 1)->part != HEADER) first++;
    if (last == storage_end && !(shade_of(last)->forbidden >> (uintptr_t)last % GRANULE & 1)) last--;
    __minicpp_check_invalidate_iterators(first, last);
}

void __minicpp_check_invalidate_deque_iterators(void **blocks, size_t first, size_t last) {
    FOR_EACH_ITERATOR(variable, DequeIterator) {
        const DequeIterator *iterator = (const DequeIterator *)start_of(variable);
        if (iterator->blocks != blocks) continue;
        if (first <= iterator->position && iterator->position <= last) invalidate(variable);
    }
}

/* A link of an unordered container. */
typedef struct ChainLink {
    const struct ChainLink *next;
} ChainLink;

void __minicpp_check_invalidate_chain_iterators(const ChainLink *first) {
    FOR_EACH_ITERATOR(variable, ChainLink *) {
        const ChainLink *wanted = *(const ChainLink **)start_of(variable), *link = first;
        while (link && link != wanted) link = link->next;
        if (link) invalidate(variable);
    }
}

void __minicpp_report_invalid_iterator(const char *address, const char *place) {
    const Object *variable = __minicpp_object_around(address);
    __minicpp_begin_report(place, "use of an invalid iterator");
    fprintf(stderr, "  %s has been invalid since its container changed", name_of(variable));
    if (variable->ended_at) fprintf(stderr, " at %s", variable->ended_at);
    fputc('\n', stderr);
    __minicpp_end_report_on(variable);
}

/* Whether the granule of `address` has a byte outside the `size` at `start` that was never set. */
static bool has_unset_neighbour(const char *address, const char *start, size_t size) {
    const char *granule = address - (uintptr_t)address % GRANULE;
    uint8_t inside = bytes_before(start + size, granule) & ~bytes_before(start, granule);
    Shade shade = *shade_of(address);
    return shade.absence == NEVER_SET && shade.unset & ~inside;
}

/* A program's own operator new may reuse memory without a word, and a mark would then outlive its container. */
static bool is_from_standard_new(const char *storage) {
    return shade_of(storage - 1)->part == HEADER && ((const Object *)storage - 1)->form == BY_OPERATOR_CALL;
}

/* A new element there will overwrite the mark. A granule has one reason for all its bytes, and a neighbour that was
 * never set may still be copied, so its reason must stay. */
static void mark_vacant(const char *storage, char *start, size_t size, Absence absence) {
    if (!is_from_standard_new(storage)) return;
    if (has_unset_neighbour(start, start, size) || has_unset_neighbour(start + size - 1, start, size)) return;
    __minicpp_mark_absent(start, size, absence);
}

/* The `size` bytes at `end` are spare room of a container. */
void __minicpp_check_mark_end(const char *storage, char *end, size_t size) {
    Shade shade = *shade_of(end);
    bool is_marked = shade.unset >> (uintptr_t)end % GRANULE & 1 && *end == filler_at(end);
    if (!is_marked || shade.absence == NEVER_SET) mark_vacant(storage, end, size, PAST_LAST_ELEMENT);
}

/* A mark costs more than the `pop` and the `push` around it, so a program that pops a great deal gets only some. */
enum { POPS_ALL_MARKED = 100000, LATER_POPS_FOR_A_MARK = 17 };

void __minicpp_check_mark_removed(const char *storage, char *element, size_t size) {
    static __thread size_t pops;
    if (++pops > POPS_ALL_MARKED && pops % LATER_POPS_FOR_A_MARK != 0) return;
    mark_vacant(storage, element, size, REMOVED_ELEMENT);
}

/* Removing the last element invalidates end() too. */
void __minicpp_check_note_deque_removal(const BlockTable *table, size_t position, size_t block_size,
                                        size_t marked_size) {
    bool was_last = position == table->finish || table->start == table->finish;
    __minicpp_check_invalidate_deque_iterators(table->blocks, position, position + was_last);
    char *block = table->blocks[position / block_size];
    if (marked_size) __minicpp_check_mark_removed(block, block + position % block_size * marked_size, marked_size);
}

void __minicpp_report_removed_element(const char *address, const char *place) {
    __minicpp_begin_report(place, "use of an element that has been removed from its container");
    __minicpp_end_report_on(__minicpp_object_around(address));
}

/* Two iterators point into different objects. `cause` is the report, unless one of those is dead. */
static _Noreturn void report_mixed(const char *left, const char *right, const char *cause) {
    const Object *objects[] = {__minicpp_object_around(left), __minicpp_object_around(right)};
    for (int index = 0; index < 2; index++) {
        if (!objects[index] || !objects[index]->is_dead) continue;
        __minicpp_begin_report(NULL, "use of an invalid iterator: its container's storage has moved or is gone");
        __minicpp_end_report_on(objects[index]);
    }
    __minicpp_begin_report(NULL, "%s", cause);
    __minicpp_end_report();
}

static inline bool are_apart(const char *left, const char *right) {
    return UNLIKELY(shade_of(left)->tag != shade_of(right)->tag) && left && right;
}

/* Two iterators are about to be compared or subtracted. */
void __minicpp_check_same_container(const char *left, const char *right) {
    if (!are_apart(left, right)) return;
    report_mixed(left, right, "iterators into different containers are compared or subtracted");
}

void __minicpp_check_range_ends(const char *first, const char *last) {
    if (are_apart(first, last) || !first != !last) {
        report_mixed(first, last, "the two ends of a range are not in the same container");
    }
}

/* A node does not know its list or tree, so only a walk around the ring can tell. It must stay short. */
enum { LONGEST_RING_SEARCHED = 32 };

/* `link` is about to be compared with `member`, or given to the container that holds that. */
void __minicpp_check_same_ring(const RingLink *link, const RingLink *member) {
    /* Loops compare with one end() again and again. */
    static const RingLink *in_long_ring;
    /* Another thread may be changing the links. */
    if (link == member || member == in_long_ring || !link || !member || !__libc_single_threaded) return;
    __minicpp_check_range((const char *)member, sizeof *member, NULL);
    const RingLink *next = member->next;
    for (int left = LONGEST_RING_SEARCHED; next != member; next = next->next) {
        if (next == link) return;
        if (next && left--) continue;
        in_long_ring = member;
        return;
    }
    __minicpp_check_range((const char *)link, sizeof *link, NULL);
    __minicpp_begin_report(NULL, "iterators into different containers are mixed");
    __minicpp_end_report();
}
