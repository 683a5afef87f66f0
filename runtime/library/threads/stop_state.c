/* What a stop_source, its tokens and their callbacks share: see include/stop_token. */
#include <pthread.h>

#include "waiting.h"

typedef struct Callback {
    struct Callback *next;
    void (*run)(struct Callback *);
} Callback;

typedef struct StopState {
    int references, sources;
    bool is_requested;
    /* It guards the rest. */
    pthread_mutex_t lock;
    Callback *waiting, *running;
    pthread_t requester;
} StopState;

StopState *__minicpp_stop_create(void) {
    StopState *state = operator_new(sizeof *state);
    *state = (StopState){.references = 1, .sources = 1};
    return state;
}

void __minicpp_stop_release(StopState *state) {
    if (state && __atomic_sub_fetch(&state->references, 1, __ATOMIC_ACQ_REL) == 0)
        operator_delete_sized(state, sizeof *state);
}

bool __minicpp_stop_request(StopState *state) {
    pthread_mutex_lock(&state->lock);
    bool is_first = !__atomic_exchange_n(&state->is_requested, true, __ATOMIC_ACQ_REL);
    if (is_first) state->requester = pthread_self();
    for (Callback *callback; is_first && (callback = state->waiting);) {
        state->waiting = callback->next;
        state->running = callback;
        pthread_mutex_unlock(&state->lock);
        callback->run(callback);
        pthread_mutex_lock(&state->lock);
        state->running = NULL;
        __minicpp_wake_all(state);
    }
    pthread_mutex_unlock(&state->lock);
    return is_first;
}

void __minicpp_stop_add_callback(StopState *state, Callback *callback) {
    pthread_mutex_lock(&state->lock);
    bool is_late = state->is_requested;
    if (!is_late) {
        callback->next = state->waiting;
        state->waiting = callback;
    }
    pthread_mutex_unlock(&state->lock);
    if (is_late) callback->run(callback);
}

/* Waits for the callback if another thread is running it. */
void __minicpp_stop_remove_callback(StopState *state, Callback *callback) {
    pthread_mutex_lock(&state->lock);
    Callback **link = &state->waiting;
    while (*link && *link != callback) link = &(*link)->next;
    if (*link) *link = callback->next;
    while (state->running == callback && !pthread_equal(state->requester, pthread_self())) {
        unsigned ticket = __minicpp_begin_waiting(state);
        pthread_mutex_unlock(&state->lock);
        __minicpp_sleep_on(state, ticket, NEVER);
        pthread_mutex_lock(&state->lock);
    }
    pthread_mutex_unlock(&state->lock);
}
