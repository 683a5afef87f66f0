/* Sharing locales, which every stream does. Making them is in locale.c. */
#include <stdlib.h>

#include "locale.h"

static Locale *global;
/* Held between reading `global` and counting the new share. */
static bool is_global_locked;

Locale *__minicpp_locale_share(Locale *locale) {
    if (locale) __atomic_add_fetch(&locale->references, 1, __ATOMIC_RELAXED);
    return locale;
}

void __minicpp_locale_release(Locale *locale) {
    if (LIKELY(!locale) || __atomic_sub_fetch(&locale->references, 1, __ATOMIC_ACQ_REL) > 0) return;
    for (size_t index = 0; index < locale->count; index++) {
        Facet *facet = locale->entries[index].facet;
        if (__atomic_sub_fetch(&facet->references, 1, __ATOMIC_ACQ_REL) == 0) facet->vptr->destroy_and_delete(facet);
    }
    free(locale);
}

static void lock_global(void) {
    while (__atomic_test_and_set(&is_global_locked, __ATOMIC_ACQUIRE)) continue;
}

Locale *__minicpp_locale_global(void) {
    if (LIKELY(!__atomic_load_n(&global, __ATOMIC_RELAXED))) return NULL;
    lock_global();
    Locale *shared = __minicpp_locale_share(global);
    __atomic_clear(&is_global_locked, __ATOMIC_RELEASE);
    return shared;
}

Locale *__minicpp_locale_replace_global(Locale *chosen) {
    lock_global();
    Locale *old = __atomic_exchange_n(&global, __minicpp_locale_share(chosen), __ATOMIC_RELAXED);
    __atomic_clear(&is_global_locked, __ATOMIC_RELEASE);
    return old;
}
