// Stands in for glibc's <stdlib.h>.
#pragma once
#include <libc/features.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647
#define alloca(size) __builtin_alloca(size)
#define MB_CUR_MAX (__ctype_get_mb_cur_max())

struct div_t {
    int quot, rem;
};
struct ldiv_t {
    long quot, rem;
};
struct lldiv_t {
    long long quot, rem;
};

extern "C" {
void* malloc(size_t size) noexcept;
void* calloc(size_t count, size_t size) noexcept;
void* realloc(void* block, size_t size) noexcept;
void* aligned_alloc(size_t alignment, size_t size) noexcept;
void free(void* block) noexcept;

[[noreturn]] void abort() noexcept;
[[noreturn]] void exit(int status) noexcept;
[[noreturn]] void quick_exit(int status) noexcept;
[[noreturn]] void _Exit(int status) noexcept;
int atexit(void (*function)()) noexcept;
int at_quick_exit(void (*function)()) noexcept;
char* getenv(const char* name) noexcept;
int system(const char* command);

int atoi(const char* text) noexcept;
long atol(const char* text) noexcept;
long long atoll(const char* text) noexcept;
double atof(const char* text) noexcept;
long strtol(const char* text, char** end, int base) noexcept;
long long strtoll(const char* text, char** end, int base) noexcept;
unsigned long strtoul(const char* text, char** end, int base) noexcept;
unsigned long long strtoull(const char* text, char** end, int base) noexcept;
float strtof(const char* text, char** end) noexcept;
double strtod(const char* text, char** end) noexcept;
long double strtold(const char* text, char** end) noexcept;

int rand() noexcept;
void srand(unsigned seed) noexcept;
void qsort(void* array, size_t count, size_t size, int (*compare)(const void*, const void*));
void* bsearch(const void* key, const void* array, size_t count, size_t size, int (*compare)(const void*, const void*));

int abs(int) noexcept;
long labs(long) noexcept;
long long llabs(long long) noexcept;
div_t div(int dividend, int divisor) noexcept;
ldiv_t ldiv(long dividend, long divisor) noexcept;
lldiv_t lldiv(long long dividend, long long divisor) noexcept;

int mblen(const char* text, size_t size) noexcept;
int mbtowc(wchar_t* result, const char* text, size_t size) noexcept;
int wctomb(char* result, wchar_t character) noexcept;
size_t mbstowcs(wchar_t* result, const char* text, size_t size) noexcept;
size_t wcstombs(char* result, const wchar_t* text, size_t size) noexcept;

// POSIX and GNU
size_t __ctype_get_mb_cur_max() noexcept;
int posix_memalign(void** result, size_t alignment, size_t size) noexcept;
int setenv(const char* name, const char* value, int overwrite) noexcept;
int unsetenv(const char* name) noexcept;
int putenv(char* assignment) noexcept;
int mkstemp(char* path);
char* realpath(const char* path, char* result) noexcept;
long random() noexcept;
void srandom(unsigned seed) noexcept;
int rand_r(unsigned* seed) noexcept;
double drand48() noexcept;
long lrand48() noexcept;
void srand48(long seed) noexcept;
}
