// The parts of the Itanium C++ ABI that programs use to look at themselves: the demangler and the RTTI classes.
#pragma once
#include <typeinfo>

namespace __cxxabiv1 {

extern "C" {
// The result is from malloc. `*status` is 0, -1 (no memory), -2 (not a mangled name) or -3 (bad arguments).
char* __cxa_demangle(const char* mangled, char* buffer, size_t* length, int* status) noexcept;
std::type_info* __cxa_current_exception_type() noexcept;
}

struct __fundamental_type_info : std::type_info {
    ~__fundamental_type_info() override;
};

struct __array_type_info : std::type_info {
    ~__array_type_info() override;
};

struct __function_type_info : std::type_info {
    ~__function_type_info() override;
};

struct __enum_type_info : std::type_info {
    ~__enum_type_info() override;
};

// A class with no bases.
struct __class_type_info : std::type_info {
    ~__class_type_info() override;
};

// A class with one public, non-virtual base at offset 0.
struct __si_class_type_info : __class_type_info {
    ~__si_class_type_info() override;

    const __class_type_info* __base_type;
};

struct __base_class_type_info {
    enum __offset_flags_masks { __virtual_mask = 1, __public_mask = 2, __offset_shift = 8 };

    const __class_type_info* __base_type;
    long __offset_flags;

    bool __is_virtual_p() const { return __offset_flags & __virtual_mask; }
    bool __is_public_p() const { return __offset_flags & __public_mask; }
    // For a virtual base, this is where the vtable holds the offset.
    ptrdiff_t __offset() const { return __offset_flags >> __offset_shift; }
};

// Any other class.
struct __vmi_class_type_info : __class_type_info {
    enum __flags_masks { __non_diamond_repeat_mask = 1, __diamond_shaped_mask = 2 };
    ~__vmi_class_type_info() override;

    unsigned __flags;
    unsigned __base_count;
    __base_class_type_info __base_info[1];
};

struct __pbase_type_info : std::type_info {
    enum __masks {
        __const_mask = 1,
        __volatile_mask = 2,
        __restrict_mask = 4,
        __incomplete_mask = 8,
        __incomplete_class_mask = 0x10,
        __noexcept_mask = 0x40,
    };
    ~__pbase_type_info() override;

    unsigned __flags;
    const std::type_info* __pointee;
};

struct __pointer_type_info : __pbase_type_info {
    ~__pointer_type_info() override;
};

struct __pointer_to_member_type_info : __pbase_type_info {
    ~__pointer_to_member_type_info() override;

    const __class_type_info* __context;
};

}  // namespace __cxxabiv1

namespace abi = __cxxabiv1;
