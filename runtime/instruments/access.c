/* --checked: the checks that precede each read and write through a pointer, and the bytes that have no value. */
#include <stdio.h>
#include <string.h>

#include "checked.h"

/* ---- Bounds and lifetimes ---- */

static _Noreturn void report_outside(const Object *object, const char *address, const char *place) {
    __minicpp_begin_report(place, "access out of range, at byte %td of %s", address - start_of(object), name_of(object));
    __minicpp_end_report_on(object);
}

static _Noreturn void report_forbidden(const char *address, const char *place) {
    const Object *object = __minicpp_object_around(address);
    if (!object->is_dead) report_outside(object, address, place);
    if (is_on_heap(object)) __minicpp_begin_report(place, "use after %s", object->form == BY_MALLOC ? "free" : "delete");
    else __minicpp_begin_report(place, "use of %s after its lifetime ended", name_of(object));
    __minicpp_end_report_on(object);
}

bool __minicpp_check_range(const char *start, size_t size, const char *place) {
    if (size && (uintptr_t)start < NULL_PAGE_SIZE) {
        __minicpp_begin_report(place, "null pointer dereference");
        __minicpp_end_report();
    }
    if (size > PTRDIFF_MAX) {
        __minicpp_begin_report(place, "access out of range: the size is %td bytes", (ptrdiff_t)size);
        __minicpp_end_report();
    }
    uint8_t unset = 0;
    FOR_EACH_GRANULE(walk, start, size) {
        uint8_t forbidden = walk.shade->forbidden & walk.bytes;
        if (UNLIKELY(forbidden)) report_forbidden(walk.granule + __builtin_ctz(forbidden), place);
        unset |= walk.shade->unset & walk.bytes;
    }
    return unset;
}

/* An index may jump over the margin, and land anywhere. It must stay in the object that `base` points to. */
static void check_same_object(const char *address, const char *base, const char *place) {
    Shade origin = *shade_of(base);
    /* A global has no header, so a pointer to just before it lies in its neighbour's margin. */
    if (origin.part == UNTRACKED || origin.part == GLOBAL_MARGIN || origin.tag == shade_of(address)->tag) return;
    const Object *object = __minicpp_object_around(base);
    if (object->is_dead) report_forbidden(base, place);
    report_outside(object, address, place);
}

/* Whether an access is to live bytes that all have values, within one granule of the object that `base` points to. */
static inline bool is_plainly_valid(const char *address, size_t size, const char *base) {
    const ShadowPage *page = shadow_page_of(address);
    Shade shade = page->shades[(uintptr_t)address % SHADOWED_BYTES / GRANULE];
    size_t first = (uintptr_t)address % GRANULE;
    if (UNLIKELY(size > GRANULE - first || page == &__minicpp_blank_shadow)) return false;
    if (UNLIKELY(((shade.forbidden | shade.unset) >> first) & ((1 << size) - 1))) return false;
    return !base || shade_of(base)->tag == shade.tag;
}

/* Only a page of shadow lets a check pass quickly, so a few go to memory that holds no objects, such as the stack. */
static void cover_with_shadow(const char *address) {
    static int pages_left = 32;
    if (pages_left > 0 && (uintptr_t)address >= SHADOWED_BYTES && shadow_page_of(address) == &__minicpp_blank_shadow) {
        pages_left--;
        __minicpp_reserve_shadow(address, 1);
    }
}

__attribute__((noinline)) static bool check_in_full(const char *address, size_t size, const char *base,
                                                    const char *place) {
    cover_with_shadow(address);
    if (base) check_same_object(address, base, place);
    return __minicpp_check_range(address, size, place);
}

/* For an object that is used as a whole, or as `*this`. */
void __minicpp_check_object(const char *address, const char *base, const char *place) {
    if (UNLIKELY(!is_plainly_valid(address, 1, base))) check_in_full(address, 1, base, place);
}

/* ---- Bytes that have no value ---- */

/* Arguments and results that have no value: the result's origin, and then each argument's. */
__thread Origin __minicpp_origins_in_transit[16];

/* Stands for all unset values that were copied to where there is no shadow. See src/lower/checked/pieces.rs. */
Origin __minicpp_origin_of_latest_copy;

void __minicpp_mark_absent(char *start, size_t size, Absence absence) {
    if (!__minicpp_checks_values) return;
    FOR_EACH_GRANULE(walk, start, size) {
        if (walk.shade->part == UNTRACKED) continue;
        walk.shade->unset |= walk.bytes;
        walk.shade->absence = absence;
        if (walk.bytes == ALL_BYTES) memcpy(walk.granule, &FILLER, GRANULE);
        else for (int index = 0; index < GRANULE; index++) {
            if (walk.bytes >> index & 1) walk.granule[index] = filler_at(walk.granule + index);
        }
    }
    note_write(start, size);
}

