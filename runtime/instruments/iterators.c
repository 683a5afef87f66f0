/* --checked: iterators. See include/bits/checks.h.
 *
 * An iterator stays one pointer, so checked and unchecked code can share it. The variables that hold one are listed, and
 * a container takes away the values of those that it invalidates. */
#include <stdio.h>
#include <sys/single_threaded.h>

#include "checked.h"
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

/* The iterators from `first` to `last`, both included, may only be assigned to from now on. A null `last` stands for the
 * end of the block. */
void __minicpp_check_invalidate_iterators(const char *first, const char *last) {
    int left = MOST_ITERATORS_SEARCHED;
    for (Object *variable = __minicpp_iterators; variable && left--; variable = variable->next) {
        const char *address = *(const char **)start_of(variable);
        if (!address || address < first || shade_of(start_of(variable))->unset) continue;
        if (last ? address > last : !is_in_object_of(first, address)) continue;
        variable->ended_at = current_place();
        __minicpp_mark_absent(start_of(variable), sizeof address, INVALID_ITERATOR);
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

/* The `size` bytes at `end` are spare room of a container. A new element there will overwrite the mark. */
void __minicpp_check_mark_end(char *end, size_t size) {
    Shade shade = *shade_of(end);
    bool is_marked = shade.unset >> (uintptr_t)end % GRANULE & 1 && *end == filler_at(end);
    if (!is_marked || shade.absence != PAST_LAST_ELEMENT) __minicpp_mark_absent(end, size, PAST_LAST_ELEMENT);
}

/* Two iterators are about to be compared or subtracted. */
void __minicpp_check_same_container(const char *left, const char *right) {
    if (LIKELY(shade_of(left)->tag == shade_of(right)->tag) || !left || !right) return;
    const Object *objects[] = {__minicpp_object_around(left), __minicpp_object_around(right)};
    for (int index = 0; index < 2; index++) {
        if (!objects[index] || !objects[index]->is_dead) continue;
        __minicpp_begin_report(NULL, "use of an invalid iterator: its container's storage has moved or is gone");
        __minicpp_end_report_on(objects[index]);
    }
    __minicpp_begin_report(NULL, "iterators into different containers are compared or subtracted");
    __minicpp_end_report();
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
