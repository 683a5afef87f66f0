/* --checked: the heap, behind both `new` and `malloc`. A dead block waits before its memory is reused. */
#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "checked.h"

/* ---- Blocks ---- */

enum { MOST_WAITING_BYTES = 64 << 20, MALLOC_ALIGNMENT = 16 };

/* Circular lists, oldest first. */
Object __minicpp_live_blocks = {.previous = &__minicpp_live_blocks, .next = &__minicpp_live_blocks};
static Object waiting = {.previous = &waiting, .next = &waiting};
static size_t waiting_bytes;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void append(Object *list, Object *block) {
    block->previous = list->previous;
    block->next = list;
    list->previous = list->previous->next = block;
}

static void unlink_block(Object *block) {
    block->previous->next = block->next;
    block->next->previous = block->previous;
}

/* Dead blocks get only a small part of any limit on memory. */
static size_t most_waiting_bytes(void) {
    static size_t most;
    if (most) return most;
    struct rlimit data, address_space;
    getrlimit(RLIMIT_DATA, &data);
    getrlimit(RLIMIT_AS, &address_space);
    rlim_t share = (data.rlim_cur < address_space.rlim_cur ? data.rlim_cur : address_space.rlim_cur) / 16;
    return most = share < MOST_WAITING_BYTES ? share : MOST_WAITING_BYTES;
}

/* The caller holds the lock. */
static void release_down_to(size_t bytes) {
    while (waiting_bytes > bytes) {
        Object *oldest = waiting.next;
        unlink_block(oldest);
        waiting_bytes -= sizeof *oldest + oldest->size;
        /* It has long left the caches. */
        __builtin_prefetch(waiting.next->next);
        __builtin_prefetch(shade_of(waiting.next));
        __minicpp_release_object(oldest);
    }
}

/* What a library's header allocates counts for the line that called it. */
static const char *place_outside_system_headers(void) {
    const Frame *frame = __minicpp_innermost_frame;
    while (frame && frame->caller && kind_of_place(frame) == IN_SYSTEM_HEADER) frame = frame->caller;
    return frame ? frame->place : NULL;
}

Object *__minicpp_begin_block(size_t size, size_t alignment, Form form) {
    pthread_mutex_lock(&lock);
    Object *block = __minicpp_allocate_object(size, alignment, form);
    if (!block) {
        release_down_to(0);
        block = __minicpp_allocate_object(size, alignment, form);
    }
    if (block) append(&__minicpp_live_blocks, block);
    pthread_mutex_unlock(&lock);
    if (!block) return NULL;
    block->allocated_at = place_outside_system_headers();
    begin_lifetime(block);
    return block;
}

void __minicpp_end_block(Object *block) {
    end_lifetime(block, place_outside_system_headers());
    pthread_mutex_lock(&lock);
    release_down_to(most_waiting_bytes());
    unlink_block(block);
    append(&waiting, block);
    waiting_bytes += sizeof *block + block->size;
    pthread_mutex_unlock(&lock);
}

/* The live block that holds a tracked address which is being given back; `verb` is "delete" or "free". */
static Object *block_to_end(const char *pointer, const char *verb) {
    Object *block = __minicpp_object_around(pointer);
    if (!is_on_heap(block)) {
        const char *source = *verb == 'f' ? "malloc" : "new";
        __minicpp_begin_report(NULL, "%s of a pointer that did not come from %s", verb, source);
        __minicpp_end_report_on(block);
    }
    if (block->is_dead) {
        __minicpp_begin_report(NULL, "double %s", verb);
        __minicpp_end_report_on(block);
    }
    return block;
}

static Object *whole_block_to_end(const char *pointer, const char *verb) {
    Object *block = block_to_end(pointer, verb);
    if (pointer == start_of(block)) return block;
    __minicpp_begin_report(NULL, "%s of a pointer to byte %td of a block", verb, pointer - start_of(block));
    __minicpp_end_report_on(block);
}

static bool is_tracked(const void *pointer) {
    return shade_of(pointer)->part != UNTRACKED;
}

/* ---- malloc and free ----
 *
 * Only checked code allocates here, but unchecked code may free or resize what it is handed. So the program's `free` and
 * `realloc` are these, and they pass on any block that is not tracked. */

void *__libc_realloc(void *block, size_t size);

static char *begin_c_block(size_t size, size_t alignment) {
    Object *block = __minicpp_begin_block(size, alignment < MALLOC_ALIGNMENT ? MALLOC_ALIGNMENT : alignment, BY_MALLOC);
    if (!block) errno = ENOMEM;
    return block ? start_of(block) : NULL;
}

void *__minicpp_checked_aligned_alloc(size_t alignment, size_t size) {
    char *memory = begin_c_block(size, alignment);
    if (memory) __minicpp_mark_absent(memory, size, NEVER_SET);
    return memory;
}

void *__minicpp_checked_malloc(size_t size) {
    return __minicpp_checked_aligned_alloc(MALLOC_ALIGNMENT, size);
}

void *__minicpp_checked_calloc(size_t count, size_t element_size) {
    size_t size;
    if (__builtin_mul_overflow(count, element_size, &size)) size = SIZE_MAX;
    char *memory = begin_c_block(size, MALLOC_ALIGNMENT);
    return memory ? memset(memory, 0, size) : NULL;
}

