/* The memory resources of std::pmr: see include/memory_resource. */
#include "abi/rtti/rtti.h"

typedef struct Resource {
    const struct ResourceFunctions {
        void (*destructors[2])(void *);
        void *(*allocate)(struct Resource *, size_t bytes, size_t alignment);
        void (*deallocate)(struct Resource *, void *block, size_t bytes, size_t alignment);
        bool (*is_equal)(const struct Resource *, const struct Resource *);
    } *vptr;
} Resource;

/* ---- The two that always exist ---- */

void *operator_new_aligned(size_t size, size_t alignment) SYMBOL("_ZnwmSt11align_val_t");
void operator_delete_aligned(void *block, size_t alignment) SYMBOL("_ZdlPvSt11align_val_t");

static void keep_alive(void *self) {
    (void)self;
}

static bool is_same(const Resource *self, const Resource *other) {
    return self == other;
}

static void *allocate_by_new(Resource *self, size_t bytes, size_t alignment) {
    (void)self;
    return alignment > 16 ? operator_new_aligned(bytes, alignment) : operator_new(bytes);
}

static void deallocate_by_delete(Resource *self, void *block, size_t bytes, size_t alignment) {
    (void)self;
    alignment > 16 ? operator_delete_aligned(block, alignment) : operator_delete_sized(block, bytes);
}

static void *refuse(Resource *self, size_t bytes, size_t alignment) {
    (void)self, (void)bytes, (void)alignment;
    __minicpp_throw_bad_alloc();
}

static void ignore(Resource *self, void *block, size_t bytes, size_t alignment) {
    (void)self, (void)block, (void)bytes, (void)alignment;
}

static const TypeInfo resource_type = ROOT_CLASS("NSt3pmr9__minicpp15memory_resourceE");
static const struct {
    VtableHeader header;
    struct ResourceFunctions functions;
} new_delete_vtable = {{0, &resource_type}, {{keep_alive, keep_alive}, allocate_by_new, deallocate_by_delete, is_same}},
  null_vtable = {{0, &resource_type}, {{keep_alive, keep_alive}, refuse, ignore, is_same}};

static Resource new_delete = {&new_delete_vtable.functions}, null = {&null_vtable.functions};
static Resource *default_resource = &new_delete;

Resource *__minicpp_new_delete_resource(void) {
    return &new_delete;
}

Resource *__minicpp_null_memory_resource(void) {
    return &null;
}

Resource *__minicpp_get_default_resource(void) {
    return __atomic_load_n(&default_resource, __ATOMIC_ACQUIRE);
}

Resource *__minicpp_set_default_resource(Resource *chosen) {
    return __atomic_exchange_n(&default_resource, chosen ? chosen : &new_delete, __ATOMIC_ACQ_REL);
}

/* ---- Chunks from upstream. Each ends with its record, so that its start keeps any alignment. ---- */

typedef struct Chunk {
    struct Chunk *next, **link;
    size_t bytes, alignment;
} Chunk;

static size_t rounded_up(size_t size, size_t alignment) {
    return (size + alignment - 1) & -alignment;
}

static Chunk *record_of(char *start, size_t bytes) {
    return (Chunk *)(start + rounded_up(bytes, _Alignof(Chunk)));
}

static char *take_chunk(Resource *upstream, Chunk **chunks, size_t bytes, size_t alignment) {
    if (bytes > PTRDIFF_MAX) __minicpp_throw_bad_alloc();
    bytes = rounded_up(bytes, _Alignof(Chunk));
    if (alignment < 16) alignment = 16;
    char *start = upstream->vptr->allocate(upstream, bytes + sizeof(Chunk), alignment);
    Chunk *chunk = record_of(start, bytes);
    *chunk = (Chunk){*chunks, chunks, bytes, alignment};
    if (chunk->next) chunk->next->link = &chunk->next;
    *chunks = chunk;
    return start;
}

static void return_chunk(Resource *upstream, Chunk *chunk) {
    if ((*chunk->link = chunk->next)) chunk->next->link = chunk->link;
    upstream->vptr->deallocate(upstream, (char *)chunk - chunk->bytes, chunk->bytes + sizeof(Chunk), chunk->alignment);
}

