/* std::vector as C sees it: see include/bits/vector.h. */
#pragma once

typedef struct Vector {
    char *elements;
    char *elements_end;
    char *storage_end;
} Vector;
