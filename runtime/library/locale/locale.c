/* Making locales, and finding their facets. */
#include "locale.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Locale *const *__minicpp_locale_classic(void) {
    static Locale *const classic = NULL;
    return &classic;
}

/* The name "" stands for the one that the environment chooses. */
static const char *name_from_environment(void) {
    const char *variables[] = {"LC_ALL", "LANG"};
    for (size_t index = 0; index < 2; index++) {
        const char *name = getenv(variables[index]);
        if (name && *name) return name;
    }
    return "C";
}

void __minicpp_locale_check_name(const char *name) {
    if (!name) __minicpp_throw_runtime_error("locale::locale null not valid");
    if (!*name) name = name_from_environment();
    if (strcmp(name, "C") == 0 || strcmp(name, "POSIX") == 0 || strncmp(name, "C.", 2) == 0) return;
    char what[200];
    snprintf(what, sizeof what, "not supported by minicpp: the named locale '%s'", name);
    __minicpp_throw_runtime_error(what);
}

const Facet *__minicpp_locale_find_facet(const Locale *locale, const FacetId *id) {
    for (size_t index = 0; locale && index < locale->count; index++) {
        if (locale->entries[index].id == id) return locale->entries[index].facet;
    }
    return NULL;
}

static size_t count_of(const Locale *locale) {
    return locale ? locale->count : 0;
}

static Locale *new_locale(size_t capacity) {
    Locale *locale = calloc(1, sizeof *locale + capacity * sizeof *locale->entries);
    if (!locale) __minicpp_throw_bad_alloc();
    locale->references = 1;
    return locale;
}

static void add_entry(Locale *locale, const FacetId *id, Facet *facet) {
    __atomic_add_fetch(&facet->references, 1, __ATOMIC_RELAXED);
    locale->entries[locale->count].id = id;
    locale->entries[locale->count++].facet = facet;
}

/* Adds the facets of `source` that the locale lacks, and that are of the given categories or, if not `is_in`, of
 * others. */
static void add_entries(Locale *locale, const Locale *source, int categories, bool is_in) {
    for (size_t index = 0; index < count_of(source); index++) {
        const FacetId *id = source->entries[index].id;
        bool is_wanted = (bool)(id->category & categories) == is_in && !__minicpp_locale_find_facet(locale, id);
        if (is_wanted) add_entry(locale, id, source->entries[index].facet);
    }
    for (size_t is_wide = 0; source && is_wide < 2; is_wide++) {
        if (source->stream_facets[is_wide]) locale->stream_facets[is_wide] = source->stream_facets[is_wide];
    }
}

Locale *__minicpp_locale_add_facet(const Locale *base, const FacetId *id, Facet *facet,
                                   const StreamFacets *for_streams) {
    Locale *locale = new_locale(count_of(base) + 1);
    add_entry(locale, id, facet);
    add_entries(locale, base, 0, false);
    if (for_streams) locale->stream_facets[for_streams->character_width > 1] = for_streams;
    return locale;
}

Locale *__minicpp_locale_mix(const Locale *base, const Locale *donor, int categories) {
    if (!base && !donor) return NULL;
    Locale *locale = new_locale(count_of(base) + count_of(donor));
    add_entries(locale, donor, categories, true);
    add_entries(locale, base, categories, false);
    return locale;
}
