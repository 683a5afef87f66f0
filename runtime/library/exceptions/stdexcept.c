/* The classes of <stdexcept>. They have libstdc++'s representation, because g++'s objects may derive from them. */
#include "abi/exceptions/standard_exceptions.h"

/* Copies of an exception share its text, so that copying cannot throw. */
typedef struct Message {
    size_t length, capacity;
    /* The number of owners, less one. */
    int other_owners;
    _Alignas(8) char text[];
} Message;

typedef struct Error {
    StandardException base;
    char *text;
} Error;

static Message *message_of(const Error *error) {
    return (Message *)(error->text - offsetof(Message, text));
}

static void construct(Error *self, const ExceptionVtable *vtable, const char *text) {
    size_t length = strlen(text);
    Message *message = operator_new(sizeof(Message) + length + 1);
    *message = (Message){length, length, 0};
    *self = (Error){{&vtable->functions}, memcpy(message->text, text, length + 1)};
}

static char *share(const Error *error) {
    __atomic_add_fetch(&message_of(error)->other_owners, 1, __ATOMIC_RELAXED);
    return error->text;
}

static void destroy(void *self) {
    Message *message = message_of(self);
    if (__atomic_fetch_sub(&message->other_owners, 1, __ATOMIC_ACQ_REL) == 0) operator_delete(message);
}

static void destroy_and_delete(void *self) {
    destroy(self);
    operator_delete(self);
}

static const char *what(const StandardException *self) {
    return ((const Error *)self)->text;
}

static Error *assign(Error *self, const Error *other) {
    char *text = share(other);
    destroy(self);
    self->text = text;
    return self;
}

#define DERIVE(name, mangled, base)                                                 \
    EXCEPTION_TYPE(name, mangled, base);                                            \
    EXCEPTION_VTABLE(name, mangled, destroy, destroy_and_delete, what);             \
    static void name##_construct(Error *self, const char *text) {                   \
        construct(self, &name##_vtable, text);                                      \
    }                                                                               \
    ALIAS(name##_complete_constructor, "_ZNSt" mangled "C1EPKc", name##_construct); \
    ALIAS(name##_base_constructor, "_ZNSt" mangled "C2EPKc", name##_construct)

/* logic_error and runtime_error, which hold the message. */
#define DERIVE_ROOT(name, mangled)                                       \
    DERIVE(name, mangled, exception);                                    \
    static void name##_copy(Error *self, const Error *other) {           \
        *self = (Error){{&name##_vtable.functions}, share(other)};       \
    }                                                                    \
    ALIAS(name##_complete_copy, "_ZNSt" mangled "C1ERKS_", name##_copy); \
    ALIAS(name##_base_copy, "_ZNSt" mangled "C2ERKS_", name##_copy);     \
    ALIAS(name##_assign, "_ZNSt" mangled "aSERKS_", assign);             \
    ALIAS(name##_what, "_ZNKSt" mangled "4whatEv", what)

DERIVE_ROOT(logic_error, "11logic_error");
DERIVE(domain_error, "12domain_error", logic_error);
DERIVE(invalid_argument, "16invalid_argument", logic_error);
DERIVE(length_error, "12length_error", logic_error);
DERIVE(out_of_range, "12out_of_range", logic_error);

DERIVE_ROOT(runtime_error, "13runtime_error");
DERIVE(range_error, "11range_error", runtime_error);
DERIVE(overflow_error, "14overflow_error", runtime_error);
DERIVE(underflow_error, "15underflow_error", runtime_error);
