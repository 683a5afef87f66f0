// Stands in for glibc's <malloc.h>.
#pragma once
#include <libc/features.h>

extern "C" {
void* memalign(size_t alignment, size_t size) noexcept;
size_t malloc_usable_size(void* block) noexcept;
}
