/* The global operators new and delete. All are weak, since a program may replace any of them.
 *
 * Every block comes from malloc, so programs that mix new with free go on working. The speed comes from not giving
 * small blocks back: each thread keeps a bounded free list for each size. */
#include <dlfcn.h>
#include <gnu/libc-version.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "runtime.h"

#define REPLACEABLE(mangled) SYMBOL(mangled) __attribute__((weak))

/* ---- Free lists ---- */

/* List n holds blocks of 16 n + 8 bytes, which are the sizes that glibc's malloc hands out. */
enum { LIST_COUNT = 33, LARGEST_SMALL_SIZE = 16 * (LIST_COUNT - 1) + 8, BYTES_PER_LIST = 256 * 1024 };

typedef struct FreeBlock {
    struct FreeBlock *next;
    /* FREE_MARK while the block is in a list, to notice a second delete as glibc would. */
    uint64_t mark;
} FreeBlock;

static const uint64_t FREE_MARK = 0xd31e7ed0b10cf4ee;

typedef struct FreeList {
    FreeBlock *first;
    /* How many more blocks it may take. */
    size_t room;
} FreeList;

/* With this model, reaching them takes no call. */
#define THREAD_LOCAL __thread __attribute__((tls_model("initial-exec")))

static THREAD_LOCAL FreeList lists[LIST_COUNT];
static THREAD_LOCAL enum { NOT_YET_OPENED, OPEN, CLOSED } list_state;

static size_t list_index(size_t size) {
    size_t index = (size + 7) / 16;
    return index + (index == 0);
}

/* Valgrind's "client request" 0x1001, a sequence that does nothing on a real processor. */
static bool running_on_valgrind(void) {
    uint64_t request[6] = {0x1001}, answer = 0;
    __asm__ volatile("rol $3, %%rdi; rol $13, %%rdi; rol $61, %%rdi; rol $51, %%rdi; xchg %%rbx, %%rbx"
                     : "+d"(answer)
                     : "a"(request)
                     : "cc", "memory");
    return answer != 0;
}

static void close_lists(void *unused) {
    (void)unused;
    list_state = CLOSED;
    for (FreeList *list = lists; list < lists + LIST_COUNT; list++) {
        for (FreeBlock *block = list->first, *next; block; block = next) {
            next = block->next;
            free(block);
        }
        *list = (FreeList){0};
    }
}

static pthread_key_t thread_exit_key;

static void create_thread_exit_key(void) {
    pthread_key_create(&thread_exit_key, close_lists);
}

/* Allocators such as tcmalloc define `__libc_malloc` too, so only where the function lies tells whose it is. */
static bool is_malloc_from_glibc(void) {
    Dl_info allocator, glibc;
    return dladdr(malloc, &allocator) && dladdr(gnu_get_libc_version, &glibc) && allocator.dli_fbase == glibc.dli_fbase;
}

__attribute__((noinline)) static void open_lists(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    list_state = CLOSED;
    /* Valgrind must see each block's real lifetime, and another malloc has other headers. */
    if (running_on_valgrind() || !is_malloc_from_glibc()) return;
    pthread_once(&once, create_thread_exit_key);
    pthread_setspecific(thread_exit_key, lists);
    for (size_t index = 1; index < LIST_COUNT; index++) lists[index].room = BYTES_PER_LIST / (16 * index + 16);
    list_state = OPEN;
}

__attribute__((noinline, cold)) static void check_not_free(const FreeBlock *suspect) {
    for (const FreeList *list = lists; list < lists + LIST_COUNT; list++) {
        for (const FreeBlock *block = list->first; block; block = block->next) {
            if (block != suspect) continue;
            fflush(stdout);
            fputs("delete: double free detected\n", stderr);
            abort();
        }
    }
}

/* Returns false if the block is not for keeping. That includes what malloc never gave out, which free then reports. */
static inline bool keep(FreeBlock *block) {
    if (UNLIKELY(list_state != OPEN || !block || (uintptr_t)block % 16 != 0)) return false;
    /* glibc's header, just before the block, is its size plus 8, with flags in the low bits. */
    size_t index = ((const size_t *)block)[-1] / 16 - 1;
    if (UNLIKELY(index >= LIST_COUNT || lists[index].room == 0)) return false;
    FreeList *list = &lists[index];
    if (UNLIKELY(block->mark == FREE_MARK)) return check_not_free(block), false;
    *block = (FreeBlock){list->first, FREE_MARK};
    list->first = block;
    list->room--;
    return true;
}

/* ---- The new handler ---- */

typedef void NewHandler(void);
static NewHandler *new_handler;

NewHandler *set_new_handler(NewHandler *handler) SYMBOL("_ZSt15set_new_handlerPFvvE");
NewHandler *set_new_handler(NewHandler *handler) {
    return __atomic_exchange_n(&new_handler, handler, __ATOMIC_ACQ_REL);
}

