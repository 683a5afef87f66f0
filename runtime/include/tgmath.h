// C's type-generic macros, for which C++ has overloads.
#pragma once
#include <complex>
#include <math.h>
