// The type of MMX, which some SSE functions take. MMX's own functions are not here.
#pragma once

typedef int __m64 __attribute__((vector_size(8)));

inline void _mm_empty() noexcept {}