/* For a new object that has no initialiser. */
void __minicpp_mark_unset(char *start, size_t size) {
    __minicpp_mark_absent(start, size, NEVER_SET);
}

/* Follows the store of a value that has this origin. */
void __minicpp_pass_on_origin(char *start, size_t size, Origin origin) {
    if (origin) __minicpp_mark_unset(start, size);
}

/* For new objects of `stride` bytes each, of which only some members start without a value. `members` has pairs of an
 * offset and a size, up to a size of 0. A global starts as zeros. */
void __minicpp_mark_members_unset(char *start, size_t size, size_t stride, const size_t *members) {
    if (shade_of(start)->part != CONTENTS) return;
    for (char *object = start; object < start + size; object += stride) {
        for (const size_t *member = members; member[1]; member += 2) __minicpp_mark_unset(object + member[0], member[1]);
    }
}

/* `target` gets bytes that have come through a register or the stack, which `source` holds now. */
static void mark_fillers(const char *target, const char *source, size_t size) {
    enum { WORD = 4, WORD_BYTES = (1 << WORD) - 1 };
    for (size_t at = -(uintptr_t)target % WORD; at + WORD <= size; at += WORD) {
        Shade *shade = shade_of(target + at);
        if (shade->part == UNTRACKED || memcmp(source + at, &FILLER, WORD) != 0) continue;
        shade->unset |= WORD_BYTES << (uintptr_t)(target + at) % GRANULE;
        shade->absence = NEVER_SET;
    }
}

/* Follows the store of a part of a struct that has come in a register. */
void __minicpp_mark_piece(const char *start, size_t size, Origin origin_of_latest_copy) {
    if (origin_of_latest_copy) mark_fillers(start, start, size);
}

static void mark_set(const char *start, size_t size) {
    FOR_EACH_GRANULE(walk, start, size) {
        if (walk.shade->unset) walk.shade->unset &= ~walk.bytes;
    }
}

/* Unchecked code is about to get a pointer through which it may write any bytes, even the filler. */
void __minicpp_trust_writer(const char *start) {
    for (Walk walk = begin_walk(start, PTRDIFF_MAX); walk.shade->unset & walk.bytes; advance(&walk)) {
        walk.shade->unset &= ~walk.bytes;
    }
}

/* One byte of binary data is often the filler by chance. Its neighbours show whether unchecked code wrote here. */
static bool has_written_neighbours(const char *address) {
    FOR_EACH_GRANULE(walk, address - MARGIN_SIZE, 2 * MARGIN_SIZE) {
        if (still_unset(walk.granule, *walk.shade) != walk.shade->unset) return true;
    }
    return false;
}

static void check_may_be_copied(const char *address, Absence absence, const char *place) {
    if (absence == INVALID_ITERATOR) __minicpp_report_invalid_iterator(address, place);
    if (absence == REMOVED_ELEMENT) __minicpp_report_removed_element(address, place);
    if (absence == PAST_LAST_ELEMENT) {
        __minicpp_begin_report(place, "access past the last element of a container, as through its end()");
        __minicpp_end_report_on(__minicpp_object_around(address));
    }
}

Origin __minicpp_find_unset(const char *start, size_t size, const char *place) {
    /* Whoever set one byte of a number set them all. */
    FOR_EACH_GRANULE(walk, start, size) {
        if ((still_unset(walk.granule, *walk.shade) ^ walk.shade->unset) & walk.bytes) return 0;
    }
    FOR_EACH_GRANULE(walk, start, size) {
        uint8_t unset = walk.shade->unset & walk.bytes;
        if (!unset) continue;
        const char *address = walk.granule + __builtin_ctz(unset);
        if (size < 4 && has_written_neighbours(address)) return 0;
        check_may_be_copied(address, walk.shade->absence, place);
        return ~(uintptr_t)address;
    }
    return 0;
}

void __minicpp_report_unset(Origin origin, const char *use, const char *place) {
    __minicpp_begin_report(place, "an uninitialised value %s", use);
    if ((intptr_t)origin > 0) {
        const Site *site = (const Site *)origin;
        fprintf(stderr, "  it comes from %s, which was declared at %s and has not been set\n", site->name, site->place);
        __minicpp_end_report();
    }
    const char *address = (const char *)~origin;
    const Object *object = __minicpp_object_around(address);
    if (!object) __minicpp_end_report();
    fprintf(stderr, "  it comes from byte %td of %s\n", address - start_of(object), name_of(object));
    __minicpp_end_report_on(object);
}

/* ---- Reads, writes and copies ---- */

Origin __minicpp_check_read(const char *address, size_t size, const char *base, const char *place) {
    if (LIKELY(is_plainly_valid(address, size, base)) || !check_in_full(address, size, base, place)) return 0;
    Origin origin = __minicpp_find_unset(address, size, place);
    if (origin) __minicpp_origin_of_latest_copy = origin;
    return origin;
}

