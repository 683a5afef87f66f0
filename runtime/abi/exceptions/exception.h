/* The header in front of a thrown object, shared by exception.c and personality.c. */
#pragma once

#include <unwind.h>

#include "abi/rtti/rtti.h"

/* One throw. The first throw of an object uses the header that lies just before it. Each rethrow makes a header of
 * its own, so every header is raised once and caught once, and only the object needs a count. */
typedef struct Exception {
    /* The header that lies before the thrown object. The next three fields are used only in that one. */
    struct Exception *primary;
    const TypeInfo *type;
    void (*destructor)(void *);
    /* The throws and exception_ptrs that keep the object alive. */
    size_t reference_count;

    /* What the search phase found for the handler. */
    void *adjusted_object;
    /* The exception whose handler encloses this one's. */
    struct Exception *next_caught;
    /* If there is no primary: another language's exception, or a thread's cancellation, caught by `catch (...)`. */
    struct _Unwind_Exception *foreign;

    struct _Unwind_Exception unwind;
} Exception;

/* "MINIC++\0" */
#define EXCEPTION_CLASS 0x4d494e49432b2b00

static inline void *thrown_object(Exception *exception) {
    return exception->primary + 1;
}

/* Null for a foreign exception. */
static inline Exception *from_unwind_header(struct _Unwind_Exception *unwind) {
    return unwind->exception_class == EXCEPTION_CLASS ? (Exception *)(unwind + 1) - 1 : NULL;
}

const TypeInfo *__cxa_current_exception_type(void);
_Noreturn void unexpected(void) SYMBOL("_ZSt10unexpectedv");

/* std::exception_ptr holds the address of the thrown object. It is passed and returned in memory. */
void **current_exception(void **result) SYMBOL("_ZSt17current_exceptionv");
void release_pointer(void **pointer) SYMBOL("_ZNSt15__exception_ptr13exception_ptr10_M_releaseEv");

_Unwind_Reason_Code __gxx_personality_v0(int version, _Unwind_Action actions, _Unwind_Exception_Class class,
                                         struct _Unwind_Exception *unwind, struct _Unwind_Context *context);

/* Whether a handler for `handler` catches `*object` of type `thrown`. If so, `*object` becomes what the handler gets.
 */
bool __minicpp_handler_matches(const TypeInfo *handler, const TypeInfo *thrown, void **object);
