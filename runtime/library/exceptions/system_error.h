/* std::error_code, its categories and std::system_error as C sees them: see include/system_error. */
#pragma once

#include "derived_error.h"
#include "library/strings/basic_string.h"

typedef struct Category Category;

/* An error_code or an error_condition. */
typedef struct ErrorCode {
    int value;
    const Category *category;
} ErrorCode;

typedef struct CategoryFunctions {
    void (*destructors[2])(void *);
    const char *(*name)(const Category *);
    String *(*message)(String *result, const Category *, int value);
    ErrorCode (*default_error_condition)(const Category *, int value);
    bool (*value_is_equivalent)(const Category *, int value, const ErrorCode *condition);
    bool (*code_is_equivalent)(const Category *, const ErrorCode *code, int condition);
} CategoryFunctions;

typedef struct CategoryVtable {
    VtableHeader header;
    CategoryFunctions functions;
} CategoryVtable;

/* One of the library's own categories. A program's category has only the vptr. */
struct Category {
    const CategoryFunctions *vptr;
    const char *name;
    const char *(*describe)(int value);
};

extern const CategoryVtable __minicpp_category_vtable;
#define CATEGORY(name, describe) {&__minicpp_category_vtable.functions, name, describe}

const Category *__minicpp_generic_category(void);
const Category *__minicpp_iostream_category(void);

typedef struct SystemError {
    StandardException base;
    char *text;
    ErrorCode code;
} SystemError;

extern const SingleBaseTypeInfo system_error_type SYMBOL("__minicpp_system_error_type");

_Noreturn void __minicpp_throw_system_error(int error);
/* `what` may be null. */
_Noreturn void __minicpp_throw_ios_failure(const char *what, ErrorCode code);
