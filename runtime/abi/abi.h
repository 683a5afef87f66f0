/* Every entry point that generated code calls.
 *
 * Names that start with `__cxa_` or `_Z` are the Itanium C++ ABI's, and libstdc++ supplies them instead when a
 * program links it. Names that start with `__minicpp_` are ours, and work with either. A function throws only
 * where its comment says so. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* ---- Run-time type information (ABI 2.9) ----
 *
 * The vptr of a type_info object points 16 bytes into the vtable of its class:
 *
 *   _ZTVN10__cxxabiv123__fundamental_type_infoE        _ZTVN10__cxxabiv117__class_type_infoE
 *   _ZTVN10__cxxabiv117__array_type_infoE              _ZTVN10__cxxabiv120__si_class_type_infoE
 *   _ZTVN10__cxxabiv120__function_type_infoE           _ZTVN10__cxxabiv121__vmi_class_type_infoE
 *   _ZTVN10__cxxabiv116__enum_type_infoE               _ZTVN10__cxxabiv119__pointer_type_infoE
 *   _ZTVN10__cxxabiv129__pointer_to_member_type_infoE
 *
 * The runtime defines `_ZTI<T>`, `_ZTIP<T>` and `_ZTIPK<T>` for each fundamental type T, which is one of
 * v Dn b w c h a s t i j l m x y n o f d e Du Ds Di. */
typedef struct TypeInfo {
    const void *vptr;
    /* The mangled name. A leading `*` marks a type with internal linkage, which equals only itself. */
    const char *name;
} TypeInfo;

/* `dynamic_cast<Target *>(object)` for a non-null `object` of static type `source`; null if the cast fails.
 * `hint` is the ABI's src2dst_offset, and -1 is always right. */
void *__dynamic_cast(const void *object, const TypeInfo *source, const TypeInfo *target, ptrdiff_t hint);

/* What one cast, from one source type to one target type, gave for the vptrs that it has met. */
typedef struct CastCache {
    uint64_t entries[32];
} CastCache;

/* The same as __dynamic_cast, but a table look-up after the first time. `cache` is 256 zeroed, writable bytes
 * aligned to 8; casts may share one only if they have the same source and target. */
void *__minicpp_dynamic_cast(const void *object, const TypeInfo *source, const TypeInfo *target, CastCache *cache);

/* Throw std::bad_cast, std::bad_typeid and std::bad_array_new_length. */
_Noreturn void __cxa_bad_cast(void);
_Noreturn void __cxa_bad_typeid(void);
_Noreturn void __cxa_throw_bad_array_new_length(void);

/* ---- Faults: each flushes the program's output, prints a message and aborts ---- */

/* The vtable entries of pure and of deleted virtual functions. */
_Noreturn void __cxa_pure_virtual(void);
_Noreturn void __cxa_deleted_virtual(void);

/* Control reached the closing brace of a function that must return a value.
 * `place` is "FILE:LINE:COL" and `function` is the name as the user wrote it. */
_Noreturn void __minicpp_missing_return(const char *place, const char *function);

/* ---- Allocation ----
 *
 * new and delete expressions call the ordinary operators, which a program may replace: _Znwm, _Znam, _ZdlPv,
 * _ZdaPv, _ZdlPvm, _ZdaPvm and their nothrow and aligned forms. */

/* Storage for a variable-length array, aligned to 16. The scope's cleanup frees it. */
void *__minicpp_allocate_variable_array(size_t bytes, size_t alignment);
void __minicpp_free_variable_array(void *storage);

/* ---- Static and thread storage (ABI 3.3) ---- */

/* The first byte of a guard is non-zero once its variable is initialised; test it inline before calling.
 * If acquire returns 1, initialise and call release, or call abort if the initialiser throws. */
int __cxa_guard_acquire(uint64_t *guard);
void __cxa_guard_release(uint64_t *guard);
void __cxa_guard_abort(uint64_t *guard);

/* Run `destructor(object)` when the program or the thread ends. `module` is `&__dso_handle`.
 * Dynamic initialisers of namespace-scope variables go in `.init_array`. */
extern void *__dso_handle __attribute__((visibility("hidden")));
int __cxa_atexit(void (*destructor)(void *), void *object, void *module);
int __cxa_thread_atexit(void (*destructor)(void *), void *object, void *module);

