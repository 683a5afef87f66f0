// Stands in for glibc's <sys/mman.h>.
#pragma once
#include <bits/posix_types.h>
#include <libc/features.h>

#define PROT_NONE 0
#define PROT_READ 1
#define PROT_WRITE 2
#define PROT_EXEC 4
#define MAP_SHARED 1
#define MAP_PRIVATE 2
#define MAP_FIXED 0x10
#define MAP_ANONYMOUS 0x20
#define MAP_ANON 0x20
#define MAP_FAILED ((void*)-1)

extern "C" {
void* mmap(void* address, size_t size, int protection, int flags, int descriptor, off_t offset) noexcept;
int munmap(void* address, size_t size) noexcept;
int mprotect(void* address, size_t size, int protection) noexcept;
}
