/* std::locale as C sees it: see include/bits/locale.h. A null Locale is the classic one. */
#pragma once

#include "runtime.h"

typedef struct Facet {
    const struct {
        void (*destroy)(struct Facet *);
        void (*destroy_and_delete)(struct Facet *);
    } *vptr;
    size_t references;
} Facet;

typedef struct FacetId {
    int category;
} FacetId;

typedef enum NumberKind {
    NUMBER_BOOL,
    NUMBER_SHORT,
    NUMBER_UNSIGNED_SHORT,
    NUMBER_INT,
    NUMBER_UNSIGNED_INT,
    NUMBER_LONG,
    NUMBER_UNSIGNED_LONG,
    NUMBER_FLOAT,
    NUMBER_DOUBLE,
    NUMBER_LONG_DOUBLE,
    NUMBER_POINTER,
} NumberKind;

struct Locale;

/* How streams call a program's facets: see include/bits/stream_facets.h. */
typedef struct StreamFacets {
    size_t character_width;
    void *(*put_number)(void *out, NumberKind, const void *value);
    void *(*get_number)(void *in, NumberKind, void *value);
    bool (*is_space)(const void *stream, int character);
    void (*punctuate)(struct Locale *const *, const char *classic, size_t size, void *wide_string);
} StreamFacets;

typedef struct Locale {
    size_t references;
    /* For narrow streams and for wide ones. Each is null while their facets are all the classic ones. */
    const StreamFacets *stream_facets[2];
    size_t count;
    struct {
        const FacetId *id;
        Facet *facet;
    } entries[];
} Locale;

Locale *__minicpp_locale_share(Locale *locale);
void __minicpp_locale_release(Locale *locale);
/* Yields a new share. */
Locale *__minicpp_locale_global(void);
