/* Buckets and links of the unordered containers: see include/bits/hash_table.h.
 *
 * When the buckets grow, and where a node goes, decide the order of iteration. Both follow g++, so that a program
 * prints its elements in the same order. Growing throws what the allocator throws, and then changes nothing. */
#include <string.h>

#include "table_heap.h"

typedef struct Link {
    struct Link *next;
} Link;

typedef struct Node {
    Link link;
    size_t hash;
} Node;

typedef struct Table {
    Link head;
    Link **buckets;
    size_t bucket_count;
    size_t size;
    size_t size_limit;
    float max_load_factor;
} Table;

/* The values that bucket_count() takes with g++. */
static const uint32_t BUCKET_COUNTS[] = {
    2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71, 73, 79, 83, 89, 97,
    103, 109, 113, 127, 137, 139, 149, 157, 167, 179, 193, 199, 211, 227, 241, 257, 277, 293, 313,
    337, 359, 383, 409, 439, 467, 503, 541, 577, 619, 661, 709, 761, 823, 887, 953, 1031, 1109,
    1193, 1289, 1381, 1493, 1613, 1741, 1879, 2029, 2179, 2357, 2549, 2753, 2971, 3209, 3469, 3739,
    4027, 4349, 4703, 5087, 5503, 5953, 6427, 6949, 7517, 8123, 8783, 9497, 10273, 11113, 12011,
    12983, 14033, 15173, 16411, 17749, 19183, 20753, 22447, 24281, 26267, 28411, 30727, 33223,
    35933, 38873, 42043, 45481, 49201, 53201, 57557, 62233, 67307, 72817, 78779, 85229, 92203,
    99733, 107897, 116731, 126271, 136607, 147793, 159871, 172933, 187091, 202409, 218971, 236897,
    256279, 277261, 299951, 324503, 351061, 379787, 410857, 444487, 480881, 520241, 562841, 608903,
    658753, 712697, 771049, 834181, 902483, 976369, 1056323, 1142821, 1236397, 1337629, 1447153,
    1565659, 1693859, 1832561, 1982627, 2144977, 2320627, 2510653, 2716249, 2938679, 3179303,
    3439651, 3721303, 4026031, 4355707, 4712381, 5098259, 5515729, 5967347, 6456007, 6984629,
    7556579, 8175383, 8844859, 9569143, 10352717, 11200489, 12117689, 13109983, 14183539, 15345007,
    16601593, 17961079, 19431899, 21023161, 22744717, 24607243, 26622317, 28802401, 31160981,
    33712729, 36473443, 39460231, 42691603, 46187573, 49969847, 54061849, 58488943, 63278561,
    68460391, 74066549, 80131819, 86693767, 93793069, 101473717, 109783337, 118773397, 128499677,
    139022417, 150406843, 162723577, 176048909, 190465427, 206062531, 222936881, 241193053,
    260944219, 282312799, 305431229, 330442829, 357502601, 386778277, 418451333, 452718089,
    489790921, 529899637, 573292817, 620239453, 671030513, 725980837, 785430967, 849749479,
    919334987, 994618837, 1076067617, 1164186217, 1259520799, 1362662261, 1474249943, 1594975441,
    1725587117, 1866894511, 2019773507, 2185171673, 2364114217, 2557710269, 2767159799, 2993761039,
    3238918481, 3504151727, 3791104843, 4101556399, 4294967291,
};

enum { FIRST_GROWTH = 11 };

static size_t round_up_bucket_count(size_t wanted) {
    for (size_t i = 0; i < sizeof BUCKET_COUNTS / sizeof *BUCKET_COUNTS; i++) {
        if (BUCKET_COUNTS[i] >= wanted) return BUCKET_COUNTS[i];
    }
    return wanted | 1;
}

static size_t bucket_of(const Table *table, const Link *node) {
    return ((const Node *)node)->hash % table->bucket_count;
}

