/* The end of an object that std::shared_ptr owns: see include/bits/shared_ptr.h. */
#include "runtime.h"

typedef struct SharedCount {
    int owners;
    int observers;
    void (*finish)(struct SharedCount *self, bool free_block);
} SharedCount;

void __minicpp_shared_release_observer(SharedCount *count) {
    if (--count->observers == 0) count->finish(count, true);
}

/* The owners together count as one observer, so the block outlives the object's destructor. */
void __minicpp_shared_expire(SharedCount *count) {
    count->finish(count, false);
    __minicpp_shared_release_observer(count);
}
