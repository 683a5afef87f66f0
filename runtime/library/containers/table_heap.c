/* Tables of pointers, from a container's allocator. */
#include "table_heap.h"

void *__minicpp_allocate_table(TableHeap *heap, size_t count) {
    if (count > PTRDIFF_MAX / sizeof(void *)) __minicpp_throw_bad_alloc();
    return heap ? heap->allocate(heap, count) : operator_new(count * sizeof(void *));
}

void __minicpp_free_table(TableHeap *heap, void *table, size_t count) {
    if (!table) return;
    if (heap) {
        heap->deallocate(heap, table, count);
    } else {
        operator_delete_sized(table, count * sizeof(void *));
    }
}
