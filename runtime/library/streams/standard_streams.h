/* Spells out cin, cout, cerr and clog as constants, vtables and all, so that no code has to run before main. */
#pragma once

#include "abi/rtti/rtti.h"
#include "streams.h"

typedef struct BufferVtable {
    VtableHeader header;
    BufferFunctions functions;
} BufferVtable;

/* The vtable group of a class whose one virtual base is basic_ios. */
typedef struct StreamVtables {
    ptrdiff_t virtual_base_offset;
    DestructorVtable primary;
    ptrdiff_t vcall_offset;
    DestructorVtable base;
} StreamVtables;

typedef struct OneVirtualBaseTypeInfo {
    TypeInfo info;
    unsigned flags, base_count;
    BaseClass base;
} OneVirtualBaseTypeInfo;

typedef struct StandardOstream {
    Ostream derived;
    Stream base;
} StandardOstream;

typedef struct StandardIstream {
    Istream derived;
    Stream base;
} StandardIstream;

/* The standard streams are never destroyed. */
static void keep_alive(void *object) {
    (void)object;
}

/* `code` is the mangled character type. A program that needs these type_infos has its own, equal by name. */
#define LIBRARY_CLASS(name, code) "NSt9__minicpp" name "I" code "St11char_traitsI" code "EEE"

#define STREAM_CLASS(name, mangled, Derived)                                                  \
    static const OneVirtualBaseTypeInfo name##_type = {                                       \
        {many_bases_kind.destructors, mangled}, 0, 1,                                         \
        {&ios_type.info, -24 * (1 << BASE_OFFSET_SHIFT) | BASE_IS_VIRTUAL | BASE_IS_PUBLIC}}; \
    static const StreamVtables name##_vtables = {                                             \
        sizeof(Derived), {{0, &name##_type.info}, {keep_alive, keep_alive}},                  \
        -sizeof(Derived), {{-sizeof(Derived), &name##_type.info}, {keep_alive, keep_alive}}}

#define STREAM_CLASSES(code)                                                                                    \
    static const TypeInfo ios_base_type = ROOT_CLASS("NSt9__minicpp8ios_baseE");                                  \
    static const TypeInfo buffer_type = ROOT_CLASS(LIBRARY_CLASS("15basic_streambuf", code));                   \
    static const SingleBaseTypeInfo ios_type = DERIVED_CLASS(LIBRARY_CLASS("9basic_ios", code), ios_base_type); \
    STREAM_CLASS(ostream, LIBRARY_CLASS("13basic_ostream", code), Ostream);                                     \
    STREAM_CLASS(istream, LIBRARY_CLASS("13basic_istream", code), Istream)

#define STANDARD_STREAM(class, its_buffer, extra_flags, its_tie)                              \
    {.derived.vptr = class##_vtables.primary.destructors,                                     \
     .base = {.vptr = class##_vtables.base.destructors, .buffer = its_buffer, .tie = its_tie, \
              .flags = SKIPWS | DEC | extra_flags, .precision = 6, .fill = ' '}}