NewHandler *get_new_handler(void) SYMBOL("_ZSt15get_new_handlerv");
NewHandler *get_new_handler(void) {
    return __atomic_load_n(&new_handler, __ATOMIC_ACQUIRE);
}

__attribute__((noinline)) static void *allocate(size_t size, size_t alignment) {
    for (;;) {
        void *block = alignment <= _Alignof(max_align_t) ? malloc(size) : memalign(alignment, size);
        if (LIKELY(block)) return block;
        NewHandler *handler = get_new_handler();
        if (!handler) __minicpp_throw_bad_alloc();
        handler();
    }
}

/* ---- The four operators that the others are defined by ---- */

__attribute__((weak)) void *operator_new(size_t size) {
    if (LIKELY(size <= LARGEST_SMALL_SIZE)) {
        FreeList *list = &lists[list_index(size)];
        FreeBlock *block = list->first;
        if (LIKELY(block)) {
            list->first = block->next;
            list->room++;
            block->mark = 0;
            return block;
        }
    }
    return allocate(size, 1);
}

static void default_delete(void *block) {
    if (UNLIKELY(list_state == NOT_YET_OPENED)) open_lists();
    if (UNLIKELY(!keep(block))) free(block);
}

/* If a program replaces this, the lists never open, so the sized form always comes to the replacement. */
void operator_delete(void *block) __attribute__((weak, alias("default_delete")));

void *new_aligned(size_t size, size_t alignment) REPLACEABLE("_ZnwmSt11align_val_t");
void *new_aligned(size_t size, size_t alignment) {
    return allocate(size, alignment);
}

void delete_aligned(void *block, size_t alignment) REPLACEABLE("_ZdlPvSt11align_val_t");
void delete_aligned(void *block, size_t alignment) {
    (void)alignment;
    free(block);
}

/* ---- The others ---- */

__attribute__((weak)) void operator_delete_sized(void *block, size_t size) {
    (void)size;
    if (UNLIKELY(!keep(block))) operator_delete(block);
}

#define FORWARD(result, name, mangled, parameters, call) \
    result name parameters REPLACEABLE(mangled);         \
    result name parameters { return call; }

/* Trailing parameters that an operator ignores are left out. */
FORWARD(void *, new_array, "_Znam", (size_t size), operator_new(size))
FORWARD(void *, new_array_aligned, "_ZnamSt11align_val_t", (size_t size, size_t alignment),
        new_aligned(size, alignment))

FORWARD(void, delete_nothrow, "_ZdlPvRKSt9nothrow_t", (void *block), operator_delete(block))
FORWARD(void, delete_array, "_ZdaPv", (void *block), operator_delete(block))
FORWARD(void, delete_array_sized, "_ZdaPvm", (void *block), delete_array(block))
FORWARD(void, delete_array_nothrow, "_ZdaPvRKSt9nothrow_t", (void *block), delete_array(block))

FORWARD(void, delete_aligned_sized, "_ZdlPvmSt11align_val_t", (void *block, size_t size, size_t alignment),
        ((void)size, delete_aligned(block, alignment)))
FORWARD(void, delete_aligned_nothrow, "_ZdlPvSt11align_val_tRKSt9nothrow_t", (void *block, size_t alignment),
        delete_aligned(block, alignment))
FORWARD(void, delete_array_aligned, "_ZdaPvSt11align_val_t", (void *block, size_t alignment),
        delete_aligned(block, alignment))
FORWARD(void, delete_array_aligned_sized, "_ZdaPvmSt11align_val_t", (void *block, size_t size, size_t alignment),
        ((void)size, delete_array_aligned(block, alignment)))
FORWARD(void, delete_array_aligned_nothrow, "_ZdaPvSt11align_val_tRKSt9nothrow_t", (void *block, size_t alignment),
        delete_array_aligned(block, alignment))

/* Calls a throwing operator, which may be the program's own, and gives null if it throws. */
static void *or_null(void *throwing_new, size_t size, size_t alignment) {
    struct _Unwind_Exception *exception = NULL;
    long block = __minicpp_try(size, alignment, 0, 0, throwing_new, &exception);
    if (!exception) return (void *)block;
    __cxa_begin_catch(exception);
    __cxa_end_catch();
    return NULL;
}

FORWARD(void *, new_nothrow, "_ZnwmRKSt9nothrow_t", (size_t size), or_null(operator_new, size, 0))
FORWARD(void *, new_array_nothrow, "_ZnamRKSt9nothrow_t", (size_t size), or_null(new_array, size, 0))
FORWARD(void *, new_aligned_nothrow, "_ZnwmSt11align_val_tRKSt9nothrow_t", (size_t size, size_t alignment),
        or_null(new_aligned, size, alignment))
FORWARD(void *, new_array_aligned_nothrow, "_ZnamSt11align_val_tRKSt9nothrow_t", (size_t size, size_t alignment),
        or_null(new_array_aligned, size, alignment))

const char nothrow SYMBOL("_ZSt7nothrow") = 0;
