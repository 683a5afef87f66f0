/* Throwing and catching (Itanium exception handling ABI, level II), and std::exception_ptr. */
#include "exception.h"

#include <stdlib.h>

/* Whatever can throw needs the personality routine, even if only try.c names it. */
__attribute__((used)) static void *const personality = __gxx_personality_v0;

/* The innermost exception being handled, and how many are on their way to a handler. */
static __thread Exception *caught;
static __thread int uncaught_count;

/* ---- Storage ---- */

/* std::bad_alloc must be throwable when malloc has nothing left. */
enum { RESERVE_COUNT = 16 };
static struct Reserve {
    Exception header;
    char object[256];
    bool is_taken;
} reserves[RESERVE_COUNT];

static Exception *allocate_header(size_t object_size) {
    Exception *header = malloc(sizeof(Exception) + object_size);
    for (struct Reserve *reserve = reserves; !header; reserve++) {
        if (reserve == reserves + RESERVE_COUNT || object_size > sizeof reserve->object) terminate();
        if (!__atomic_test_and_set(&reserve->is_taken, __ATOMIC_ACQUIRE)) header = &reserve->header;
    }
    *header = (Exception){0};
    return header;
}

static void free_header(Exception *header) {
    struct Reserve *reserve = (struct Reserve *)header;
    if ((uintptr_t)reserve - (uintptr_t)reserves < sizeof reserves) {
        __atomic_clear(&reserve->is_taken, __ATOMIC_RELEASE);
    } else {
        free(header);
    }
}

static Exception *header_of(void *object) {
    return (Exception *)object - 1;
}

void *__cxa_allocate_exception(size_t size) {
    return allocate_header(size) + 1;
}

void __cxa_free_exception(void *object) {
    free_header(header_of(object));
}

static void retain(Exception *primary) {
    __atomic_add_fetch(&primary->reference_count, 1, __ATOMIC_RELAXED);
}

static void release(Exception *primary) {
    if (__atomic_sub_fetch(&primary->reference_count, 1, __ATOMIC_ACQ_REL) != 0) return;
    if (primary->destructor) primary->destructor(primary + 1);
    free_header(primary);
}

static void finish(Exception *exception) {
    Exception *primary = exception->primary;
    if (exception->foreign) _Unwind_DeleteException(exception->foreign);
    if (exception != primary) free_header(exception);
    if (primary) release(primary);
}

/* ---- Throwing ---- */

static void finish_for_foreign_handler(_Unwind_Reason_Code reason, struct _Unwind_Exception *unwind) {
    (void)reason;
    finish(from_unwind_header(unwind));
}

/* Inlined, since each frame is one more for the unwinder to decode twice. */
__attribute__((always_inline)) static inline _Noreturn void raise_exception(Exception *exception, Exception *primary) {
    retain(primary);
    exception->primary = primary;
    exception->unwind.exception_class = EXCEPTION_CLASS;
    exception->unwind.exception_cleanup = finish_for_foreign_handler;
    uncaught_count++;
    _Unwind_RaiseException(&exception->unwind);
    /* It returns only if there is no handler. */
    __cxa_begin_catch(&exception->unwind);
    terminate();
}

void __cxa_throw(void *object, const TypeInfo *type, void (*destructor)(void *)) {
    Exception *exception = header_of(object);
    exception->type = type;
    exception->destructor = destructor;
    raise_exception(exception, exception);
}

void __cxa_rethrow(void) {
    if (caught && caught->primary) raise_exception(allocate_header(0), caught->primary);
    if (caught && caught->foreign) {
        struct _Unwind_Exception *foreign = caught->foreign;
        caught->foreign = NULL;
        _Unwind_Resume_or_Rethrow(foreign);
    }
    terminate();
}

/* ---- Catching ---- */

void *__cxa_get_exception_ptr(struct _Unwind_Exception *unwind) {
    return from_unwind_header(unwind)->adjusted_object;
}

void *__cxa_begin_catch(struct _Unwind_Exception *unwind) {
    Exception *exception = from_unwind_header(unwind);
    if (exception) {
        uncaught_count--;
    } else {
        exception = allocate_header(0);
        exception->foreign = unwind;
    }
    exception->next_caught = caught;
    caught = exception;
    return exception->adjusted_object;
}

void __cxa_end_catch(void) {
    Exception *exception = caught;
    caught = exception->next_caught;
    finish(exception);
}

/* g++ calls this when a dynamic exception specification is broken. */
_Noreturn void __cxa_call_unexpected(struct _Unwind_Exception *unwind) {
    __cxa_begin_catch(unwind);
    terminate();
}

const TypeInfo *__cxa_current_exception_type(void) {
    return caught && caught->primary ? caught->primary->type : NULL;
}

int uncaught_exceptions(void) SYMBOL("_ZSt19uncaught_exceptionsv");
int uncaught_exceptions(void) {
    return uncaught_count;
}

/* ---- std::exception_ptr ---- */

void retain_pointer(void **pointer) SYMBOL("_ZNSt15__exception_ptr13exception_ptr9_M_addrefEv");
void retain_pointer(void **pointer) {
    if (*pointer) retain(header_of(*pointer));
}

void release_pointer(void **pointer) {
    if (*pointer) release(header_of(*pointer));
}

void **current_exception(void **result) {
    *result = caught && caught->primary ? thrown_object(caught) : NULL;
    retain_pointer(result);
    return result;
}

_Noreturn void rethrow_exception(void **pointer) SYMBOL("_ZSt17rethrow_exceptionNSt15__exception_ptr13exception_ptrE");
void rethrow_exception(void **pointer) {
    if (!*pointer) terminate();
    raise_exception(allocate_header(0), header_of(*pointer));
}
