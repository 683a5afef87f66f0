/* --checked: shadow memory, in which one Shade describes each granule of 8 bytes.
 *
 * It is allocated a page at a time, where objects are, so a program needs no more address space than it uses. */
#pragma once

#include "runtime.h"

typedef enum Part { UNTRACKED, CONTENTS, HEADER, MARGIN, GLOBAL_CONTENTS, GLOBAL_MARGIN } Part;

/* Why bytes have no value. Only the first kind may be copied. */
typedef enum Absence { NEVER_SET, INVALID_ITERATOR, PAST_LAST_ELEMENT, REMOVED_ELEMENT } Absence;

/* All zeros describe memory of which nothing is known, and where everything is allowed. */
typedef struct Shade {
    /* A bit for each byte that belongs to no live object, and one for each byte that has no value. */
    uint8_t forbidden, unset;
    /* Neighbouring objects have different tags, which shows an index that jumps from one into another. */
    uint8_t tag;
    uint8_t part : 4, absence : 4;
} Shade;

enum { GRANULE = 8, ALL_BYTES = 0xff, SHADOWED_BYTES = 1 << 20, SHADOW_BUCKETS = 1024, SHADES_PAST_PAGE = 16 };

/* Generated code reads these too. See src/opt/checks/shadow.rs. */
typedef struct ShadowPage {
    uintptr_t start;
    struct ShadowPage *next_in_bucket;
    Shade shades[SHADOWED_BYTES / GRANULE];
    /* All forbidden, so that one look at an object's members need not ask whether they are all in this page. */
    Shade past_page[SHADES_PAST_PAGE];
} ShadowPage;

extern ShadowPage *__minicpp_shadow_buckets[SHADOW_BUCKETS];
/* Ends each bucket, and stands for every page that holds no object. Nothing writes to it. */
extern ShadowPage __minicpp_blank_shadow;

static inline ShadowPage *shadow_page_of(const void *address) {
    ShadowPage *page = __minicpp_shadow_buckets[(uintptr_t)address / SHADOWED_BYTES % SHADOW_BUCKETS];
    while (UNLIKELY(page->start != ((uintptr_t)address & -SHADOWED_BYTES)) && page != &__minicpp_blank_shadow) {
        page = page->next_in_bucket;
    }
    return page;
}

static inline Shade *shade_of(const void *address) {
    return &shadow_page_of(address)->shades[(uintptr_t)address % SHADOWED_BYTES / GRANULE];
}

/* Gives false if there is no memory for the shadow of these bytes. */
bool __minicpp_reserve_shadow(const void *start, size_t size);

/* A position in a walk over the granules that a range of bytes touches. */
typedef struct Walk {
    char *granule;
    const char *end;
    Shade *shade;
    /* A bit for each byte of the granule that is in the range; none once the walk is over. */
    uint8_t bytes;
} Walk;

static inline uint8_t bytes_before(const char *end, const char *granule) {
    return end >= granule + GRANULE ? ALL_BYTES : end > granule ? (1 << (end - granule)) - 1 : 0;
}

static inline Walk begin_walk(const void *start, size_t size) {
    char *granule = (char *)((uintptr_t)start & -GRANULE);
    const char *end = (const char *)start + size;
    return (Walk){granule, end, shade_of(granule), bytes_before(end, granule) & ~bytes_before(start, granule)};
}

static inline void advance(Walk *walk) {
    walk->granule += GRANULE;
    walk->shade = (uintptr_t)walk->granule % SHADOWED_BYTES ? walk->shade + 1 : shade_of(walk->granule);
    walk->bytes = bytes_before(walk->end, walk->granule);
}

#define FOR_EACH_GRANULE(walk, start, size) for (Walk walk = begin_walk(start, size); walk.bytes; advance(&walk))

/* Gives `shade` to the bytes from the start of a granule. The rest of the last granule is forbidden. */
static inline void paint(const void *start, size_t size, Shade shade) {
    Shade *next = shade_of(start);
    for (; size >= GRANULE; size -= GRANULE) {
        *next++ = shade;
        start = (const char *)start + GRANULE;
        if (UNLIKELY((uintptr_t)start % SHADOWED_BYTES == 0)) next = shade_of(start);
    }
    shade.forbidden |= ALL_BYTES << size;
    if (size) *next = shade;
}

/* ---- Bytes that have no value ----
 *
 * Unchecked code, such as scanf, writes to memory without telling the shadow. So a byte that has no value is also
 * given a filler, and it counts as set once it holds anything else. No text in UTF-8 has these bytes. */

static const uint64_t FILLER = 0xf5fbf7f9f5fbf7f9;

static inline char filler_at(const void *address) {
    return FILLER >> 8 * ((uintptr_t)address % GRANULE);
}

/* A bit for each byte of a granule that is marked as unset and still holds its filler. */
static inline uint8_t still_unset(const char *granule, Shade shade) {
    uint8_t bytes = 0;
    for (int index = 0; shade.unset >> index; index++) bytes |= (granule[index] == filler_at(granule + index)) << index;
    return bytes & shade.unset;
}
