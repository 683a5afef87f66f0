// Stands in for glibc's <string.h>.
#pragma once
#include <libc/features.h>

// C++ has a pair of each of these, so that the result is const if the argument is.
void* memchr(void*, int byte, size_t size) noexcept asm("memchr");
const void* memchr(const void*, int byte, size_t size) noexcept asm("memchr");
char* strchr(char*, int character) noexcept asm("strchr");
const char* strchr(const char*, int character) noexcept asm("strchr");
char* strrchr(char*, int character) noexcept asm("strrchr");
const char* strrchr(const char*, int character) noexcept asm("strrchr");
char* strpbrk(char*, const char* set) noexcept asm("strpbrk");
const char* strpbrk(const char*, const char* set) noexcept asm("strpbrk");
char* strstr(char*, const char* part) noexcept asm("strstr");
const char* strstr(const char*, const char* part) noexcept asm("strstr");

extern "C" {
void* memcpy(void* to, const void* from, size_t size) noexcept;
void* memmove(void* to, const void* from, size_t size) noexcept;
void* memset(void* to, int byte, size_t size) noexcept;
int memcmp(const void* left, const void* right, size_t size) noexcept;

size_t strlen(const char* text) noexcept;
char* strcpy(char* to, const char* from) noexcept;
char* strncpy(char* to, const char* from, size_t limit) noexcept;
char* strcat(char* to, const char* from) noexcept;
char* strncat(char* to, const char* from, size_t limit) noexcept;
int strcmp(const char* left, const char* right) noexcept;
int strncmp(const char* left, const char* right, size_t limit) noexcept;
int strcoll(const char* left, const char* right) noexcept;
size_t strxfrm(char* to, const char* from, size_t limit) noexcept;
size_t strspn(const char* text, const char* set) noexcept;
size_t strcspn(const char* text, const char* set) noexcept;
char* strtok(char* text, const char* separators) noexcept;
char* strerror(int error) noexcept;

// POSIX and GNU
char* strdup(const char* text) noexcept;
char* strndup(const char* text, size_t limit) noexcept;
size_t strnlen(const char* text, size_t limit) noexcept;
char* stpcpy(char* to, const char* from) noexcept;
char* strtok_r(char* text, const char* separators, char** rest) noexcept;
char* strsep(char** rest, const char* separators) noexcept;
char* strcasestr(const char* text, const char* part) noexcept;
char* strsignal(int signal) noexcept;
void* memccpy(void* to, const void* from, int stop, size_t size) noexcept;
}