/* The first write to a new object's scalar comes here from generated code. */
static inline bool sets_allowed_scalar(const char *address, size_t size, const char *base) {
    Shade *shade = shade_of(address);
    size_t first = (uintptr_t)address % GRANULE;
    if (size > GRANULE - first || shade->part == UNTRACKED || (base && shade_of(base)->tag != shade->tag)) return false;
    uint8_t bytes = ((1 << size) - 1) << first;
    if (shade->forbidden & bytes) return false;
    if (shade->unset & bytes) shade->unset &= ~bytes;
    return true;
}

void __minicpp_check_write(char *address, size_t size, const char *base, const char *place) {
    if (!sets_allowed_scalar(address, size, base) && !is_plainly_valid(address, size, base) &&
        check_in_full(address, size, base, place)) {
        mark_set(address, size);
    }
    note_write(address, size);
}

__attribute__((noinline)) static void check_alignment(const char *address, size_t size, const char *place) {
    if ((uintptr_t)address < NULL_PAGE_SIZE || size > GRANULE) return;
    __minicpp_check_range(address, size, place);
    __minicpp_begin_report(place, "misaligned access: the address is not a multiple of %zu", size);
    const Object *object = __minicpp_object_around(address);
    object ? __minicpp_end_report_on(object) : __minicpp_end_report();
}

Origin __minicpp_check_aligned_read(const char *address, size_t size, const char *base, const char *place) {
    if (UNLIKELY((uintptr_t)address & (size - 1))) check_alignment(address, size, place);
    return __minicpp_check_read(address, size, base, place);
}

void __minicpp_check_aligned_write(char *address, size_t size, const char *base, const char *place) {
    if (UNLIKELY((uintptr_t)address & (size - 1))) check_alignment(address, size, place);
    __minicpp_check_write(address, size, base, place);
}

/* Gives one byte of `target` the state of one of `source`. */
static void copy_state(const char *target, const char *source, const char *place) {
    Shade from = *shade_of(source), *to = shade_of(target);
    bool is_unset = from.unset >> (uintptr_t)source % GRANULE & 1 && *source == filler_at(source);
    uint8_t bit = 1 << (uintptr_t)target % GRANULE;
    if (is_unset && from.absence != NEVER_SET) __minicpp_find_unset(source, 1, place);
    if (is_unset && to->part == UNTRACKED && (uintptr_t)source % 4 == 0) {
        __minicpp_origin_of_latest_copy = ~(uintptr_t)source;
    }
    if (to->part == UNTRACKED) return;
    to->unset = is_unset ? to->unset | bit : to->unset & ~bit;
    if (is_unset) to->absence = NEVER_SET;
}

/* Whether a few bytes lie in granules that are wholly allowed and set. */
static inline bool is_plainly_valid_range(const char *start, size_t size) {
    const ShadowPage *page = shadow_page_of(start);
    if (size > (SHADES_PAST_PAGE - 1) * GRANULE || page == &__minicpp_blank_shadow) return false;
    const Shade *shade = &page->shades[(uintptr_t)start % SHADOWED_BYTES / GRANULE];
    const Shade *end = shade + in_whole_granules((uintptr_t)start % GRANULE + size) / GRANULE;
    uint8_t doubt = 0;
    for (; shade < end; shade++) doubt |= shade->forbidden | shade->unset;
    return !doubt;
}

/* A copy takes its bytes as they are, set or not. The ranges may overlap. */
__attribute__((noinline)) static void check_copy_in_full(char *target, const char *source, size_t size,
                                                         const char *place) {
    cover_with_shadow(source);
    cover_with_shadow(target);
    bool copies_unset = __minicpp_check_range(source, size, place);
    bool overwrites_unset = __minicpp_check_range(target, size, place);
    if (copies_unset) {
        for (size_t done = 0; done < size; done++) {
            size_t index = target < source ? done : size - 1 - done;
            copy_state(target + index, source + index, place);
        }
    } else if (overwrites_unset) {
        mark_set(target, size);
    }
    if (UNLIKELY(__minicpp_origin_of_latest_copy) && size && shade_of(source)->part == UNTRACKED) {
        mark_fillers(target, source, size);
    }
}

void __minicpp_check_copy(char *target, const char *source, size_t size, const char *place) {
    if (__minicpp_origin_of_latest_copy || !is_plainly_valid_range(source, size) || !is_plainly_valid_range(target, size)) {
        check_copy_in_full(target, source, size, place);
    }
    note_write(target, size);
}

/* A destructor that is called by name leaves the vptrs unset, though the memory lives on. */
void __minicpp_check_vptr(const char *object, const char *place) {
    if (LIKELY(!__minicpp_check_read(object, sizeof(void *), NULL, place))) return;
    __minicpp_begin_report(place, "virtual call on an object that has been destroyed, or not yet constructed");
    __minicpp_end_report_on(__minicpp_object_around(object));
}
