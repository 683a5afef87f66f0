/* Variable-length arrays. Cranelift has no alloca, so they live on the heap. */
#include <stdio.h>
#include <stdlib.h>

#include "runtime.h"

/* Not operator new: a program that replaces it does not expect to see its local arrays there. */
void *__minicpp_allocate_variable_array(size_t bytes, size_t alignment) {
    void *storage = alignment <= _Alignof(max_align_t) ? malloc(bytes) : aligned_alloc(alignment, bytes);
    if (storage) return storage;
    fflush(stdout);
    fprintf(stderr, "error: no memory for a variable-length array of %td bytes\n", (ptrdiff_t)bytes);
    abort();
}

void __minicpp_free_variable_array(void *storage) {
    free(storage);
}
