/* std::type_info and the classes derived from it. Their vtables serve only to tell the kinds of type apart. */
#include "rtti.h"

/* Every type_info has static storage, so neither destructor has anything to do. */
static void destroy(void *type_info) {
    (void)type_info;
}

#define VTABLE(name, mangled)                                                                         \
    const DestructorVtable name##_kind SYMBOL("_ZTV" mangled) = {{0, (const TypeInfo *)&name##_type}, \
                                                                 {destroy, destroy}}

#define KIND(name, abi_name, base)                                                  \
    const SingleBaseTypeInfo name##_type SYMBOL("_ZTIN10__cxxabiv1" abi_name "E") = \
        DERIVED_CLASS("N10__cxxabiv1" abi_name "E", base##_type);                   \
    VTABLE(name, "N10__cxxabiv1" abi_name "E")

const TypeInfo any_type SYMBOL("_ZTISt9type_info") = ROOT_CLASS("St9type_info");
VTABLE(any, "St9type_info");

KIND(fundamental, "23__fundamental_type_info", any);
KIND(array, "17__array_type_info", any);
KIND(function, "20__function_type_info", any);
KIND(enumeration, "16__enum_type_info", any);
KIND(class, "17__class_type_info", any);
KIND(single_base, "20__si_class_type_info", class);
KIND(many_bases, "21__vmi_class_type_info", class);
KIND(pointer_base, "17__pbase_type_info", any);
KIND(pointer, "19__pointer_type_info", pointer_base);
KIND(member_pointer, "29__pointer_to_member_type_info", pointer_base);
