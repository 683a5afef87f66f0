/* Whether a catch clause matches a thrown type: the rules of [except.handle]. */
#include "exception.h"

static bool is_pointer_like(const TypeInfo *type) {
    return has_kind(type, &pointer_kind) || has_kind(type, &member_pointer_kind);
}

static bool has_name(const TypeInfo *type, const char *mangled) {
    return strcmp(type->name, mangled) == 0;
}

/* One level of a pointer conversion, without the pointee: qualifiers may be added only below const levels. */
static bool level_converts(const PointerTypeInfo *from, const PointerTypeInfo *to, bool is_outermost,
                           bool is_const_above) {
    if (from->info.vptr != to->info.vptr) return false;
    if (has_kind(&to->info, &member_pointer_kind) &&
        !same_type(((const MemberPointerTypeInfo *)from)->owner, ((const MemberPointerTypeInfo *)to)->owner)) {
        return false;
    }
    unsigned lost = from->flags & ~to->flags, gained = to->flags & ~from->flags;
    if (lost & POINTEE_QUALIFIERS || gained & POINTEE_NOEXCEPT) return false;
    if (lost & POINTEE_NOEXCEPT && !is_outermost) return false;
    return is_const_above || !(gained & POINTEE_QUALIFIERS);
}

static bool pointer_converts(const PointerTypeInfo *from, const PointerTypeInfo *to, void **value) {
    if (!level_converts(from, to, true, true)) return false;
    if (has_kind(&to->info, &pointer_kind)) {
        if (has_name(to->pointee, "v")) return !has_kind(from->pointee, &function_kind);
        if (__minicpp_convert_to_base(from->pointee, to->pointee, value)) return true;
    }
    for (bool is_const_above = true; !same_type(from->pointee, to->pointee);) {
        if (!is_pointer_like(to->pointee)) return false;
        is_const_above &= to->flags & POINTEE_CONST;
        from = (const PointerTypeInfo *)from->pointee;
        to = (const PointerTypeInfo *)to->pointee;
        if (!level_converts(from, to, false, is_const_above)) return false;
    }
    return true;
}

/* What a handler of pointer or pointer-to-member type gets for `throw nullptr`. */
static void *null_value(const PointerTypeInfo *type) {
    static const ptrdiff_t null_data_member = -1, null_member_function[2] = {0, 0};
    if (has_kind(&type->info, &pointer_kind)) return NULL;
    return (void *)(has_kind(type->pointee, &function_kind) ? null_member_function : &null_data_member);
}

bool __minicpp_handler_matches(const TypeInfo *handler, const TypeInfo *thrown, void **object) {
    if (!is_pointer_like(handler)) return __minicpp_convert_to_base(thrown, handler, object);
    if (has_name(thrown, "Dn")) {
        *object = null_value((const PointerTypeInfo *)handler);
        return true;
    }
    void *value = has_kind(thrown, &pointer_kind) ? *(void **)*object : *object;
    if (!pointer_converts((const PointerTypeInfo *)thrown, (const PointerTypeInfo *)handler, &value)) return false;
    *object = value;
    return true;
}
