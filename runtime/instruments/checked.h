/* What the files behind --checked share.
 *
 * Every object that a pointer can reach is tracked: blocks of the heap, globals, and the locals whose address is taken,
 * which live off the stack so that their memory can stay forbidden after they die. */
#pragma once

#include "frames.h"
#include "shadow.h"

/* ---- Objects ---- */

/* What the compiler knows of the objects that one declaration or expression makes. See src/lower/checked/objects.rs. */
typedef struct Site {
    /* As a report speaks of it: "'total'" or "a temporary". */
    const char *name;
    const char *place;
    size_t size;
    uint32_t alignment;
    /* For a recording: its number among the compiler's subjects. */
    uint32_t subject;
    /* The object is one pointer in a class of the library's, which a container may declare invalid. */
    bool may_be_iterator;
    /* A function or a table of the compiler's, which a recording names. It has no margin and no shadow. */
    bool is_unguarded;
    /* An inline variable has a margin only if the linker chose a checked unit's copy. That one starts with FILLER. */
    bool may_lack_margin;
} Site;

typedef enum Form { BY_OPERATOR_CALL, BY_NEW, BY_ARRAY_NEW, BY_MALLOC, LOCAL, GLOBAL } Form;

/* The header that comes just before an object's bytes, unless it is a global. */
typedef struct Object {
    struct Object *previous, *next;
    /* A block of the heap has one only in a recording. */
    const Site *site;
    size_t size;
    union {
        const char *allocated_at;
        Frame *frame;
        char *global_start;
    };
    const char *ended_at;
    struct Record *record;
    /* The bytes between the start of malloc's block and this header. */
    uint32_t padding;
    uint8_t form, tag;
    bool is_dead;
    /* For the search for leaks. */
    bool is_reached;
} Object;

/* The forbidden bytes that follow each object, beyond its last granule. */
enum { MARGIN_SIZE = 16 };

static inline char *start_of(const Object *object) {
    return object->form == GLOBAL ? object->global_start : (char *)(object + 1);
}

static inline bool is_on_heap(const Object *object) {
    return object->form < LOCAL;
}

static inline size_t in_whole_granules(size_t size) {
    return (size + GRANULE - 1) & -GRANULE;
}

/* Takes memory for an object with its header and margin, none of which may be used yet. Null if there is none. */
Object *__minicpp_allocate_object(size_t size, size_t alignment, Form form);
void __minicpp_release_object(Object *object);

/* The object that an address is in or beside, or null if it is not tracked. This takes linear time. */
Object *__minicpp_object_around(const void *address);

/* Like malloc, for any form of allocation, and the reverse. The memory of a dead block waits before it is reused. */
Object *__minicpp_begin_block(size_t size, size_t alignment, Form form);
void __minicpp_end_block(Object *object);

/* The live blocks, in a ring that this closes. */
extern Object __minicpp_live_blocks;
void __minicpp_list_leaks(void);
/* Where the C library's first arena begins. */
extern const char *__minicpp_start_of_heap;

void *__minicpp_checked_malloc(size_t size);
char *__minicpp_checked_strdup(const char *text);
/* Whether this block, which is being freed, is that of a FILE and must stay. */
bool __minicpp_keeps_closed_file(void *block);

/* A checked program has a `free` of its own. */
void __libc_free(void *block);

/* What the flags of any of the program's files asked for. */
extern bool __minicpp_checks_values, __minicpp_fails_on_leak;
/* Whether any of them replaces an `operator new` or `operator delete`. */
extern bool __minicpp_has_own_new;

void __minicpp_enlarge_stack(void);

/* A stack that has overflowed has no room for the report, so each thread has a second one. */
enum { SIGNAL_STACK_SIZE = 256 * 1024 };

/* The live locals of this thread that may be iterators, newest first. */
extern __thread Object *__minicpp_iterators;

/* ---- Recording ---- */

/* What recorder.c wants to hear of. */
typedef struct Observer {
    void (*began)(Object *object);
    void (*ended)(Object *object);
    void (*written)(const char *address, size_t size);
    void (*faulted)(void);
} Observer;

/* Null unless the run is being recorded. */
extern const Observer *__minicpp_observer;

static inline void begin_lifetime(Object *object) {
    object->is_dead = false;
    paint(object + 1, object->size, (Shade){.tag = object->tag, .part = CONTENTS});
    if (UNLIKELY(__minicpp_observer)) __minicpp_observer->began(object);
}

static inline void end_lifetime(Object *object, const char *place) {
    object->is_dead = true;
    object->ended_at = place;
    paint(object + 1, object->size, (Shade){.forbidden = ALL_BYTES, .tag = object->tag, .part = CONTENTS});
    if (UNLIKELY(__minicpp_observer)) __minicpp_observer->ended(object);
}

static inline void note_write(const void *address, size_t size) {
    if (UNLIKELY(__minicpp_observer)) __minicpp_observer->written(address, size);
}

/* ---- Checks. A `place` is null for the line of the latest call that the user's code made. ---- */

/* Says where a value that was never set came from: 0 if it was set, the Site of a variable that has no address, or the
 * complement of the address that it was read at. */
typedef uintptr_t Origin;

/* Reports bytes that may not be used. Gives whether any of them is marked as unset. */
bool __minicpp_check_range(const char *start, size_t size, const char *place);
/* `base`, unless it is null, is the pointer to which an index was added. */
void __minicpp_check_write(char *address, size_t size, const char *base, const char *place);
void __minicpp_check_vptr(const char *object, const char *place);
void __minicpp_check_copy(char *target, const char *source, size_t size, const char *place);
/* The first of these bytes that has no value. */
Origin __minicpp_find_unset(const char *start, size_t size, const char *place);
void __minicpp_mark_absent(char *start, size_t size, Absence absence);
/* `use` continues "an uninitialised value". */
_Noreturn void __minicpp_report_unset(Origin origin, const char *use, const char *place);
_Noreturn void __minicpp_report_invalid_iterator(const char *address, const char *place);
_Noreturn void __minicpp_report_removed_element(const char *address, const char *place);

/* ---- Reports ---- */

/* Flushes the program's output and starts a report, "FILE:LINE: error: CAUSE". Notes may follow on stderr. */
void __minicpp_begin_report(const char *place, const char *format, ...) __attribute__((cold, format(printf, 2, 3)));

/* Prints the call stack and aborts. */
_Noreturn void __minicpp_end_report(void);

/* The same, after saying where an object came from and since when it is dead. */
_Noreturn void __minicpp_end_report_on(const Object *object);

static inline const char *name_of(const Object *object) {
    return is_on_heap(object) ? "a block" : object->site->name;
}

/* An address this low comes from a null pointer, perhaps with the offset of a member. */
enum { NULL_PAGE_SIZE = 4096 };
