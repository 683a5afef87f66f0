// Stands in for glibc's <strings.h>.
#pragma once
#include <bits/size_types.h>
#include <libc/features.h>

extern "C" {
int strcasecmp(const char* left, const char* right) noexcept;
int strncasecmp(const char* left, const char* right, size_t limit) noexcept;
int bcmp(const void* left, const void* right, size_t size) noexcept;
void bcopy(const void* from, void* to, size_t size) noexcept;
void bzero(void* to, size_t size) noexcept;
int ffs(int bits) noexcept;
}
