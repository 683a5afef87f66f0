/* Finds base class subobjects from RTTI, for dynamic_cast and for catch clauses. */
#include "rtti.h"

typedef struct Search {
    const TypeInfo *wanted;
    SubobjectVisitor *visit;
    void *context;
    /* False when converting a null pointer, which has no vptr to read. */
    bool has_object;
} Search;

static const char *base_address(const Search *search, const char *object, const BaseClass *base) {
    ptrdiff_t offset = base->offset_flags >> BASE_OFFSET_SHIFT;
    if (!(base->offset_flags & BASE_IS_VIRTUAL)) return object + offset;
    /* With no object, addresses only tell subobjects apart: make up a distant one for each virtual base. */
    if (!search->has_object) return (const char *)((uintptr_t)base->type << 16);
    const char *vptr = *(const char *const *)object;
    return object + *(const ptrdiff_t *)(vptr + offset);
}

static void walk(const Search *search, const TypeInfo *type, const char *object, bool is_public) {
    if (same_type(type, search->wanted)) {
        search->visit(object, is_public, search->context);
    } else if (has_kind(type, &single_base_kind)) {
        walk(search, ((const SingleBaseTypeInfo *)type)->base, object, is_public);
    } else if (has_kind(type, &many_bases_kind)) {
        const ManyBasesTypeInfo *derived = (const ManyBasesTypeInfo *)type;
        for (const BaseClass *base = derived->bases; base < derived->bases + derived->base_count; base++) {
            bool base_is_public = base->offset_flags & BASE_IS_PUBLIC;
            walk(search, base->type, base_address(search, object, base), is_public && base_is_public);
        }
    }
}

void __minicpp_visit_subobjects(const TypeInfo *type, const void *object, const TypeInfo *wanted,
                                SubobjectVisitor *visit, void *context) {
    Search search = {wanted, visit, context, object != NULL};
    walk(&search, type, object, true);
}

bool __minicpp_convert_to_base(const TypeInfo *type, const TypeInfo *base, void **object) {
    Candidates candidates = {0};
    __minicpp_visit_subobjects(type, *object, base, add_candidate, &candidates);
    if (!candidates.is_public || candidates.is_ambiguous) return false;
    if (*object) *object = (void *)candidates.subobject;
    return true;
}
