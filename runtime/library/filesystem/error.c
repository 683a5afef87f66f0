/* Reports how an operation on files went. */
#include "filesystem.h"

typedef struct FilesystemError {
    SystemError base;
    String first, second, message;
} FilesystemError;

static void destroy(void *self) {
    FilesystemError *error = self;
    __minicpp_string_destroy(&error->first);
    __minicpp_string_destroy(&error->second);
    __minicpp_string_destroy(&error->message);
    runtime_error_destroy(self);
}

static const char *what(const StandardException *self) {
    return ((const FilesystemError *)self)->message.data;
}

static const SingleBaseTypeInfo error_type =
    DERIVED_CLASS("NSt10filesystem9__minicpp16filesystem_errorE", system_error_type);
/* A thrown object is never deleted, so it needs no deleting destructor. */
static const ExceptionVtable error_vtable = {{0, &error_type.info}, {destroy, NULL, what}};

static void add(String *message, const char *first, const char *second, const char *third) {
    const char *texts[] = {first, second, third};
    for (int index = 0; index < 3; index++) __minicpp_string_append(message, texts[index], strlen(texts[index]), 1);
}

static void name_path(FilesystemError *error, String *member, const String *path) {
    make_path(member, path ? path->data : "", path ? path->size : 0);
    if (path) add(&error->message, " [", path->data, "]");
}

const Category *__minicpp_system_category(void);

bool __minicpp_fs_conclude(const Report *report, int value) {
    ErrorCode code = {value, value ? __minicpp_generic_category() : __minicpp_system_category()};
    if (report->code) *report->code = code;
    if (report->code || !value) return !value;

    FilesystemError *error = begin_error(sizeof *error, &error_vtable, runtime_error_construct, report->what);
    error->base.code = code;
    add(make_path(&error->message, "", 0), "filesystem error: ", report->what, ": ");
    add(&error->message, strerror(value), "", "");
    name_path(error, &error->first, report->first);
    name_path(error, &error->second, report->second);
    throw_error(error);
}
