// Read before glibc's own headers, to turn off the parts that need gcc itself.
#pragma once

// <limits.h> would go on to gcc's, which only -stdlib=libstdc++ has.
#if __has_include(<libc/limits.h>)
#define _GCC_LIMITS_H_
#endif
// There are no _Float32 to _Float128, nor functions of them.
#define _BITS_FLOATN_H
// Functions are only declared: they get no inline or checking versions.
#define __NO_INLINE__ 1
// With this macro, <string.h> defines `strstr` and others inline as calls of themselves, which only gcc can resolve.
#undef __OPTIMIZE__
#undef _FORTIFY_SOURCE
