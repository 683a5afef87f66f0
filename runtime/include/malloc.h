// glibc's allocator.
#pragma once
#include <cstdlib>
#include <libc/malloc.h>