/* Links `node` after `before`, or at the start of its bucket if that is null. A new bucket leads the chain. */
static void link_node(Table *table, Link *before, Link *node) {
    size_t bucket = bucket_of(table, node);
    bool may_end_bucket = before || !table->buckets[bucket];
    if (!table->buckets[bucket]) table->buckets[bucket] = before ? before : &table->head;
    if (!before) before = table->buckets[bucket];
    node->next = before->next;
    before->next = node;
    if (may_end_bucket && node->next) {
        size_t following = bucket_of(table, node->next);
        if (following != bucket) table->buckets[following] = node;
    }
}

static void update_size_limit(Table *table) {
    table->size_limit = table->bucket_count * (double)table->max_load_factor;
}

static void redistribute(Table *table, size_t bucket_count, bool unique, TableHeap *heap) {
    Link **buckets = memset(__minicpp_allocate_table(heap, bucket_count), 0, bucket_count * sizeof(Link *));
    __minicpp_free_table(heap, table->buckets, table->bucket_count);
    table->buckets = buckets;
    table->bucket_count = bucket_count;
    update_size_limit(table);

    Link *node = table->head.next;
    table->head.next = NULL;
    for (Link *previous = NULL; node;) {
        Link *next = node->next;
        /* Equal keys must keep their order. */
        bool follows = !unique && previous && bucket_of(table, previous) == bucket_of(table, node);
        link_node(table, follows ? previous : NULL, node);
        previous = node;
        node = next;
    }
}

void __minicpp_hash_start(Table *table, size_t wanted, TableHeap *heap) {
    redistribute(table, round_up_bucket_count(wanted), true, heap);
}

void __minicpp_hash_make_room(Table *table, size_t extra, bool unique, TableHeap *heap) {
    size_t size = table->size + extra;
    if (size <= table->size_limit) return;
    if (table->size_limit == 0 && size < FIRST_GROWTH) size = FIRST_GROWTH;
    size_t needed = size / (double)table->max_load_factor;
    if (needed < table->bucket_count && table->buckets) {
        update_size_limit(table);
        return;
    }
    size_t doubled = 2 * table->bucket_count;
    redistribute(table, round_up_bucket_count(needed < doubled ? doubled : needed + 1), unique, heap);
}

void __minicpp_hash_rehash(Table *table, size_t wanted, bool unique, TableHeap *heap) {
    double exact = (table->size + 1) / (double)table->max_load_factor;
    size_t needed = (size_t)exact + ((size_t)exact < exact);
    size_t bucket_count = round_up_bucket_count(wanted > needed ? wanted : needed);
    if (bucket_count != table->bucket_count) redistribute(table, bucket_count, unique, heap);
}

void __minicpp_hash_insert(Table *table, Link *before, Link *node) {
    link_node(table, before, node);
    table->size++;
}

void __minicpp_hash_remove(Table *table, Link *node) {
    size_t bucket = bucket_of(table, node);
    Link *before = table->buckets[bucket];
    while (before->next != node) before = before->next;
    before->next = node->next;
    table->size--;

    if (node->next) {
        size_t following = bucket_of(table, node->next);
        if (following == bucket) return;
        table->buckets[following] = before;
    }
    if (table->buckets[bucket] == before) table->buckets[bucket] = NULL;
}

Link *__minicpp_hash_bucket_end(const Table *table, size_t bucket) {
    if (!table->buckets || !table->buckets[bucket]) return NULL;
    Link *node = table->buckets[bucket]->next;
    while (node && bucket_of(table, node) == bucket) node = node->next;
    return node;
}

/* The first node's bucket points into the table itself. */
static void claim_head(Table *table) {
    if (table->head.next) table->buckets[bucket_of(table, table->head.next)] = &table->head;
}

void __minicpp_hash_swap(Table *a, Table *b) {
    Table saved = *a;
    *a = *b;
    *b = saved;
    claim_head(a);
    claim_head(b);
}
