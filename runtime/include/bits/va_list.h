// The System V record of a variadic function's arguments. The compiler finds it without any #include.
#pragma once

typedef struct __va_list_tag {
    unsigned gp_offset, fp_offset;
    void* overflow_arg_area;
    void* reg_save_area;
} __builtin_va_list[1];
