/* The table of blocks of std::deque as C sees it: see include/deque. */
#pragma once

#include <stddef.h>

typedef struct BlockTable {
    void **blocks;
    size_t slots;
    size_t start;
    size_t finish;
} BlockTable;
