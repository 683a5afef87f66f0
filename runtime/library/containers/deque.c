/* The table of blocks of std::deque: see include/deque. */
#include "deque.h"

#include <string.h>

#include "table_heap.h"

/* If the given end has no free slot, centres the blocks in a table that is at least half free, which keeps
 * pushing amortised constant. Throws what the allocator throws, and then changes nothing. */
void __minicpp_deque_reserve_slot(BlockTable *table, size_t block_size, bool at_front, TableHeap *heap) {
    if (at_front ? table->start > 0 : table->finish < table->slots * block_size) return;

    size_t first = table->start / block_size;
    size_t used = (table->finish + block_size - 1) / block_size - first;
    size_t slots = table->slots;
    void **blocks = table->blocks;
    if (slots < 2 * (used + 1)) {
        slots = 4 * (used + 2);
        blocks = __minicpp_allocate_table(heap, slots);
    }

    size_t new_first = (slots - used) / 2;
    if (table->blocks) {
        memmove(blocks + new_first, table->blocks + first, used * sizeof *blocks);
        if (blocks != table->blocks) __minicpp_free_table(heap, table->blocks, table->slots);
    }
    size_t shift = (new_first - first) * block_size;
    *table = (BlockTable){blocks, slots, table->start + shift, table->finish + shift};
}