void *__minicpp_checked_memalign(size_t alignment, size_t size) {
    return __minicpp_checked_aligned_alloc(alignment, size);
}

int __minicpp_checked_posix_memalign(void **result, size_t alignment, size_t size) {
    if (alignment < sizeof(void *) || alignment & (alignment - 1)) return EINVAL;
    void *memory = __minicpp_checked_aligned_alloc(alignment, size);
    if (memory) *result = memory;
    return memory ? 0 : ENOMEM;
}

char *__minicpp_checked_strndup(const char *text, size_t limit) {
    size_t length = strnlen(text, limit);
    char *memory = __minicpp_checked_calloc(length + 1, 1);
    return memory ? memcpy(memory, text, length) : NULL;
}

char *__minicpp_checked_strdup(const char *text) {
    return __minicpp_checked_strndup(text, SIZE_MAX);
}

static Object *c_block_to_end(const char *pointer) {
    Object *block = whole_block_to_end(pointer, "free");
    if (block->form == BY_MALLOC) return block;
    __minicpp_begin_report(NULL, "mismatched delete: new with free");
    __minicpp_end_report_on(block);
}

static void free_untracked(char *pointer) {
    if (!pointer || __minicpp_keeps_closed_file(pointer)) return;
    /* A stale pointer here would hide a leak. */
    if (pointer >= __minicpp_start_of_heap && pointer < (char *)sbrk(0)) {
        explicit_bzero(pointer, malloc_usable_size(pointer));
    }
    __libc_free(pointer);
}

void __minicpp_checked_free(char *pointer) {
    if (is_tracked(pointer)) __minicpp_end_block(c_block_to_end(pointer));
    else free_untracked(pointer);
}

/* The block always moves, so a pointer to the old one is found out. */
void *__minicpp_checked_realloc(char *pointer, size_t size) {
    if (!pointer) return __minicpp_checked_malloc(size);
    if (!is_tracked(pointer)) return __libc_realloc(pointer, size);
    Object *old = c_block_to_end(pointer);
    char *memory = size ? __minicpp_checked_malloc(size) : NULL;
    if (memory) {
        size_t kept = size < old->size ? size : old->size;
        __minicpp_check_copy(memory, pointer, kept, NULL);
        memcpy(memory, pointer, kept);
    }
    if (memory || !size) __minicpp_end_block(old);
    return memory;
}

/* What unchecked code allocates is its own business, and no leak of the program's. */
void *__minicpp_exported_realloc(char *pointer, size_t size) {
    return is_tracked(pointer) ? __minicpp_checked_realloc(pointer, size) : __libc_realloc(pointer, size);
}

/* ---- The program's operator new and operator delete, unless it brings its own ---- */

void (*get_new_handler(void))(void) SYMBOL("_ZSt15get_new_handlerv");

static bool has_served_new;

void *__minicpp_checked_aligned_new(size_t size, size_t alignment) {
    Object *block;
    while (!(block = __minicpp_begin_block(size, alignment, BY_OPERATOR_CALL))) {
        if (!get_new_handler()) __minicpp_throw_bad_alloc();
        get_new_handler()();
    }
    has_served_new = true;
    return start_of(block);
}

void *__minicpp_checked_new(size_t size) {
    return __minicpp_checked_aligned_new(size, MALLOC_ALIGNMENT);
}

void __minicpp_checked_delete(char *pointer) {
    if (is_tracked(pointer)) __minicpp_end_block(whole_block_to_end(pointer, "delete"));
    else free_untracked(pointer);
}

/* A new expression got `memory` from a global operator. There is a site only in a recording. */
void __minicpp_note_new(char *memory, int is_array, const Site *site) {
    if (!memory || shade_of(memory - 1)->part != HEADER) return;
    Object *block = (Object *)memory - 1;
    block->site = site;
    if (block->form == BY_OPERATOR_CALL) block->form = is_array ? BY_ARRAY_NEW : BY_NEW;
}

/* Precedes a delete expression's destructors. `size` is that of the one object that it will free, or 0 if unknown. */
void __minicpp_check_delete(const char *pointer, int is_array, size_t size, int is_virtual) {
    Object *block = __minicpp_object_around(pointer);
    if (!block || block->form == BY_MALLOC || block->form == GLOBAL) {
        /* An operator new of the program's, or of a derived class's, may use any memory but the stack. */
        if (__minicpp_has_own_new || is_virtual) return;
        /* An unchecked file may have replaced it. */
        if (!has_served_new && (!block || block->form == BY_MALLOC)) return;
        __minicpp_begin_report(NULL, "delete of a pointer that did not come from new");
        block ? __minicpp_end_report_on(block) : __minicpp_end_report();
    }
    block_to_end(pointer, "delete");
    if (block->form == (is_array ? BY_NEW : BY_ARRAY_NEW)) {
        __minicpp_begin_report(NULL, "mismatched delete: %s", is_array ? "new with delete[]" : "new[] with delete");
        __minicpp_end_report_on(block);
    }
    if (block->form == BY_NEW && size && size != block->size) {
        __minicpp_begin_report(NULL, "mismatched delete: through a %zu-byte base with no virtual destructor", size);
        __minicpp_end_report_on(block);
    }
}
