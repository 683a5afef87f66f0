/* std::count over adjacent integers, sixteen bytes at a step: see include/bits/algorithm_search.h. */
#include <string.h>

#include "runtime.h"

typedef int32_t FourInts __attribute__((vector_size(16)));

size_t __minicpp_count_ints(const int32_t *elements, size_t size, int32_t wanted) {
    size_t total = 0, index = 0;
    while (size - index >= 4) {
        /* A lane that matches compares as -1. The lanes are emptied long before they could overflow. */
        FourInts matches = {0}, four;
        size_t steps = (size - index) / 4;
        for (steps = steps < 4096 ? steps : 4096; steps > 0; steps--, index += 4) {
            memcpy(&four, elements + index, sizeof four);
            matches -= four == wanted;
        }
        total += matches[0] + matches[1] + matches[2] + matches[3];
    }
    for (; index < size; index++) total += elements[index] == wanted;
    return total;
}
