/* --trace: logs what the object model does, one line on stderr for each event.
 *
 * Nothing here is told what a virtual call will do. It reads the object's own vptr and the slot, as the call is about
 * to, so the log stays true for a program that patches its vtables. */
#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>

#include "frames.h"
#include "abi/rtti/rtti.h"

/* ---- The names that the source gives to functions and classes ---- */

/* A type_info, or a function that a vtable slot may hold. A thunk has the name of the function that it goes on to. */
typedef struct TracedName {
    const void *address;
    const char *name;
    /* What a thunk adds to `this`; then, unless it is 0, where the vtable holds a further offset. */
    ptrdiff_t fixed_offset, vcall_offset;
    size_t is_thunk;
} TracedName;

/* A search tree. */
static void *names;

static int compare_names(const void *first, const void *second) {
    const char *left = ((const TracedName *)first)->address, *right = ((const TracedName *)second)->address;
    return (left > right) - (left < right);
}

/* Each translation unit registers its table before its other initialisers run. */
void __minicpp_trace_names(const TracedName *table, size_t count) {
    static const TracedName pure = {__cxa_pure_virtual, "__cxa_pure_virtual", 0, 0, false};
    tsearch(&pure, &names, compare_names);
    for (size_t index = 0; index < count; index++) tsearch(&table[index], &names, compare_names);
}

static const TracedName *find_name(const void *address) {
    const TracedName **found = tfind(&(TracedName){.address = address}, &names, compare_names);
    return found ? *found : NULL;
}

/* ---- Stable names for objects ---- */

typedef struct TracedObject {
    const char *start;
    size_t size;
    const char *class_name;
    /* It is the object with this number among those of its class. */
    unsigned long serial;
    bool has_vptr;
} TracedObject;

typedef struct ClassCount {
    const char *name;
    unsigned long objects;
} ClassCount;

/* Search trees. */
static void *objects, *class_counts;

/* An object and its first member share an address, but only one object can have its vptr there. */
static int compare_objects(const void *first, const void *second) {
    const TracedObject *left = first, *right = second;
    if (left->start != right->start) return left->start < right->start ? -1 : 1;
    if (left->has_vptr || right->has_vptr) return left->has_vptr - right->has_vptr;
    return strcmp(left->class_name, right->class_name);
}

static int compare_classes(const void *left, const void *right) {
    return strcmp(((const ClassCount *)left)->name, ((const ClassCount *)right)->name);
}

static void *copy_of(const void *original, size_t size) {
    void *copy = malloc(size);
    if (!copy) abort();
    return memcpy(copy, original, size);
}

static TracedObject *find_object(TracedObject key) {
    TracedObject **found = tfind(&key, &objects, compare_objects);
    return found ? *found : NULL;
}

/* Gives an object the next name of its class. It takes over the record of whatever was at its address. */
static TracedObject *name_object(TracedObject object) {
    ClassCount key = {object.class_name, 0};
    ClassCount **count = tfind(&key, &class_counts, compare_classes);
    if (!count) count = tsearch(copy_of(&key, sizeof key), &class_counts, compare_classes);
    object.serial = ++(*count)->objects;
    TracedObject *record = find_object(object);
    if (record) return memcpy(record, &object, sizeof object);
    return *(TracedObject **)tsearch(copy_of(&object, sizeof object), &objects, compare_objects);
}

/* The innermost object that holds `address` and whose constructor or destructor is running. */
static TracedObject *unfinished_object_at(const char *address) {
    for (const Frame *frame = __minicpp_innermost_frame; frame; frame = frame->caller) {
        TracedObject *object = frame->object;
        if (object && address >= object->start && address < object->start + object->size) return object;
    }
    return NULL;
}

/* A table that the program made itself may have nothing before its slots. */
static const VtableHeader *genuine_header(const void *subobject) {
    const VtableHeader *header = vtable_header(subobject);
    const TypeInfo *type = header->type;
    if (!dladdr(type, &(Dl_info){0})) return NULL;
    bool is_class = has_kind(type, &class_kind) || has_kind(type, &single_base_kind);
    return is_class || has_kind(type, &many_bases_kind) ? header : NULL;
}

static char *dynamic_type_name(const void *subobject) {
    const VtableHeader *header = genuine_header(subobject);
    if (!header) return strdup("unknown");
    const TracedName *known = find_name(header->type);
    return known ? strdup(known->name) : __minicpp_type_name(header->type);
}

/* The complete object of a subobject that has a vptr. One that no traced constructor built is named now. */
static TracedObject *object_with_vptr_at(const char *subobject) {
    const VtableHeader *header = genuine_header(subobject);
    TracedObject key = {subobject + (header ? header->offset_to_top : 0), .has_vptr = true};
    TracedObject *object = find_object(key);
    if (!object) object = unfinished_object_at(subobject);
    if (object) return object;
    key.class_name = dynamic_type_name(subobject);
    return name_object(key);
}

/* ---- Lines of the log ---- */

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int saved_errno;
static FILE *line;
static char *line_text;
static size_t line_length;

static void begin_line(const char *place, const char *verb) {
    pthread_mutex_lock(&lock);
    saved_errno = errno;
    line = open_memstream(&line_text, &line_length);
    if (!line) abort();
    fprintf(line, "%s: %s ", place ? place : "<exit>:0", verb);
}

static void end_line(void) {
    fputc('\n', line);
    fclose(line);
    fflush(stdout);
    fputs(line_text, stderr);
    free(line_text);
    errno = saved_errno;
    pthread_mutex_unlock(&lock);
}

static void print_subobject(const TracedObject *object, const char *address) {
    fprintf(line, "%s#%lu", object->class_name, object->serial);
    if (address != object->start) fprintf(line, "%+td", address - object->start);
}

