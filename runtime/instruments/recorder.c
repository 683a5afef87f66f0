/* Records a checked run for the page of `explain --run`: each step, and what has changed in memory since the last.
 *
 * The log is a file that `minicpp` has made, mapped into memory so that it survives any end of the program. Its first
 * word is its length. Each entry is an `Entry` and its numbers, seven bits to a byte; src/explain/page reads it. */
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "checked.h"

typedef enum Entry {
    /* serial, the caller's serial, subject, the caller's line */
    CALL,
    /* ending, subject, the call's serial, line, bytes written, bytes read, an object's address, a detail */
    STEP,
    /* serial, address, size, form, subject, the serial of its call, the line that allocated it */
    BIRTH,
    /* serial, line, whether it was dead at the latest step already */
    DEATH,
    /* serial, first granule, count; then for each granule its 8 bytes, and a byte with a bit for each that is unset */
    WRITE,
    /* Steps are no longer logged, but for the last. */
    CAP,
} Entry;

typedef enum Ending { NOT_YET, EXIT, FAULT, OUT_OF_TIME } Ending;

/* docs/views.md states these. */
enum { MOST_STEPS = 200000, MOST_BYTES_OF_AN_OBJECT = 64 << 10, MOST_BYTES_FOR_STEPS = 12 << 20 };
enum { SECONDS_TO_RECORD = 5, SECONDS_TO_RUN = 10 };
/* After the cap, the last step shows only this many of the innermost calls and of the newest objects. */
enum { MOST_LAST_CALLS = 1000, MOST_LAST_OBJECTS = 10000 };

/* ---- The log ---- */

static unsigned char *log_start, *log_end, *cursor;

/* Room for any entry but for the granules of a write. */
static bool has_room(size_t more) {
    return (size_t)(log_end - cursor) > 128 + more;
}

static void put(uint64_t number) {
    for (; number >= 128; number >>= 7) *cursor++ = number | 128;
    *cursor++ = number;
}

static void put_entry(const uint64_t *numbers, size_t count) {
    if (!has_room(0)) return;
    for (size_t index = 0; index < count; index++) put(numbers[index]);
}

#define LOG(...) put_entry((uint64_t[]){__VA_ARGS__}, sizeof((uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t))

static void commit(void) {
    *(uint64_t *)log_start = cursor - log_start;
}

static unsigned line_of(const char *place) {
    return place ? atoi(strrchr(place, ':') + 1) : 0;
}

/* ---- Objects ---- */

/* A live object, and what the log has said of it. */
typedef struct Record {
    struct Record *older, *newer;
    Object *object;
    /* 0 until its birth is logged. */
    uint32_t serial;
    /* 1 + its index in `changed`, or 0. */
    uint32_t change;
    /* Its recorded bytes, and then a byte for each granule that says which are unset. */
    unsigned char *copy;
} Record;

/* New memory is filled with this, so that the page does not take what a dead object left there for a value. */
enum { FRESH_BYTE = 0xfd };

static Record *newest;
static uint32_t object_count;

/* The objects that checked code has made or written to since the last step. If they are many, all are compared. */
enum { MOST_CHANGES = 256 };
static Record *changed[MOST_CHANGES];
static size_t change_count;
static bool has_many_changes;
/* Generated code sets this around calls of code that does not report its writes. */
__thread bool __minicpp_has_run_unchecked_code;

/* A fault may come while its thread holds it. */
static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static bool is_capped;

static size_t recorded_size(const Object *object) {
    return object->size < MOST_BYTES_OF_AN_OBJECT ? object->size : MOST_BYTES_OF_AN_OBJECT;
}

static void note_change(Record *record) {
    if (!record || record->change) return;
    has_many_changes |= change_count == MOST_CHANGES;
    if (has_many_changes) return;
    changed[change_count++] = record;
    record->change = change_count;
}

static void on_begin(Object *object) {
    Record *record = object->record = calloc(1, sizeof *record);
    if (!record) return;
    if (object->form != GLOBAL) memset(start_of(object), FRESH_BYTE, recorded_size(object));
    pthread_mutex_lock(&lock);
    *record = (Record){.older = newest, .object = object};
    if (newest) newest->newer = record;
    newest = record;
    note_change(record);
    pthread_mutex_unlock(&lock);
}

/* What a dead object has for a record once the log has told of it. */
static Record told;

