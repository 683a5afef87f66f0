/* What --trace and --checked share. */
#include "frames.h"

#include "abi/rtti/rtti.h"

__thread Frame *__minicpp_innermost_frame;

char *__cxa_demangle(const char *mangled, char *buffer, size_t *length, int *status);

char *__minicpp_type_name(const TypeInfo *type) {
    char *name = __cxa_demangle(mangled_name(type), NULL, NULL, NULL);
    return name ? name : strdup(mangled_name(type));
}