static void print_dynamic_type(const char *label, const void *subobject) {
    char *name = dynamic_type_name(subobject);
    fprintf(line, "%s%s", label, name);
    free(name);
}

/* ---- Construction and destruction. Each is logged by the function itself, at the place that called it. ---- */

static const char *calling_place(void) {
    const Frame *frame = __minicpp_innermost_frame;
    return frame->caller ? frame->caller->place : frame->place;
}

static void log_complete_object(TracedObject *object) {
    __minicpp_innermost_frame->object = object;
    print_subobject(object, object->start);
}

void __minicpp_trace_construct(const char *address, const char *class_name, size_t size, int has_vptr) {
    TracedObject key = {address, size, class_name, .has_vptr = has_vptr};
    begin_line(calling_place(), "construct");
    TracedObject *delegator = unfinished_object_at(address);
    bool is_delegated = delegator && delegator->start == address && strcmp(delegator->class_name, class_name) == 0;
    log_complete_object(is_delegated ? delegator : name_object(key));
    if (is_delegated) fputs(" by delegation", line);
    end_line();
}

void __minicpp_trace_destroy(const char *address, const char *class_name, size_t size, int has_vptr) {
    TracedObject key = {address, size, class_name, .has_vptr = has_vptr};
    begin_line(calling_place(), "destroy");
    TracedObject *object = find_object(key);
    if (!object) object = name_object(key);
    /* A delete through a base that has no virtual destructor runs only the base's. */
    bool is_only_base = strcmp(object->class_name, class_name) != 0;
    if (!is_only_base) object->size = size;
    log_complete_object(object);
    if (is_only_base) fprintf(line, " as base %s", class_name);
    end_line();
}

/* Called as a complete object's destructor ends, so that nothing later at its address is taken for it. */
void __minicpp_trace_destroyed(void) {
    pthread_mutex_lock(&lock);
    tdelete(__minicpp_innermost_frame->object, &objects, compare_objects);
    pthread_mutex_unlock(&lock);
}

/* `verb` is "construct" or "destroy". A base of one of the library's classes counts as an object of its own. */
void __minicpp_trace_base(const char *address, const char *class_name, size_t size, int has_vptr, const char *verb) {
    TracedObject key = {address, size, class_name, .has_vptr = has_vptr};
    begin_line(calling_place(), verb);
    TracedObject *object = unfinished_object_at(address);
    if (!object && strcmp(verb, "destroy") == 0) object = find_object(key);
    if (!object) object = name_object(key);
    __minicpp_innermost_frame->object = object;
    print_subobject(object, address);
    fprintf(line, " as base %s", class_name);
    end_line();
}

/* Called after a constructor or destructor has stored the vptr at `subobject`. */
void __minicpp_trace_vptr(const char *subobject) {
    const TracedObject *object = __minicpp_innermost_frame->object;
    begin_line(current_place(), "vptr");
    /* An object without a destructor leaves its record behind. */
    TracedObject *stale = find_object((TracedObject){subobject, .has_vptr = true});
    if (stale && stale != object) tdelete(stale, &objects, compare_objects);
    print_subobject(object, subobject);
    print_dynamic_type(" -> vtable for ", subobject);
    end_line();
}

void __minicpp_trace_delete(const char *address, const char *class_name, int has_vptr, int is_array) {
    TracedObject key = {address, 0, class_name, .has_vptr = has_vptr};
    begin_line(current_place(), is_array ? "delete[]" : "delete");
    /* An array may be empty, so its first vptr is not read. */
    TracedObject *object = has_vptr && !is_array ? object_with_vptr_at(address) : find_object(key);
    print_subobject(object ? object : name_object(key), address);
    end_line();
}

/* ---- Dispatch ---- */

static void print_thunk(const TracedName *thunk, const TracedObject *object, const char *subobject) {
    const char *adjusted = subobject + thunk->fixed_offset;
    if (thunk->vcall_offset) adjusted += *(const ptrdiff_t *)(*(const char *const *)adjusted + thunk->vcall_offset);
    fprintf(line, ", thunk moves this by %td to ", adjusted - subobject);
    print_subobject(object, adjusted);
}

void __minicpp_trace_call(const char *subobject, size_t slot, const char *function, const char *static_type) {
    begin_line(current_place(), "call");
    const TracedObject *object = object_with_vptr_at(subobject);
    fprintf(line, "%s on ", function);
    print_subobject(object, subobject);
    fprintf(line, ": static type %s", static_type);
    print_dynamic_type(", dynamic type ", subobject);
    fprintf(line, ", slot %zu", slot);
    const TracedName *reached = find_name((*(const void *const *const *)subobject)[slot]);
    if (reached && reached->is_thunk) print_thunk(reached, object, subobject);
    fprintf(line, ", reaches %s", reached ? reached->name : "a function outside the traced code");
    end_line();
}

void __minicpp_trace_dynamic_cast(const char *subobject, const char *result, const char *source, const char *target) {
    begin_line(current_place(), "dynamic_cast");
    const TracedObject *object = subobject ? object_with_vptr_at(subobject) : NULL;
    object ? print_subobject(object, subobject) : (void)fputs("null", line);
    fprintf(line, " from %s to %s:", source, target);
    if (object) print_dynamic_type(" dynamic type ", subobject);
    fputs(object ? ", gives " : " gives ", line);
    result ? print_subobject(object, result) : (void)fputs("null", line);
    end_line();
}

void __minicpp_trace_typeid(const char *subobject, const char *static_type) {
    begin_line(current_place(), "typeid");
    print_subobject(object_with_vptr_at(subobject), subobject);
    fprintf(line, ": static type %s", static_type);
    print_dynamic_type(", dynamic type ", subobject);
    end_line();
}
