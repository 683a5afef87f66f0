// The everyday system calls of POSIX.
#pragma once
#include <bits/posix_types.h>
#include <libc/unistd.h>
