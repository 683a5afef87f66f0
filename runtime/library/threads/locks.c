/* The timed waits of mutexes and condition variables, and call_once. */
#include <errno.h>
#include <pthread.h>

#include "waiting.h"

bool __minicpp_mutex_lock_until(pthread_mutex_t *mutex, Deadline deadline) {
    struct timespec limit = as_timespec(deadline);
    return pthread_mutex_clocklock(mutex, CLOCK_MONOTONIC, &limit) == 0;
}

bool __minicpp_shared_mutex_lock_until(pthread_rwlock_t *mutex, Deadline deadline, bool is_shared) {
    struct timespec limit = as_timespec(deadline);
    return (is_shared ? pthread_rwlock_clockrdlock : pthread_rwlock_clockwrlock)(mutex, CLOCK_MONOTONIC, &limit) == 0;
}

/* Yields false if the time ran out. */
bool __minicpp_condition_wait(pthread_cond_t *condition, pthread_mutex_t *mutex, Deadline deadline) {
    if (deadline == NEVER) return pthread_cond_wait(condition, mutex) == 0;
    struct timespec limit = as_timespec(deadline);
    return pthread_cond_clockwait(condition, mutex, CLOCK_MONOTONIC, &limit) != ETIMEDOUT;
}

/* ---- std::once_flag ---- */

enum { NOT_CALLED, BEING_CALLED, CALLED };

/* Yields true if the caller is to make the call, and must then call __minicpp_once_end. */
bool __minicpp_once_begin(int *state) {
    while (__atomic_load_n(state, __ATOMIC_ACQUIRE) != CALLED) {
        unsigned ticket = __minicpp_begin_waiting(state);
        int seen = NOT_CALLED;
        if (__atomic_compare_exchange_n(state, &seen, BEING_CALLED, false, __ATOMIC_ACQUIRE, __ATOMIC_ACQUIRE))
            return true;
        if (seen == BEING_CALLED) __minicpp_sleep_on(state, ticket, NEVER);
    }
    return false;
}

void __minicpp_once_end(int *state, bool has_returned) {
    __atomic_store_n(state, has_returned ? CALLED : NOT_CALLED, __ATOMIC_RELEASE);
    __minicpp_wake_all(state);
}
