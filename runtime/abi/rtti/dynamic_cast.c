/* The run-time check of dynamic_cast, as [expr.dynamic.cast] words it. cast_cache.c makes it quick. */
#include "rtti.h"

typedef struct Cast {
    const char *object;
    const TypeInfo *source, *target;
    /* The paths to `object` that the latest call of find_source met. */
    Candidates paths;
    /* The objects of the target class that have `object` as a base. */
    Candidates derived;
} Cast;

static void note_source(const char *subobject, bool is_public, void *context) {
    Cast *cast = context;
    if (subobject == cast->object) add_candidate(subobject, is_public, &cast->paths);
}

static Candidates find_source(Cast *cast, const TypeInfo *type, const char *within) {
    cast->paths = (Candidates){0};
    __minicpp_visit_subobjects(type, within, cast->source, note_source, cast);
    return cast->paths;
}

static void note_target(const char *subobject, bool is_public, void *context) {
    (void)is_public; /* A downcast cares only for the access between target and source. */
    Cast *cast = context;
    Candidates paths = find_source(cast, cast->target, subobject);
    if (paths.found) add_candidate(subobject, paths.is_public, &cast->derived);
}

void *__dynamic_cast(const void *object, const TypeInfo *source, const TypeInfo *target, ptrdiff_t hint) {
    (void)hint;
    const VtableHeader *header = vtable_header(object);
    void *complete = (char *)object + header->offset_to_top;
    Cast cast = {.object = object, .source = source, .target = target};

    /* Down: the operand is a public base of exactly one object of the target class. */
    __minicpp_visit_subobjects(header->type, complete, target, note_target, &cast);
    if (cast.derived.is_public && !cast.derived.is_ambiguous) return (void *)cast.derived.subobject;

    /* Across: both are public bases of the most derived object, and the target is unambiguous. */
    if (!find_source(&cast, header->type, complete).is_public) return NULL;
    return __minicpp_convert_to_base(header->type, target, &complete) ? complete : NULL;
}