static void on_end(Object *object) {
    Record *record = object->record;
    if (!record) return;
    pthread_mutex_lock(&lock);
    if (record->serial) LOG(DEATH, record->serial, line_of(object->ended_at), false);
    if (record->change) changed[record->change - 1] = NULL;
    if (record->older) record->older->newer = record->newer;
    *(record->newer ? &record->newer->older : &newest) = record->older;
    object->record = record->serial ? &told : NULL;
    pthread_mutex_unlock(&lock);
    free(record->copy);
    free(record);
}

/* Finding an object takes time, so a step that writes much has every object compared instead. */
static void on_write(const char *address, size_t size) {
    static size_t searches;
    if (has_many_changes || !size) return;
    pthread_mutex_lock(&lock);
    searches = change_count ? searches + 1 : 0;
    has_many_changes = searches > MOST_CHANGES;
    Shade shade = *shade_of(address);
    bool is_beyond_record = shade_of(address - MOST_BYTES_OF_AN_OBJECT)->tag == shade.tag && shade.part != UNTRACKED;
    Object *object = is_beyond_record ? NULL : __minicpp_object_around(address);
    if (object && !object->is_dead) note_change(object->record);
    /* It may be a table of the compiler's, or part of an object that only looks that large. */
    if (!object) __minicpp_has_run_unchecked_code |= address < (const char *)__builtin_frame_address(0);
    pthread_mutex_unlock(&lock);
}

static uint32_t log_birth(const Object *object, uint32_t call) {
    const char *allocated_at = is_on_heap(object) ? object->allocated_at : NULL;
    uint32_t subject = object->site ? object->site->subject : 0;
    LOG(BIRTH, ++object_count, (uintptr_t)start_of(object), object->size, object->form, subject, call,
        line_of(allocated_at));
    return object_count;
}

/* An object that lived between two steps is logged only if a pointer to it is left. */
static void log_if_dead(const char *pointer) {
    Shade shade = *shade_of(pointer);
    if (shade.part != CONTENTS || shade.forbidden != ALL_BYTES) return;
    Object *object = __minicpp_object_around(pointer);
    if (!object->is_dead || object->record) return;
    object->record = &told;
    uint32_t serial = log_birth(object, 0);
    LOG(DEATH, serial, line_of(object->ended_at), true);
}

/* Updates the copy of one granule, and gives whether it has changed. */
static bool update_granule(Record *record, size_t index, size_t size) {
    const char *granule = start_of(record->object) + index * GRANULE;
    unsigned char *copy = record->copy + index * GRANULE, *unset_copy = record->copy + in_whole_granules(size) + index;
    size_t length = size - index * GRANULE < GRANULE ? size - index * GRANULE : GRANULE;
    uint8_t unset = still_unset(granule, *shade_of(granule));
    if (unset == *unset_copy && memcmp(copy, granule, length) == 0) return false;
    memcpy(copy, granule, length);
    *unset_copy = unset;
    log_if_dead(*(const char **)copy);
    return true;
}

static void log_writes(Record *record) {
    size_t size = recorded_size(record->object), count = in_whole_granules(size) / GRANULE;
    for (size_t first = 0, end; first < count; first = end + 1) {
        for (end = first; end < count && update_granule(record, end, size);) end++;
        if (end == first || !has_room((end - first) * (GRANULE + 1))) continue;
        LOG(WRITE, record->serial, first, end - first);
        for (size_t index = first; index < end; index++) {
            cursor = mempcpy(cursor, record->copy + index * GRANULE, GRANULE);
            *cursor++ = record->copy[count * GRANULE + index];
        }
    }
}

static void log_object(Record *record) {
    const Object *object = record->object;
    size_t size = recorded_size(object);
    if (!record->serial) {
        const Frame *frame = object->form == LOCAL ? object->frame : __minicpp_innermost_frame;
        record->copy = calloc(in_whole_granules(size) / GRANULE * (GRANULE + 1) + 1, 1);
        if (!record->copy) return;
        record->serial = log_birth(object, frame ? frame->serial : 0);
    } else if (!record->change && memcmp(record->copy, start_of(object), size) == 0) {
        return;
    }
    record->change = 0;
    log_writes(record);
}

static void log_objects(void) {
    if (has_many_changes || __minicpp_has_run_unchecked_code) {
        size_t births = 0;
        for (Record *record = newest; record; record = record->older) {
            bool is_shown = record->serial || !is_capped || births++ < MOST_LAST_OBJECTS;
            if (is_shown) log_object(record);
        }
    } else {
        for (size_t index = 0; index < change_count; index++) {
            if (changed[index]) log_object(changed[index]);
        }
    }
    change_count = 0;
    has_many_changes = __minicpp_has_run_unchecked_code = false;
}

/* ---- Exceptions, whose memory is not tracked ---- */

