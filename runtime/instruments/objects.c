/* --checked: the memory of tracked objects, and the way from an address back to its object. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "checked.h"

void *__libc_memalign(size_t alignment, size_t size);

const Observer *__minicpp_observer;

static uint8_t next_tag(void) {
    static __thread uint8_t latest;
    return latest = latest % UINT8_MAX + 1;
}

static size_t footprint(size_t size) {
    return sizeof(Object) + in_whole_granules(size) + MARGIN_SIZE;
}

static void forbid(const void *start, size_t size, uint8_t tag, Part part) {
    paint(start, size, (Shade){.forbidden = ALL_BYTES, .tag = tag, .part = part});
}

Object *__minicpp_allocate_object(size_t size, size_t alignment, Form form) {
    size_t padding = -sizeof(Object) & (alignment - 1);
    char *memory = size > PTRDIFF_MAX ? NULL : __libc_memalign(alignment, padding + footprint(size));
    if (!memory || !__minicpp_reserve_shadow(memory + padding, footprint(size))) {
        __libc_free(memory);
        return NULL;
    }
    Object *object = (Object *)(memory + padding);
    *object = (Object){.size = size, .padding = padding, .form = form, .tag = next_tag()};
    forbid(object, sizeof *object, object->tag, HEADER);
    forbid(start_of(object) + in_whole_granules(size), MARGIN_SIZE, object->tag, MARGIN);
    return object;
}

void __minicpp_release_object(Object *object) {
    char *memory = (char *)object - object->padding;
    paint(object, footprint(object->size), (Shade){0});
    /* A stale pointer here would hide a leak. */
    explicit_bzero(object, sizeof *object + object->size);
    __libc_free(memory);
}

/* ---- Globals ---- */

static Object *globals;

typedef struct Global {
    char *start;
    const Site *site;
} Global;

static bool has_margin(const Global *global) {
    if (!global->site->may_lack_margin) return !global->site->is_unguarded;
    const char *margin = global->start + in_whole_granules(global->site->size);
    return (uintptr_t)margin % GRANULE == 0 && *(const uint64_t *)margin == FILLER;
}

/* The compiler has aligned each global to a granule, and put a margin after it. A null site ends the table. */
void __minicpp_track_globals(const Global *table) {
    for (const Global *global = table; global->site; global++) {
        size_t size = global->site->size;
        Object *object = malloc(sizeof *object);
        if (!object) abort();
        *object = (Object){.next = globals, .site = global->site, .size = size, .global_start = global->start,
                           .form = GLOBAL, .tag = next_tag()};
        if (has_margin(global) && __minicpp_reserve_shadow(global->start, footprint(size))) {
            globals = object;
            paint(global->start, size, (Shade){.tag = object->tag, .part = GLOBAL_CONTENTS});
            forbid(global->start + in_whole_granules(size), MARGIN_SIZE, object->tag, GLOBAL_MARGIN);
        }
        if (__minicpp_observer) __minicpp_observer->began(object);
    }
}

static Object *global_around(const char *address) {
    Object *object = globals;
    while ((size_t)(address - start_of(object)) >= in_whole_granules(object->size) + MARGIN_SIZE) object = object->next;
    return object;
}

/* ---- Finding and describing an object ---- */

Object *__minicpp_object_around(const void *address) {
    Part part = shade_of(address)->part;
    if (part == UNTRACKED) return NULL;
    if (part == GLOBAL_CONTENTS || part == GLOBAL_MARGIN) return global_around(address);
    const char *granule = (const char *)((uintptr_t)address & -GRANULE);
    if (part == HEADER) {
        while (shade_of(granule)->part == HEADER) granule += GRANULE;
    } else {
        while (shade_of(granule - GRANULE)->part != HEADER) granule -= GRANULE;
    }
    return (Object *)granule - 1;
}

void __minicpp_end_report_on(const Object *object) {
    const char *bytes = object->size == 1 ? "byte" : "bytes";
    const char *ending = "its lifetime ended";
    if (is_on_heap(object)) {
        fprintf(stderr, "  the block of %zu %s was allocated", object->size, bytes);
        if (object->allocated_at) fprintf(stderr, " at %s", object->allocated_at);
        ending = object->form == BY_MALLOC ? "freed" : "deleted";
    } else {
        const Site *site = object->site;
        fprintf(stderr, "  %s %s %zu %s", site->name, site->place ? "of" : "has", object->size, bytes);
        if (site->place) fprintf(stderr, " was %s at %s", *site->name == '\'' ? "declared" : "made", site->place);
    }
    if (object->is_dead && object->ended_at) fprintf(stderr, " and %s at %s", ending, object->ended_at);
    fputc('\n', stderr);
    __minicpp_end_report();
}
