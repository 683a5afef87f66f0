/* Relinking the nodes of std::list. `end` is always the link that closes the ring. */
#include "ring.h"

void __minicpp_ring_move(RingLink *to, RingLink *from) {
    if (from->next == from) {
        ring_join(to, to);
        return;
    }
    ring_join(to, from->next);
    ring_join(from->previous, to);
    ring_join(from, from);
}

void __minicpp_ring_swap(RingLink *a, RingLink *b) {
    RingLink saved;
    __minicpp_ring_move(&saved, a);
    __minicpp_ring_move(a, b);
    __minicpp_ring_move(b, &saved);
}

void __minicpp_ring_splice(RingLink *position, RingLink *first, RingLink *last) {
    if (first == last || position == last) return;
    RingLink *final = last->previous;
    ring_join(first->previous, last);
    ring_join(position->previous, first);
    ring_join(final, position);
}

void __minicpp_ring_reverse(RingLink *end) {
    RingLink *link = end;
    do {
        *link = (RingLink){.next = link->previous, .previous = link->next};
        link = link->previous;
    } while (link != end);
}

void __minicpp_ring_repair(RingLink *end) {
    RingLink *link = end;
    do {
        link->next->previous = link;
        link = link->next;
    } while (link != end);
}
