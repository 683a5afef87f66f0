// Read before glibc's own headers, to turn off the parts that need gcc itself.
#pragma once

// <limits.h> would go on to gcc's, which only -stdlib=libstdc++ has.
#if __has_include(<libc/limits.h>)
#define _GCC_LIMITS_H_
#endif
// Functions are only declared: they get no inline or checking versions.
#define __NO_INLINE__ 1
#undef _FORTIFY_SOURCE
