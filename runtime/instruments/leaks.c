/* --checked: lists the blocks that are still live when the program has ended. */
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/resource.h>
#include <sys/single_threaded.h>
#include <unistd.h>

#include "checked.h"

const char *__minicpp_start_of_heap;

#define FOR_EACH_BLOCK(block) \
    for (Object *block = __minicpp_live_blocks.next; block != &__minicpp_live_blocks; block = block->next)

/* ---- The blocks that a global or a live local still leads to ---- */

/* Blocks that have been reached and not yet searched. A recorded run makes no search, which leaves `record` free to
 * link them. */
static Object *unsearched;

static void reach(Object *block) {
    block->is_reached = true;
    block->record = (struct Record *)unsearched;
    unsearched = block;
}

/* See include/bits/checks.h. */
void __minicpp_check_adopt(const void *address) {
    Object *block = __minicpp_object_around(address);
    if (block && is_on_heap(block)) block->is_reached = true;
}

static void reach_from(const char *start, size_t size) {
    const char *const *word = (const char *const *)in_whole_granules((uintptr_t)start);
    for (; (const char *)(word + 1) <= start + size; word++) {
        Part part = shade_of(*word)->part;
        Object *block = part == CONTENTS || part == MARGIN ? __minicpp_object_around(*word) : NULL;
        if (block && !block->is_dead && !block->is_reached && *word <= start_of(block) + block->size) reach(block);
    }
}

static int reach_from_module(struct dl_phdr_info *module, size_t size, void *context) {
    (void)size, (void)context;
    for (const ElfW(Phdr) *segment = module->dlpi_phdr; segment < module->dlpi_phdr + module->dlpi_phnum; segment++) {
        if (segment->p_type == PT_LOAD && segment->p_flags & PF_W) {
            reach_from((const char *)module->dlpi_addr + segment->p_vaddr, segment->p_memsz);
        } else if (segment->p_type == PT_TLS && module->dlpi_tls_data) {
            reach_from(module->dlpi_tls_data, segment->p_memsz);
        }
    }
    return 0;
}

/* Thrown objects and the data of C libraries lie between the blocks. What is freed there has been wiped. */
static void reach_from_untracked_heap(void) {
    const char *end = sbrk(0);
    for (const char *granule = __minicpp_start_of_heap; granule < end; granule += GRANULE) {
        if (shade_of(granule)->part == UNTRACKED) reach_from(granule, GRANULE);
    }
}

/* The kernel puts these bytes above the first frame. */
static const char *bottom_of_stack(void) {
    return (const char *)getauxval(AT_RANDOM);
}

/* With `makecontext`, a program may run on a stack of its own. */
static bool is_on_first_stack(void) {
    struct rlimit limits;
    size_t depth = bottom_of_stack() - (const char *)&limits;
    return getrlimit(RLIMIT_STACK, &limits) == 0 && depth < limits.rlim_cur && depth < UINT32_MAX;
}

/* The callers' registers are saved on the stack first, so that they are searched too. */
__attribute__((noinline)) static void reach_from_stack(void) {
    __builtin_unwind_init();
    const char *top;
    __asm__("mov %%rsp, %0" : "=r"(top));
    reach_from(top, bottom_of_stack() - top);
    /* A tail call would give the registers back before the search. */
    __asm__ volatile("");
}

/* How many roots a frame has while it calls `callee`. Negative if it may hold more, or has called another function. */
static long count_of_roots(const Frame *frame, const char *callee) {
    if (kind_of_place(frame) != WITH_ROOTS) return -1;
    char *name;
    long count = strtol(frame->place + strlen(frame->place) + 1, &name, 10);
    return strcmp(name + 1, callee) == 0 ? count : -1;
}

/* Follows the roots of the user's frames. Gives false if these are not all: if a function of the library is in the
 * middle of a call, or an expression has a pointer in hand. See src/lower/checked/roots.rs. */
static bool reach_from_frames(void) {
    const char *callee = "exit";
    for (const Frame *frame = __minicpp_innermost_frame; frame; frame = frame->caller) {
        long count = count_of_roots(frame, callee);
        if (count < 0) return false;
        reach_from((const char *)frame->roots, count * sizeof *frame->roots);
        callee = frame->function;
    }
    return strncmp(callee, "main(", strlen("main(")) == 0;
}

static bool is_suspect(const Object *block) {
    return is_on_heap(block) && block->allocated_at && !block->is_reached;
}

static bool has_suspect(void) {
    FOR_EACH_BLOCK(block) {
        if (is_suspect(block)) return true;
    }
    return false;
}

static void reach_from_reached_blocks(void) {
    while (unsearched) {
        Object *block = unsearched;
        unsearched = (Object *)block->record;
        reach_from(start_of(block), block->size);
    }
}

static void mark_reachable_blocks(bool is_inside_main) {
    FOR_EACH_BLOCK(adopted) {
        if (adopted->is_reached) reach(adopted);
    }
    if (is_inside_main && !reach_from_frames()) reach_from_stack();
    bool searches_globals = is_inside_main || __minicpp_fails_on_leak;
    if (searches_globals) dl_iterate_phdr(reach_from_module, NULL);
    reach_from_reached_blocks();
    if (searches_globals && has_suspect()) reach_from_untracked_heap();
    reach_from_reached_blocks();
}

/* ---- The list ---- */

enum { MOST_PLACES = 100 };

typedef struct Leak {
    const char *place;
    bool is_from_malloc;
    size_t blocks, bytes;
} Leak;

/* Prints a line for each place that allocated them. */
void __minicpp_list_leaks(void) {
    Leak leaks[MOST_PLACES + 1] = {0};
    /* A call of `exit` skips the destructors of the locals, which may own anything. Other threads' are out of sight. */
    bool is_inside_main = __minicpp_innermost_frame;
    if (is_inside_main && (__minicpp_observer || !__libc_single_threaded || !is_on_first_stack())) return;
    if (!__minicpp_observer) mark_reachable_blocks(is_inside_main);
    FOR_EACH_BLOCK(block) {
        if (!is_suspect(block)) continue;
        Leak *leak = leaks;
        while (leak < leaks + MOST_PLACES && leak->place && leak->place != block->allocated_at) leak++;
        *leak = (Leak){block->allocated_at, block->form == BY_MALLOC, leak->blocks + 1, leak->bytes + block->size};
    }
    fflush(NULL);
    for (const Leak *leak = leaks; leak <= leaks + MOST_PLACES && leak->place; leak++) {
        fprintf(stderr, "%s: %s: leak: %zu bytes in %zu block%s allocated %s and never %s\n", leak->place,
                __minicpp_fails_on_leak ? "error" : "warning", leak->bytes, leak->blocks, leak->blocks == 1 ? "" : "s",
                leak < leaks + MOST_PLACES ? "here" : "here or elsewhere", leak->is_from_malloc ? "freed" : "deleted");
    }
    if (__minicpp_fails_on_leak && leaks[0].place) _exit(EXIT_FAILURE);
}