static Object exceptions[16];

void __minicpp_record_exception(char *start, const Site *site) {
    Object *unused = NULL;
    for (Object *object = exceptions; object < exceptions + 16; object++) {
        if (!object->size) unused = object;
        else if ((size_t)(start - start_of(object)) < object->size) return;
    }
    if (!unused || gettid() != getpid()) return;
    *unused = (Object){.site = site, .size = site->size, .global_start = start, .form = GLOBAL};
    on_begin(unused);
}

void __minicpp_record_end_of_handler(const char *caught) {
    for (Object *object = exceptions; object < exceptions + 16; object++) {
        if ((size_t)(caught - start_of(object)) >= object->size) continue;
        object->ended_at = current_place();
        on_end(object);
        object->size = 0;
    }
}

/* ---- Steps ---- */

/* Only the first thread's steps are logged, and not those of a child process. */
static __thread bool is_logged_thread;
static uint32_t call_count, step_count;
static struct timespec start_time;

static void log_calls(void) {
    Frame *frame = __minicpp_innermost_frame;
    if (!frame || frame->serial) return;
    frame->serial = ++call_count;
    for (size_t count = 0; frame && count < MOST_LAST_CALLS; count++) {
        Frame *caller = frame->caller;
        bool is_caller_new = caller && !caller->serial;
        if (is_caller_new) caller->serial = ++call_count;
        LOG(CALL, frame->serial, caller ? caller->serial : 0, frame->subject, caller ? line_of(caller->place) : 0);
        frame = is_caller_new ? caller : NULL;
    }
}

static void log_step(Ending ending, uint32_t subject, const void *object, size_t detail) {
    static long written, read;
    pthread_mutex_lock(&lock);
    if (__minicpp_has_run_unchecked_code) {
        if (__fpending(stdout)) fflush(stdout);
        written = lseek(STDERR_FILENO, 0, SEEK_CUR);
        read = ftell(stdin);
    }
    log_calls();
    const Frame *frame = __minicpp_innermost_frame;
    LOG(STEP, ending, subject, frame ? frame->serial : 0, line_of(current_place()), written < 0 ? 0 : written,
        read < 0 ? 0 : read, (uintptr_t)object, detail);
    log_objects();
    commit();
    pthread_mutex_unlock(&lock);
}

static void log_ending(Ending ending) {
    static bool has_ended;
    if (has_ended || !log_start) return;
    has_ended = __minicpp_has_run_unchecked_code = true;
    log_step(ending, 0, NULL, 0);
}

static double seconds_so_far(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec - start_time.tv_sec + (now.tv_nsec - start_time.tv_nsec) / 1e9;
}

void __minicpp_record_step(uint32_t subject, const void *object, size_t detail) {
    if (!is_logged_thread) return;
    double seconds = ++step_count % 256 == 0 ? seconds_so_far() : 0;
    if (seconds > SECONDS_TO_RUN) {
        log_ending(OUT_OF_TIME);
        _exit(EXIT_FAILURE);
    }
    if (is_capped) return;
    is_capped = step_count > MOST_STEPS || cursor - log_start > MOST_BYTES_FOR_STEPS || seconds > SECONDS_TO_RECORD;
    if (is_capped) {
        LOG(CAP);
        commit();
        has_many_changes = true;
    } else {
        int saved_errno = errno;
        log_step(NOT_YET, subject, object, detail);
        errno = saved_errno;
    }
}

static void on_fault(void) {
    log_ending(FAULT);
}

static void on_exit_of_program(void) {
    log_ending(EXIT);
}

static void on_fork(void) {
    is_logged_thread = false;
    log_start = log_end = cursor = NULL;
}

int __register_atfork(void (*before)(void), void (*in_parent)(void), void (*in_child)(void), void *module);

/* Comes just after checking has started, and before the globals are tracked. */
void __minicpp_start_recording(void) {
    static const Observer observer = {on_begin, on_end, on_write, on_fault};
    const char *path = getenv("MINICPP_RECORDING");
    int file = path ? open(path, O_RDWR) : -1;
    struct stat status;
    if (fstat(file, &status) != 0) abort();
    log_start = mmap(NULL, status.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (log_start == MAP_FAILED) abort();
    close(file);
    cursor = log_start + sizeof(uint64_t);
    log_end = log_start + status.st_size;
    __minicpp_observer = &observer;
    is_logged_thread = true;
    clock_gettime(CLOCK_MONOTONIC, &start_time);
    __register_atfork(NULL, NULL, on_fork, NULL);
    atexit(on_exit_of_program);
}
