/* --checked: allocates shadow memory. */
#include "shadow.h"

#include <pthread.h>
#include <sys/mman.h>

ShadowPage __minicpp_blank_shadow;
ShadowPage *__minicpp_shadow_buckets[SHADOW_BUCKETS] = {[0 ... SHADOW_BUCKETS - 1] = &__minicpp_blank_shadow};

static bool add_page(const char *address) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    ShadowPage *page = shadow_page_of(address);
    if (page == &__minicpp_blank_shadow) {
        page = mmap(NULL, sizeof *page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (page != MAP_FAILED) {
            page->start = (uintptr_t)address;
            for (int index = 0; index < SHADES_PAST_PAGE; index++) page->past_page[index].forbidden = ALL_BYTES;
            ShadowPage **bucket = &__minicpp_shadow_buckets[page->start / SHADOWED_BYTES % SHADOW_BUCKETS];
            page->next_in_bucket = *bucket;
            /* Other threads search the buckets without the lock. */
            __atomic_store_n(bucket, page, __ATOMIC_RELEASE);
        }
    }
    pthread_mutex_unlock(&lock);
    return page != MAP_FAILED;
}

bool __minicpp_reserve_shadow(const void *start, size_t size) {
    const char *end = (const char *)start + size;
    for (const char *page = (const char *)((uintptr_t)start & -SHADOWED_BYTES); page < end; page += SHADOWED_BYTES) {
        if (shadow_page_of(page) == &__minicpp_blank_shadow && !add_page(page)) return false;
    }
    return true;
}
