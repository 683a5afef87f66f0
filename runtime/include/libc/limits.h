// Stands in for glibc's <limits.h>.
#pragma once
#include <libc/features.h>

#define SSIZE_MAX LONG_MAX
#define NAME_MAX 255
#define PATH_MAX 4096
#define LINE_MAX 2048
