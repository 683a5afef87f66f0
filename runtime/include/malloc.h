// glibc's allocator.
#pragma once
#include <cstdlib>

extern "C" {
void* memalign(size_t alignment, size_t size) noexcept;
size_t malloc_usable_size(void* block) noexcept;
}
