// Stands in for glibc's <wchar.h>.
#pragma once
#include <libc/features.h>

#define WEOF 0xffffffffU

typedef unsigned wint_t;
typedef struct __mbstate_t {
    int count, value;
} mbstate_t;
struct tm;

// C++ has a pair of each of these, so that the result is const if the argument is.
wchar_t* wmemchr(wchar_t*, wchar_t character, size_t count) noexcept asm("wmemchr");
const wchar_t* wmemchr(const wchar_t*, wchar_t character, size_t count) noexcept asm("wmemchr");
wchar_t* wcschr(wchar_t*, wchar_t character) noexcept asm("wcschr");
const wchar_t* wcschr(const wchar_t*, wchar_t character) noexcept asm("wcschr");
wchar_t* wcsrchr(wchar_t*, wchar_t character) noexcept asm("wcsrchr");
const wchar_t* wcsrchr(const wchar_t*, wchar_t character) noexcept asm("wcsrchr");
wchar_t* wcsstr(wchar_t*, const wchar_t* part) noexcept asm("wcsstr");
const wchar_t* wcsstr(const wchar_t*, const wchar_t* part) noexcept asm("wcsstr");
wchar_t* wcspbrk(wchar_t*, const wchar_t* accepted) noexcept asm("wcspbrk");
const wchar_t* wcspbrk(const wchar_t*, const wchar_t* accepted) noexcept asm("wcspbrk");

extern "C" {
size_t wcslen(const wchar_t* text) noexcept;
wchar_t* wcscpy(wchar_t* to, const wchar_t* from) noexcept;
wchar_t* wcsncpy(wchar_t* to, const wchar_t* from, size_t limit) noexcept;
wchar_t* wcscat(wchar_t* to, const wchar_t* from) noexcept;
wchar_t* wcsncat(wchar_t* to, const wchar_t* from, size_t limit) noexcept;
int wcscmp(const wchar_t* left, const wchar_t* right) noexcept;
int wcsncmp(const wchar_t* left, const wchar_t* right, size_t limit) noexcept;
int wcscoll(const wchar_t* left, const wchar_t* right) noexcept;
size_t wcsxfrm(wchar_t* to, const wchar_t* from, size_t limit) noexcept;
size_t wcsftime(wchar_t* buffer, size_t count, const wchar_t* format, const tm* time) noexcept;
size_t wcsspn(const wchar_t* text, const wchar_t* accepted) noexcept;
size_t wcscspn(const wchar_t* text, const wchar_t* rejected) noexcept;
wchar_t* wcstok(wchar_t* text, const wchar_t* separators, wchar_t** rest) noexcept;
wchar_t* wmemcpy(wchar_t* to, const wchar_t* from, size_t count) noexcept;
wchar_t* wmemmove(wchar_t* to, const wchar_t* from, size_t count) noexcept;
wchar_t* wmemset(wchar_t* to, wchar_t character, size_t count) noexcept;
int wmemcmp(const wchar_t* left, const wchar_t* right, size_t count) noexcept;
long wcstol(const wchar_t* text, wchar_t** end, int base) noexcept;
unsigned long wcstoul(const wchar_t* text, wchar_t** end, int base) noexcept;
long long wcstoll(const wchar_t* text, wchar_t** end, int base) noexcept;
unsigned long long wcstoull(const wchar_t* text, wchar_t** end, int base) noexcept;
float wcstof(const wchar_t* text, wchar_t** end) noexcept;
long double wcstold(const wchar_t* text, wchar_t** end) noexcept;
double wcstod(const wchar_t* text, wchar_t** end) noexcept;

int wprintf(const wchar_t* format, ...);
int fwprintf(FILE*, const wchar_t* format, ...);
int swprintf(wchar_t* buffer, size_t count, const wchar_t* format, ...) noexcept;
int wscanf(const wchar_t* format, ...);
int swscanf(const wchar_t* text, const wchar_t* format, ...) noexcept;
int fwscanf(FILE*, const wchar_t* format, ...);
int vwprintf(const wchar_t* format, __builtin_va_list);
int vfwprintf(FILE*, const wchar_t* format, __builtin_va_list);
int vswprintf(wchar_t* buffer, size_t count, const wchar_t* format, __builtin_va_list) noexcept;
int vwscanf(const wchar_t* format, __builtin_va_list);
int vfwscanf(FILE*, const wchar_t* format, __builtin_va_list);
int vswscanf(const wchar_t* text, const wchar_t* format, __builtin_va_list) noexcept;
int fwide(FILE*, int mode) noexcept;
wint_t fgetwc(FILE*);
wint_t getwc(FILE*);
wint_t ungetwc(wint_t character, FILE*);
wint_t fputwc(wchar_t character, FILE*);
wint_t putwc(wchar_t character, FILE*);
wint_t getwchar();
wint_t putwchar(wchar_t character);
wchar_t* fgetws(wchar_t* buffer, int count, FILE*);
int fputws(const wchar_t* text, FILE*);

wint_t btowc(int byte) noexcept;
int wctob(wint_t character) noexcept;
int mbsinit(const mbstate_t*) noexcept;
size_t mbrlen(const char* text, size_t size, mbstate_t*) noexcept;
size_t mbrtowc(wchar_t* result, const char* text, size_t size, mbstate_t*) noexcept;
size_t wcrtomb(char* result, wchar_t character, mbstate_t*) noexcept;
size_t mbsrtowcs(wchar_t* result, const char** text, size_t count, mbstate_t*) noexcept;
size_t wcsrtombs(char* result, const wchar_t** text, size_t size, mbstate_t*) noexcept;
}
