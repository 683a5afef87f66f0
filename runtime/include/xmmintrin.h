// SSE. As with g++, this header has SSE2 too.
#pragma once
#include <emmintrin.h>
