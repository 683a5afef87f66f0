// Stands in for glibc's <fenv.h>.
#pragma once
#include <libc/features.h>

#define FE_INVALID 0x01
#define FE_DIVBYZERO 0x04
#define FE_OVERFLOW 0x08
#define FE_UNDERFLOW 0x10
#define FE_INEXACT 0x20
#define FE_ALL_EXCEPT 0x3d

#define FE_TONEAREST 0
#define FE_DOWNWARD 0x400
#define FE_UPWARD 0x800
#define FE_TOWARDZERO 0xc00

#define FE_DFL_ENV ((const fenv_t*)-1)

typedef unsigned short fexcept_t;
typedef struct {
    unsigned saved[8];
} fenv_t;

extern "C" {
int feclearexcept(int exceptions) noexcept;
int feraiseexcept(int exceptions) noexcept;
int fetestexcept(int exceptions) noexcept;
int fegetexceptflag(fexcept_t* flags, int exceptions) noexcept;
int fesetexceptflag(const fexcept_t* flags, int exceptions) noexcept;
int fegetround() noexcept;
int fesetround(int direction) noexcept;
int fegetenv(fenv_t* environment) noexcept;
int fesetenv(const fenv_t* environment) noexcept;
int feholdexcept(fenv_t* environment) noexcept;
int feupdateenv(const fenv_t* environment) noexcept;
}
