// Stands in for glibc's <ctype.h>.
#pragma once
#include <libc/features.h>

extern "C" {
int isalnum(int) noexcept;
int isalpha(int) noexcept;
int isblank(int) noexcept;
int iscntrl(int) noexcept;
int isdigit(int) noexcept;
int isgraph(int) noexcept;
int islower(int) noexcept;
int isprint(int) noexcept;
int ispunct(int) noexcept;
int isspace(int) noexcept;
int isupper(int) noexcept;
int isxdigit(int) noexcept;
int tolower(int) noexcept;
int toupper(int) noexcept;

// POSIX and GNU
int isascii(int) noexcept;
int toascii(int) noexcept;
}
