/* The layout of vtables and of the classes derived from std::type_info (Itanium C++ ABI 2.5 and 2.9.5). */
#pragma once

#include <string.h>

#include "runtime.h"

/* What comes just before the slot that a vptr points to. */
typedef struct VtableHeader {
    ptrdiff_t offset_to_top;
    const TypeInfo *type;
} VtableHeader;

/* A vtable whose only functions are the complete and the deleting destructor. */
typedef struct DestructorVtable {
    VtableHeader header;
    void (*destructors[2])(void *);
} DestructorVtable;

/* __si_class_type_info: one public, non-virtual base at offset 0. */
typedef struct SingleBaseTypeInfo {
    TypeInfo info;
    const TypeInfo *base;
} SingleBaseTypeInfo;

typedef struct BaseClass {
    const TypeInfo *type;
    /* Flags in the low byte. Above them is the base's offset or, for a virtual base, where the vtable holds it. */
    long offset_flags;
} BaseClass;

enum { BASE_IS_VIRTUAL = 1, BASE_IS_PUBLIC = 2, BASE_OFFSET_SHIFT = 8 };

/* __vmi_class_type_info: any other bases. */
typedef struct ManyBasesTypeInfo {
    TypeInfo info;
    unsigned flags;
    unsigned base_count;
    BaseClass bases[];
} ManyBasesTypeInfo;

/* __pbase_type_info: a pointer or a pointer to member. */
typedef struct PointerTypeInfo {
    TypeInfo info;
    /* The qualifiers of the pointee. */
    unsigned flags;
    const TypeInfo *pointee;
} PointerTypeInfo;

enum { POINTEE_CONST = 1, POINTEE_QUALIFIERS = 7, POINTEE_NOEXCEPT = 0x40 };

typedef struct MemberPointerTypeInfo {
    PointerTypeInfo pointer;
    const TypeInfo *owner;
} MemberPointerTypeInfo;

extern const DestructorVtable fundamental_kind SYMBOL("_ZTVN10__cxxabiv123__fundamental_type_infoE");
extern const DestructorVtable function_kind SYMBOL("_ZTVN10__cxxabiv120__function_type_infoE");
extern const DestructorVtable class_kind SYMBOL("_ZTVN10__cxxabiv117__class_type_infoE");
extern const DestructorVtable single_base_kind SYMBOL("_ZTVN10__cxxabiv120__si_class_type_infoE");
extern const DestructorVtable many_bases_kind SYMBOL("_ZTVN10__cxxabiv121__vmi_class_type_infoE");
extern const DestructorVtable pointer_kind SYMBOL("_ZTVN10__cxxabiv119__pointer_type_infoE");
extern const DestructorVtable member_pointer_kind SYMBOL("_ZTVN10__cxxabiv129__pointer_to_member_type_infoE");

/* Initialisers for the type_info of a class with no base, and with a single one. */
#define ROOT_CLASS(mangled) {class_kind.destructors, mangled}
#define DERIVED_CLASS(mangled, base) {{single_base_kind.destructors, mangled}, (const TypeInfo *)&(base)}

static inline bool has_kind(const TypeInfo *type, const DestructorVtable *kind) {
    return type->vptr == kind->destructors;
}

/* Two modules may each have a type_info for one type, so names decide. */
static inline bool same_type(const TypeInfo *left, const TypeInfo *right) {
    return left->name == right->name || (left->name[0] != '*' && strcmp(left->name, right->name) == 0);
}

static inline const char *mangled_name(const TypeInfo *type) {
    return type->name + (type->name[0] == '*');
}

static inline const VtableHeader *vtable_header(const void *object) {
    return *(const VtableHeader *const *)object - 1;
}

/* Calls `visit` for each path from `object`, of class `type`, to a subobject of class `wanted`. */
typedef void SubobjectVisitor(const char *subobject, bool is_public, void *context);
void __minicpp_visit_subobjects(const TypeInfo *type, const void *object, const TypeInfo *wanted,
                                SubobjectVisitor *visit, void *context);

/* If `base` is `type` or an unambiguous public base of it, adjusts `*object`, which may be null, and returns true. */
bool __minicpp_convert_to_base(const TypeInfo *type, const TypeInfo *base, void **object);

/* Tallies the paths to subobjects of one class. A virtual base is one subobject with several paths. */
typedef struct Candidates {
    const char *subobject;
    bool found, is_public, is_ambiguous;
} Candidates;

static inline void add_candidate(const char *subobject, bool is_public, void *context) {
    Candidates *candidates = context;
    candidates->is_ambiguous |= candidates->found && candidates->subobject != subobject;
    candidates->is_public |= is_public;
    candidates->subobject = subobject;
    candidates->found = true;
}
