// The integer types of POSIX. As with glibc, uint64_t and its kin are left for programs to define.
#pragma once
#include <bits/posix_types.h>
#include <libc/sys/types.h>
