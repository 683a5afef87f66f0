/* A quick dynamic_cast.
 *
 * A vptr identifies both the most derived class and the subobject within it, so it decides how far a given cast
 * moves the pointer. Each cast keeps those distances in a small hash table. An entry is one word, so that threads
 * need no lock: the vptr above, the distance below. */
#include "runtime.h"

enum { ENTRY_COUNT = sizeof(CastCache) / sizeof(uint64_t), PROBE_COUNT = 4, DISTANCE_BITS = 16, FAILS = INT16_MIN };

/* The linker's marks for the two ends of this executable or shared library. */
__attribute__((visibility("hidden"))) extern const char __ehdr_start[], _end[];

static uint64_t *entry_for(CastCache *cache, uint64_t vptr, unsigned probe) {
    unsigned hash = vptr * 0x9e3779b97f4a7c15 >> 59;
    return &cache->entries[(hash + probe) % ENTRY_COUNT];
}

static uint64_t load(const uint64_t *entry) {
    return __atomic_load_n(entry, __ATOMIC_RELAXED);
}

__attribute__((noinline)) static void *cast_and_remember(const void *object, const TypeInfo *source,
                                                         const TypeInfo *target, CastCache *cache) {
    char *result = __dynamic_cast(object, source, target, -1);
    uint64_t vptr = *(const uint64_t *)object;
    ptrdiff_t distance = result ? result - (const char *)object : FAILS;

    /* A vtable elsewhere, on the heap or in a plug-in, may give up its address to another. */
    bool is_permanent = vptr >= (uint64_t)__ehdr_start && vptr < (uint64_t)_end;
    bool fits = !result || (distance > FAILS && distance <= INT16_MAX);
    if (is_permanent && fits) {
        unsigned probe = 0;
        while (probe < PROBE_COUNT - 1 && load(entry_for(cache, vptr, probe))) probe++;
        __atomic_store_n(entry_for(cache, vptr, probe), vptr << DISTANCE_BITS | (uint16_t)distance, __ATOMIC_RELAXED);
    }
    return result;
}

void *__minicpp_dynamic_cast(const void *object, const TypeInfo *source, const TypeInfo *target, CastCache *cache) {
    uint64_t vptr = *(const uint64_t *)object;
    for (unsigned probe = 0; probe < PROBE_COUNT; probe++) {
        uint64_t entry = load(entry_for(cache, vptr, probe));
        if (LIKELY(entry >> DISTANCE_BITS == vptr)) {
            int16_t distance = (int16_t)entry;
            /* A mask, since a branch on success would be hard to predict. */
            return (void *)(((uintptr_t)object + distance) & -(uintptr_t)(distance != FAILS));
        }
    }
    return cast_and_remember(object, source, target, cache);
}
