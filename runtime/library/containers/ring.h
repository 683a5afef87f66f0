/* The doubly linked ring of std::list and of the ordered containers: see include/bits/nodes.h. */
#pragma once

#include <stdbool.h>

typedef struct RingLink {
    struct RingLink *next;
    struct RingLink *previous;
} RingLink;

static inline void ring_join(RingLink *before, RingLink *after) {
    before->next = after;
    after->previous = before;
}

/* `a` and `b` are the links that close two rings. */
void __minicpp_ring_swap(RingLink *a, RingLink *b);

/* Whether a link of a tree's ring is the one that closes it. */
bool __minicpp_tree_is_end(const RingLink *link);
