/* --checked: an allocator that knows what every byte of its memory is.
 *
 * A shadow byte describes each 8 bytes. Generated code asks about an address before it reads or writes through a
 * pointer or reference. A block has forbidden bytes on both sides, and a deleted one waits before it is reused. */
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "checked.h"

/* ---- Shadow memory ---- */

/* Values from 1 to 8 say how many of the 8 bytes belong to a live block. */
typedef enum Shade { UNTRACKED = 0, LIVE = 8, HEADER, PAST_END, DELETED } Shade;

enum { GRANULE = 8, REGION_BITS = 26, REGION_SIZE = 1 << REGION_BITS, REGION_COUNT = 1 << (47 - REGION_BITS) };

/* The shadow of each region of the address space that has held a block. */
static unsigned char *regions[REGION_COUNT];

static inline Shade shade_of(const void *pointer) {
    uintptr_t address = (uintptr_t)pointer;
    const unsigned char *shadow = regions[(address >> REGION_BITS) % REGION_COUNT];
    return shadow ? shadow[address % REGION_SIZE / GRANULE] : UNTRACKED;
}

/* Shades every granule that `size` bytes touch, from the start of one. */
static void paint(const void *start, size_t size, Shade shade) {
    for (uintptr_t address = (uintptr_t)start, end = address + size, stop; address < end; address = stop) {
        unsigned char **shadow = &regions[address >> REGION_BITS];
        if (!*shadow && !(*shadow = calloc(REGION_SIZE / GRANULE, 1))) abort();
        stop = (address | (REGION_SIZE - 1)) + 1;
        if (stop > end) stop = end;
        memset(*shadow + address % REGION_SIZE / GRANULE, shade, (stop - address + GRANULE - 1) / GRANULE);
    }
}

/* ---- Blocks ---- */

typedef enum Form { BY_CALL, BY_NEW, BY_ARRAY_NEW } Form;

/* It comes just before the bytes that the program asked for. */
typedef struct Block {
    struct Block *previous, *next;
    size_t size;
    /* Where the user's code was. */
    const char *allocated_at, *deleted_at;
    /* The bytes between the start of malloc's block and this header. */
    unsigned padding;
    Form form;
} Block;

enum { BYTES_PAST_END = 16, MOST_WAITING_BYTES = 64 << 20 };

/* Circular lists, oldest first. */
static Block live = {.previous = &live, .next = &live}, waiting = {.previous = &waiting, .next = &waiting};
static size_t waiting_bytes;
static bool has_allocated;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void append(Block *list, Block *block) {
    block->previous = list->previous;
    block->next = list;
    list->previous = list->previous->next = block;
}

static void unlink_block(Block *block) {
    block->previous->next = block->next;
    block->next->previous = block->previous;
}

static char *contents(Block *block) {
    return (char *)(block + 1);
}

static size_t footprint(size_t size) {
    return sizeof(Block) + (size + GRANULE - 1) / GRANULE * GRANULE + BYTES_PAST_END;
}

/* The block that a tracked address is in or beside. */
static Block *block_around(const void *address) {
    const char *granule = (const char *)((uintptr_t)address & -GRANULE);
    while (shade_of(granule) != HEADER) granule -= GRANULE;
    while (shade_of(granule) == HEADER) granule += GRANULE;
    return (Block *)granule - 1;
}

static _Noreturn void end_report_on(Block *block) {
    fprintf(stderr, "  the block of %zu bytes was allocated", block->size);
    if (block->allocated_at) fprintf(stderr, " at %s", block->allocated_at);
    if (block->deleted_at) fprintf(stderr, " and deleted at %s", block->deleted_at);
    fputc('\n', stderr);
    __minicpp_end_report();
}

/* ---- The program's operator new and operator delete, unless it brings its own ---- */

void (*get_new_handler(void))(void) SYMBOL("_ZSt15get_new_handlerv");

void *__minicpp_checked_new(size_t size, size_t alignment) {
    size_t padding = -sizeof(Block) & (alignment - 1);
    char *memory;
    while (size > PTRDIFF_MAX || !(memory = memalign(alignment, padding + footprint(size)))) {
        if (!get_new_handler()) __minicpp_throw_bad_alloc();
        get_new_handler()();
    }
    Block *block = (Block *)(memory + padding);
    *block = (Block){.size = size, .allocated_at = current_place(), .padding = padding};
    size_t whole = size / GRANULE * GRANULE;
    pthread_mutex_lock(&lock);
    has_allocated = true;
    append(&live, block);
    paint(block, sizeof(Block), HEADER);
    paint(contents(block), whole, LIVE);
    paint(contents(block) + whole, size - whole, size - whole);
    paint((char *)block + footprint(size) - BYTES_PAST_END, BYTES_PAST_END, PAST_END);
    pthread_mutex_unlock(&lock);
    return contents(block);
}

static void check_not_deleted(const void *pointer) {
    if (shade_of(pointer) != DELETED) return;
    __minicpp_begin_report(NULL, "double delete");
    end_report_on(block_around(pointer));
}

void __minicpp_checked_delete(char *pointer) {
    if (shade_of(pointer) == UNTRACKED) return free(pointer);
    check_not_deleted(pointer);
    Block *block = block_around(pointer);
    if (pointer != contents(block)) {
        __minicpp_begin_report(NULL, "delete of a pointer to byte %td of a block", pointer - contents(block));
        end_report_on(block);
    }
    pthread_mutex_lock(&lock);
    block->deleted_at = current_place();
    paint(pointer, block->size ? block->size : 1, DELETED);
    unlink_block(block);
    append(&waiting, block);
    waiting_bytes += footprint(block->size);
    while (waiting_bytes > MOST_WAITING_BYTES && waiting.next != block) {
        Block *oldest = waiting.next;
        unlink_block(oldest);
        waiting_bytes -= footprint(oldest->size);
        paint(oldest, footprint(oldest->size), UNTRACKED);
        free((char *)oldest - oldest->padding);
    }
    pthread_mutex_unlock(&lock);
}

