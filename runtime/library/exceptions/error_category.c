/* The members of std::error_category, and the standard categories. They are constants, and are never destroyed. */
#include "system_error.h"

static const char *describe_errno(int value) {
    return strerror(value);
}

static const char *describe_stream_error(int value) {
    return value == 1 ? "iostream error" : "Unknown error";
}

static const Category generic = CATEGORY("generic", describe_errno);
static const Category system_errors = CATEGORY("system", describe_errno);
static const Category iostream = CATEGORY("iostream", describe_stream_error);

const Category *__minicpp_generic_category(void) {
    return &generic;
}

const Category *__minicpp_system_category(void) {
    return &system_errors;
}

const Category *__minicpp_iostream_category(void) {
    return &iostream;
}

/* The system's errors that POSIX knows are the generic ones. Only those have a description. */
ErrorCode __minicpp_default_error_condition(const Category *self, int value) {
    bool is_generic = self == &system_errors && strerrordesc_np(value);
    return (ErrorCode){value, is_generic ? &generic : self};
}

bool __minicpp_value_is_equivalent(const Category *self, int value, const ErrorCode *condition) {
    ErrorCode own = self->vptr->default_error_condition(self, value);
    return own.value == condition->value && own.category == condition->category;
}

bool __minicpp_code_is_equivalent(const Category *self, const ErrorCode *code, int condition) {
    return code->category == self && code->value == condition;
}

static void keep_alive(void *self) {
    (void)self;
}

static const char *name(const Category *self) {
    return self->name;
}

static String *message(String *result, const Category *self, int value) {
    const char *text = self->describe(value);
    __minicpp_string_construct(result, text, strlen(text), 1);
    return result;
}

static const TypeInfo category_type = ROOT_CLASS("NSt9__minicpp14error_categoryE");

const CategoryVtable __minicpp_category_vtable = {
    {0, &category_type},
    {{keep_alive, keep_alive}, name, message, __minicpp_default_error_condition, __minicpp_value_is_equivalent,
     __minicpp_code_is_equivalent},
};
