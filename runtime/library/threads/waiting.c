/* Waiting on an address, and locking one. Addresses share a few slots, so an object needs no room for either. */
#include "waiting.h"

#include <errno.h>
#include <linux/futex.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

typedef struct Slot {
    /* Each wake-up changes this, and threads sleep only while it is the ticket that they took. */
    _Alignas(64) unsigned ticket;
    unsigned sleepers;
    pthread_mutex_t lock;
} Slot;

static Slot *slot_of(const void *address) {
    static Slot slots[64];
    return &slots[(uintptr_t)address * 0x9e3779b97f4a7c15 >> 58];
}

unsigned __minicpp_begin_waiting(const void *address) {
    return __atomic_load_n(&slot_of(address)->ticket, __ATOMIC_SEQ_CST);
}

bool __minicpp_sleep_on(const void *address, unsigned ticket, Deadline deadline) {
    Slot *slot = slot_of(address);
    struct timespec limit = as_timespec(deadline);
    int old_errno = errno;
    __atomic_add_fetch(&slot->sleepers, 1, __ATOMIC_SEQ_CST);
    long result = syscall(SYS_futex, &slot->ticket, FUTEX_WAIT_BITSET_PRIVATE, ticket,
                          deadline == NEVER ? NULL : &limit, NULL, FUTEX_BITSET_MATCH_ANY);
    __atomic_sub_fetch(&slot->sleepers, 1, __ATOMIC_RELAXED);
    bool has_timed_out = result < 0 && errno == ETIMEDOUT;
    errno = old_errno;
    return !has_timed_out;
}

void __minicpp_wake_all(const void *address) {
    Slot *slot = slot_of(address);
    __atomic_add_fetch(&slot->ticket, 1, __ATOMIC_SEQ_CST);
    if (__atomic_load_n(&slot->sleepers, __ATOMIC_SEQ_CST))
        syscall(SYS_futex, &slot->ticket, FUTEX_WAKE_PRIVATE, INT_MAX);
}

void __minicpp_lock_address(const void *address) {
    pthread_mutex_lock(&slot_of(address)->lock);
}

void __minicpp_unlock_address(const void *address) {
    pthread_mutex_unlock(&slot_of(address)->lock);
}

/* Rounds up, so that no wait is too short. */
Deadline __minicpp_deadline_in(double seconds) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    Deadline start = now.tv_sec * NANOSECONDS_PER_SECOND + now.tv_nsec;
    if (seconds >= NEVER / NANOSECONDS_PER_SECOND / 2) return NEVER;
    return seconds > 0 ? start + (long)(seconds * NANOSECONDS_PER_SECOND) + 1 : start;
}

void __minicpp_sleep_until(Deadline deadline) {
    struct timespec limit = as_timespec(deadline);
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &limit, NULL) == EINTR) continue;
}
