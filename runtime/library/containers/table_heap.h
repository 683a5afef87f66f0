/* Where hash buckets and a deque's table of blocks come from: see include/bits/allocation.h. */
#pragma once

#include "runtime.h"

/* A null TableHeap stands for operator new. Counts are in pointers. */
typedef struct TableHeap {
    void *(*allocate)(struct TableHeap *self, size_t count);
    void (*deallocate)(struct TableHeap *self, void *table, size_t count);
} TableHeap;

void *__minicpp_allocate_table(TableHeap *heap, size_t count);
/* The table may be null. */
void __minicpp_free_table(TableHeap *heap, void *table, size_t count);
