// Stands in for glibc's <setjmp.h>.
#pragma once
#include <libc/features.h>

#define setjmp(environment) _setjmp(environment)

struct __jmp_buf_tag {
    long saved[25];
};
typedef __jmp_buf_tag jmp_buf[1];

extern "C" {
[[noreturn]] void longjmp(jmp_buf environment, int value) noexcept;

// POSIX and GNU
int _setjmp(jmp_buf environment) noexcept;
}
