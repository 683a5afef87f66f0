/* The counts of std::shared_ptr: see include/bits/shared_count.h. They are atomic only once there are threads. */
#include <sys/single_threaded.h>

#include "runtime.h"

typedef struct SharedCount {
    int owners;
    int observers;
    void (*finish)(struct SharedCount *self, bool free_block);
} SharedCount;

static inline int add(int *count, int step) {
    return LIKELY(__libc_single_threaded) ? *count += step : __atomic_add_fetch(count, step, __ATOMIC_ACQ_REL);
}

void __minicpp_shared_add_observer(SharedCount *count) {
    add(&count->observers, 1);
}

void __minicpp_shared_release_observer(SharedCount *count) {
    if (add(&count->observers, -1) == 0) count->finish(count, true);
}

/* The owners together count as one observer, so the block outlives the object's destructor. */
void __minicpp_shared_release_owner(SharedCount *count) {
    if (add(&count->owners, -1) > 0) return;
    count->finish(count, false);
    __minicpp_shared_release_observer(count);
}

bool __minicpp_shared_try_to_add_owner(SharedCount *count) {
    if (LIKELY(__libc_single_threaded)) return count->owners > 0 && ++count->owners;
    int owners = __atomic_load_n(&count->owners, __ATOMIC_RELAXED);
    while (owners > 0) {
        if (__atomic_compare_exchange_n(&count->owners, &owners, owners + 1, true, __ATOMIC_ACQ_REL, __ATOMIC_RELAXED))
            break;
    }
    return owners > 0;
}
