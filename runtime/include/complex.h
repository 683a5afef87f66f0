// C's complex functions. In C++ the word `complex` stays a name, for std::complex.
#pragma once
#include <complex>
#include <libc/complex.h>

#undef complex
