// All the intrinsics that minicpp has, which end before AVX.
#pragma once
#include <smmintrin.h>
