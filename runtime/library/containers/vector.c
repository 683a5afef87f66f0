/* Growth of std::vector: see include/bits/vector.h. */
#include "vector.h"

#include <string.h>

#include "runtime.h"

/* Doubles the size, or takes what is asked for if that is more. Throws std::length_error. */
size_t __minicpp_vector_grown_capacity(size_t size, size_t extra, size_t most) {
    if (extra > most - size) __minicpp_throw_length_error("vector::_M_default_append");
    size_t capacity = size + (extra > size ? extra : size);
    return capacity < most ? capacity : most;
}

/* Throws what operator new throws, and then changes nothing. */
void *__minicpp_vector_grow_with_gap(Vector *vector, char *position, size_t count, size_t element_size) {
    size_t before = position - vector->elements;
    size_t after = vector->elements_end - position;
    size_t size = (before + after) / element_size;
    size_t capacity = __minicpp_vector_grown_capacity(size, count, PTRDIFF_MAX / element_size);
    char *storage = operator_new(capacity * element_size);
    char *gap_end = storage + before + count * element_size;
    if (vector->elements) {
        memcpy(storage, vector->elements, before);
        memcpy(gap_end, position, after);
        operator_delete_sized(vector->elements, vector->storage_end - vector->elements);
    }
    *vector = (Vector){storage, gap_end + after, storage + capacity * element_size};
    return storage + before;
}
