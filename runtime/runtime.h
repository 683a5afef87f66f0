/* What the files of the runtime share.
 *
 * Each .c file is one member of an archive. libstdc++, if linked, comes first and supplies the ABI's symbols, so a
 * file defines either those or `__minicpp_` symbols, never both. */
#pragma once

#include "abi/abi.h"

/* Gives a readable C name the symbol of a C++ function or object. */
#define SYMBOL(name) __asm__(name)

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

void *operator_new(size_t size) SYMBOL("_Znwm");
void operator_delete(void *block) SYMBOL("_ZdlPv");
void operator_delete_sized(void *block, size_t size) SYMBOL("_ZdlPvm");

_Noreturn void terminate(void) SYMBOL("_ZSt9terminatev");

/* See include/bits/throw.h. */
_Noreturn void __minicpp_throw_out_of_range(const char *format, ...) __attribute__((format(printf, 1, 2)));
_Noreturn void __minicpp_throw_logic_error(const char *what);
_Noreturn void __minicpp_throw_length_error(const char *what);
_Noreturn void __minicpp_throw_invalid_argument(const char *what);
_Noreturn void __minicpp_throw_runtime_error(const char *what);
_Noreturn void __minicpp_throw_bad_alloc(void);

/* C's stand-in for `try { return function(a, b, c, d); } catch (...)`. If the call throws, the result is -1 and
 * `*thrown` is set; the caller must then pass that to __cxa_begin_catch or raise it again. */
long __minicpp_try(long a, long b, long c, long d, void *function, struct _Unwind_Exception **thrown);
