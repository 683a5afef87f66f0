/* What std::sort falls back on for hostile input: see include/bits/algorithm_sort.h. It runs so rarely that one copy,
 * which reaches the elements through callbacks, serves every type. */
#include "runtime.h"

typedef struct Sortable {
    bool (*precedes)(struct Sortable *self, ptrdiff_t a, ptrdiff_t b);
    void (*exchange)(struct Sortable *self, ptrdiff_t a, ptrdiff_t b);
} Sortable;

/* Sinks the element at `top` to a leaf, and lets it rise to where it belongs. */
static void restore_heap(Sortable *range, ptrdiff_t top, ptrdiff_t size) {
    ptrdiff_t at = top;
    for (ptrdiff_t child = 2 * at + 1; child < size; at = child, child = 2 * at + 1) {
        if (child + 1 < size && !range->precedes(range, child + 1, child)) child++;
        range->exchange(range, at, child);
    }
    for (; at > top && range->precedes(range, (at - 1) / 2, at); at = (at - 1) / 2) {
        range->exchange(range, (at - 1) / 2, at);
    }
}

void __minicpp_heap_sort(Sortable *range, ptrdiff_t size) {
    for (ptrdiff_t parent = size / 2 - 1; parent >= 0; parent--) restore_heap(range, parent, size);
    while (--size > 0) {
        range->exchange(range, 0, size);
        restore_heap(range, 0, size);
    }
}