/* ---- Exceptions ----
 *
 * A function with landing pads names `__gxx_personality_v0` in its CIE and has an LSDA in gcc's format, with any
 * DW_EH_PE encodings. A call with no row in the call-site table terminates the program. A landing pad receives
 * the unwind header in %rax, and in %rdx the matching clause's type filter, or 0 if only cleanups are to run.
 * A null type table entry is `catch (...)`; references and top-level cv-qualifiers are dropped from the others. */
struct _Unwind_Exception;

/* `throw x` allocates, constructs x there (freeing the storage if that throws), then throws.
 * `destructor` is the complete-object destructor, or null. */
void *__cxa_allocate_exception(size_t size);
void __cxa_free_exception(void *object);
_Noreturn void __cxa_throw(void *object, const TypeInfo *type, void (*destructor)(void *));
_Noreturn void __cxa_rethrow(void);

/* Both return the address of the caught object, adjusted to the handler's type; but for a handler of pointer type
 * they return the adjusted pointer itself. A by-value class parameter is copied before begin_catch. */
void *__cxa_get_exception_ptr(struct _Unwind_Exception *exception);
void *__cxa_begin_catch(struct _Unwind_Exception *exception);

/* Called on every way out of a handler. It throws only if the exception object's destructor does. */
void __cxa_end_catch(void);

/* Continues unwinding after a cleanup. libgcc_s defines it. */
void _Unwind_Resume(struct _Unwind_Exception *exception);

/* For an exception that leaves a noexcept function or a cleanup: catches it, then calls std::terminate. */
_Noreturn void __minicpp_terminate_with(struct _Unwind_Exception *exception);

/* std::terminate. */
_Noreturn void _ZSt9terminatev(void);

/* ---- long double ----
 *
 * Cranelift has no x87 instructions, so values stay in memory. `result` may be one of the operands. */
void __minicpp_long_double_add(long double *result, const long double *left, const long double *right);
void __minicpp_long_double_subtract(long double *result, const long double *left, const long double *right);
void __minicpp_long_double_multiply(long double *result, const long double *left, const long double *right);
void __minicpp_long_double_divide(long double *result, const long double *left, const long double *right);
void __minicpp_long_double_negate(long double *result, const long double *value);

/* -1 if less, 0 if equal, 1 if greater, 2 if unordered. */
int __minicpp_long_double_compare(const long double *left, const long double *right);

void __minicpp_long_double_from_float(long double *result, float value);
void __minicpp_long_double_from_double(long double *result, double value);
void __minicpp_long_double_from_signed(long double *result, int64_t value);
void __minicpp_long_double_from_unsigned(long double *result, uint64_t value);
void __minicpp_long_double_from_signed128(long double *result, __int128 value);
void __minicpp_long_double_from_unsigned128(long double *result, unsigned __int128 value);
float __minicpp_long_double_to_float(const long double *value);
double __minicpp_long_double_to_double(const long double *value);
int64_t __minicpp_long_double_to_signed(const long double *value);
uint64_t __minicpp_long_double_to_unsigned(const long double *value);
__int128 __minicpp_long_double_to_signed128(const long double *value);
unsigned __int128 __minicpp_long_double_to_unsigned128(const long double *value);

/* Each of those has a twin for __float128, such as `__minicpp_float128_add`. These convert between the two. */
void __minicpp_float128_from_long_double(__float128 *result, const long double *value);
void __minicpp_long_double_from_float128(long double *result, const __float128 *value);

/* A long double is returned in st0. To return one, call `push` (as if it were void) last before `ret`;
 * to receive one, call `pop` first after the call, even if the value is not wanted. */
long double __minicpp_long_double_push(const long double *value);
void __minicpp_long_double_pop(long double *result);

/* ---- __int128, from libgcc_s. A value travels in two integer registers, low half first. ---- */
__int128 __divti3(__int128 dividend, __int128 divisor);
__int128 __modti3(__int128 dividend, __int128 divisor);
unsigned __int128 __udivti3(unsigned __int128 dividend, unsigned __int128 divisor);
unsigned __int128 __umodti3(unsigned __int128 dividend, unsigned __int128 divisor);
float __floattisf(__int128 value);
double __floattidf(__int128 value);
float __floatuntisf(unsigned __int128 value);
double __floatuntidf(unsigned __int128 value);
__int128 __fixsfti(float value);
__int128 __fixdfti(double value);
unsigned __int128 __fixunssfti(float value);
unsigned __int128 __fixunsdfti(double value);