/* ---- The checks that generated code calls ---- */

__attribute__((noinline)) static _Noreturn void report_access(const char *address, const char *place) {
    if ((uintptr_t)address < NULL_PAGE_SIZE) {
        __minicpp_begin_report(place, "null pointer dereference");
        __minicpp_end_report();
    }
    Block *block = block_around(address);
    if (shade_of(address) == DELETED) {
        __minicpp_begin_report(place, "use after delete");
    } else {
        __minicpp_begin_report(place, "access out of range, at byte %td of a block", address - contents(block));
    }
    end_report_on(block);
}

/* `place` is null in the library's code. */
void __minicpp_check_access(const char *address, const char *place) {
    Shade shade = shade_of(address);
    if (LIKELY(shade == LIVE)) return;
    if (shade == UNTRACKED && (uintptr_t)address >= NULL_PAGE_SIZE) return;
    if (shade < LIVE && (uintptr_t)address % GRANULE < shade) return;
    report_access(address, place);
}

/* A new expression got `memory` from a global operator. */
void __minicpp_note_new(char *memory, int is_array) {
    if (shade_of(memory - 1) == HEADER) block_around(memory)->form = is_array ? BY_ARRAY_NEW : BY_NEW;
}

/* Precedes a delete expression's destructors. `size` is that of the one object that it will free, or 0 if unknown. */
void __minicpp_check_delete(const char *pointer, int is_array, size_t size, int is_virtual) {
    if (shade_of(pointer) == UNTRACKED) {
        /* An operator new of the program's, or of a derived class's, may use any memory but the stack. */
        if ((!has_allocated || is_virtual) && pointer < (const char *)__builtin_frame_address(0)) return;
        __minicpp_begin_report(NULL, "delete of a pointer that did not come from new");
        __minicpp_end_report();
    }
    check_not_deleted(pointer);
    Block *block = block_around(pointer);
    if (block->form == (is_array ? BY_NEW : BY_ARRAY_NEW)) {
        __minicpp_begin_report(NULL, "mismatched delete: %s", is_array ? "new with delete[]" : "new[] with delete");
        end_report_on(block);
    }
    if (block->form == BY_NEW && size && size != block->size) {
        __minicpp_begin_report(NULL, "mismatched delete: through a %zu-byte base with no virtual destructor", size);
        end_report_on(block);
    }
}

/* ---- The checks that precede calls of C functions ---- */

static void check_range(const char *start, size_t size) {
    if (!size) return;
    __minicpp_check_access(start, NULL);
    if (shade_of(start) == UNTRACKED) return;
    /* The range starts in a block, so it need only end there. Whole granules are passed over. */
    const char *granule = (const char *)((uintptr_t)start & -GRANULE);
    while (shade_of(granule) == LIVE && (size_t)(granule + GRANULE - start) < size) granule += GRANULE;
    for (const char *byte = granule > start ? granule : start; (size_t)(byte - start) < size; byte++) {
        __minicpp_check_access(byte, NULL);
    }
}

/* Gives the string's size, with its terminator. */
static size_t check_string(const char *text) {
    check_range(text, 1);
    size_t size = strlen(text) + 1;
    check_range(text, size);
    return size;
}

void __minicpp_check_memmove(const char *target, const char *source, size_t size) {
    check_range(source, size);
    check_range(target, size);
}

void __minicpp_check_memcpy(const char *target, const char *source, size_t size) {
    __minicpp_check_memmove(target, source, size);
}

void __minicpp_check_memset(const char *target, int byte, size_t size) {
    (void)byte;
    check_range(target, size);
}

void __minicpp_check_strlen(const char *text) {
    check_string(text);
}

void __minicpp_check_strcpy(const char *target, const char *source) {
    check_range(target, check_string(source));
}

void __minicpp_check_strncpy(const char *target, const char *source, size_t size) {
    check_range(source, size > 0);
    check_range(target, size);
}

void __minicpp_check_strcat(const char *target, const char *source) {
    check_range(target, check_string(target) - 1 + check_string(source));
}

void __minicpp_check_free(const char *pointer) {
    if (shade_of(pointer) == UNTRACKED) return;
    __minicpp_begin_report(NULL, "mismatched delete: new with free");
    end_report_on(block_around(pointer));
}

/* ---- Leaks ---- */

/* Prints a line for each place that allocated blocks that are still live. The exit status stays the program's. */
void __minicpp_list_leaks(void) {
    enum { MOST_PLACES = 100 };
    struct Leak {
        const char *place;
        size_t blocks, bytes;
    } leaks[MOST_PLACES + 1] = {0};
    /* A call of `exit` skips the destructors of the locals, which may own anything. */
    if (__minicpp_innermost_frame) return;
    for (const Block *block = live.next; block != &live; block = block->next) {
        if (!block->allocated_at) continue;
        struct Leak *leak = leaks;
        while (leak < leaks + MOST_PLACES && leak->place && leak->place != block->allocated_at) leak++;
        *leak = (struct Leak){block->allocated_at, leak->blocks + 1, leak->bytes + block->size};
    }
    fflush(stdout);
    for (const struct Leak *leak = leaks; leak <= leaks + MOST_PLACES && leak->place; leak++) {
        const char *where = leak < leaks + MOST_PLACES ? "here" : "here or elsewhere";
        fprintf(stderr, "%s: warning: leak: %zu bytes in %zu block%s allocated %s and never deleted\n", leak->place,
                leak->bytes, leak->blocks, leak->blocks == 1 ? "" : "s", where);
    }
}
