/* --checked: whether an object that has a vptr is of the class as which it is used. */
#include "abi/rtti/rtti.h"
#include "checked.h"

typedef struct Search {
    const char *wanted;
    bool found;
} Search;

static void note_subobject(const char *subobject, bool is_public, void *context) {
    (void)is_public;
    Search *search = context;
    search->found |= subobject == search->wanted;
}

/* Reports `use` unless the complete object around `known` has a `type` at `address`. */
static void check_subobject(const char *known, const char *address, const TypeInfo *type, const char *use) {
    const VtableHeader *header = vtable_header(known);
    const char *complete = known + header->offset_to_top;
    /* A vtable that was built with -fno-rtti names no type. */
    if (!header->type || (header->type == type && complete == address)) return;
    Search search = {address, false};
    __minicpp_visit_subobjects(header->type, complete, type, note_subobject, &search);
    if (search.found) return;
    __minicpp_begin_report(NULL, "%s '%s' of an object whose dynamic type is '%s'", use, __minicpp_type_name(type),
                           __minicpp_type_name(header->type));
    __minicpp_end_report();
}

/* A static_cast from `base`, which may be null, gave `derived`. */
void __minicpp_check_downcast(const char *base, const char *derived, const TypeInfo *target) {
    if (base) check_subobject(base, derived, target, "static_cast to");
}

void __minicpp_check_dynamic_type(const char *object, const TypeInfo *expected) {
    __minicpp_check_vptr(object, NULL);
    check_subobject(object, object, expected, "use as");
}

/* Precedes `delete[] first`. An empty array has no first element. */
void __minicpp_check_element_type(const char *first, const TypeInfo *expected) {
    Shade shade = *shade_of(first);
    if (shade.part != CONTENTS || shade.forbidden || shade.unset) return;
    const TypeInfo *actual = vtable_header(first)->type;
    if (!actual || strcmp(mangled_name(actual), mangled_name(expected)) == 0) return;
    __minicpp_begin_report(NULL, "mismatched delete: an array of '%s' through a pointer to '%s'",
                           __minicpp_type_name(actual), __minicpp_type_name(expected));
    __minicpp_end_report_on(__minicpp_object_around(first));
}
