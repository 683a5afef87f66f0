// Memory mappings and their protection, which a program needs to patch a vtable.
#pragma once
#include <bits/posix_types.h>
#include <libc/sys/mman.h>