/* ---- monotonic_buffer_resource ---- */

typedef struct Arena {
    Resource *upstream;
    char *first_buffer;
    size_t first_size;
    char *next, *end;
    size_t next_size;
    Chunk *chunks;
} Arena;

void __minicpp_arena_release(Arena *arena) {
    while (arena->chunks) return_chunk(arena->upstream, arena->chunks);
    arena->next = arena->first_buffer;
    arena->end = arena->first_buffer ? arena->first_buffer + arena->first_size : NULL;
    arena->next_size = arena->first_buffer ? arena->first_size * 3 / 2 : arena->first_size;
}

void *__minicpp_arena_allocate(Arena *arena, size_t bytes, size_t alignment) {
    if (bytes == 0) bytes = 1;
    char *block = (char *)rounded_up((size_t)arena->next, alignment);
    if (block > arena->end || bytes > (size_t)(arena->end - block)) {
        size_t size = bytes > arena->next_size ? bytes : arena->next_size;
        block = take_chunk(arena->upstream, &arena->chunks, size, alignment);
        arena->end = block + size;
        arena->next_size = size + size / 2;
    }
    arena->next = block + bytes;
    return block;
}

/* ---- The pool resources. Pool n has blocks of 8 << n bytes. A larger block is a chunk of its own. ---- */

enum { POOL_COUNT = 18, SMALLEST_BLOCK = 8, MOST_BLOCKS = 1 << 15 };

typedef struct Pools {
    Resource *upstream;
    size_t most_blocks, largest_block;
    Chunk *chunks;
    void *free_blocks[POOL_COUNT];
    unsigned char doublings[POOL_COUNT];
} Pools;

static int pool_for(size_t bytes, size_t alignment) {
    size_t size = bytes > alignment ? bytes : alignment;
    return size <= SMALLEST_BLOCK ? 0 : 64 - __builtin_clzl((size - 1) / SMALLEST_BLOCK);
}

void __minicpp_pools_settle_options(Pools *pools) {
    if (pools->most_blocks == 0 || pools->most_blocks > MOST_BLOCKS) pools->most_blocks = MOST_BLOCKS;
    int last_pool = pool_for(pools->largest_block ? pools->largest_block : 4096, 1);
    pools->largest_block = SMALLEST_BLOCK << (last_pool < POOL_COUNT ? last_pool : POOL_COUNT - 1);
}

void __minicpp_pools_deallocate(Pools *pools, void *block, size_t bytes, size_t alignment) {
    if (bytes > pools->largest_block || alignment > pools->largest_block)
        return return_chunk(pools->upstream, record_of(block, bytes));
    void **free_blocks = &pools->free_blocks[pool_for(bytes, alignment)];
    *(void **)block = *free_blocks;
    *free_blocks = block;
}

static void refill(Pools *pools, int pool) {
    size_t size = SMALLEST_BLOCK << pool, count = (size < 1024 ? 1024 / size : 1) << pools->doublings[pool];
    bool is_capped = count >= pools->most_blocks;
    if (is_capped) count = pools->most_blocks;
    char *start = take_chunk(pools->upstream, &pools->chunks, count * size, size);
    pools->doublings[pool] += !is_capped;
    while (count > 0) __minicpp_pools_deallocate(pools, start + --count * size, size, 1);
}

void *__minicpp_pools_allocate(Pools *pools, size_t bytes, size_t alignment) {
    if (bytes > pools->largest_block || alignment > pools->largest_block)
        return take_chunk(pools->upstream, &pools->chunks, bytes, alignment);
    int pool = pool_for(bytes, alignment);
    if (!pools->free_blocks[pool]) refill(pools, pool);
    void *block = pools->free_blocks[pool];
    pools->free_blocks[pool] = *(void **)block;
    return block;
}

void __minicpp_pools_release(Pools *pools) {
    while (pools->chunks) return_chunk(pools->upstream, pools->chunks);
    *pools = (Pools){pools->upstream, pools->most_blocks, pools->largest_block};
}
