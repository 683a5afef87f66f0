/* What a promise and its futures share, whatever the type of the result: see include/bits/future_state.h. */
#include <pthread.h>
#include <stdio.h>

#include "library/exceptions/system_error.h"
#include "waiting.h"

/* ---- std::future_error ---- */

enum { ALREADY_RETRIEVED = 1, ALREADY_SATISFIED, NO_STATE, BROKEN_PROMISE };

static const char *describe(int value) {
    switch (value) {
    case ALREADY_RETRIEVED: return "Future already retrieved";
    case ALREADY_SATISFIED: return "Promise already satisfied";
    case NO_STATE: return "No associated state";
    case BROKEN_PROMISE: return "Broken promise";
    default: return "Unknown error";
    }
}

const Category *__minicpp_future_category(void) {
    static const Category category = CATEGORY("future", describe);
    return &category;
}

static const SingleBaseTypeInfo error_type = DERIVED_CLASS("NSt9__minicpp12future_errorE", logic_error_type);
static const ExceptionVtable error_vtable = DERIVED_VTABLE(error_type, logic_error);

_Noreturn void __minicpp_throw_future_error(int value) {
    char text[64];
    snprintf(text, sizeof text, "std::future_error: %s", describe(value));
    SystemError *error = begin_error(sizeof *error, &error_vtable, logic_error_construct, text);
    error->code = (ErrorCode){value, __minicpp_future_category()};
    throw_error(error);
}

/* ---- The state ---- */

/* std::future_status */
enum { READY, TIMED_OUT, DEFERRED };

typedef struct State {
    void (*destroy)(struct State *);
    /* The task of std::async, while it is deferred or while its thread has not been joined. */
    void *(*deferred)(struct State *);
    pthread_t worker;
    int references;
    /* A once_flag for finishing that task. */
    int finishing;
    bool is_retrieved, is_claimed, is_ready, is_broken;
} State;

bool __minicpp_once_begin(int *state);
void __minicpp_once_end(int *state, bool has_returned);

static State *existing(State *state) {
    if (!state) __minicpp_throw_future_error(NO_STATE);
    return state;
}

State *__minicpp_future_share(State *state) {
    if (state) __atomic_add_fetch(&state->references, 1, __ATOMIC_RELAXED);
    return state;
}

void __minicpp_future_release(State *state) {
    if (!state || __atomic_sub_fetch(&state->references, 1, __ATOMIC_ACQ_REL) > 0) return;
    if (state->worker) pthread_join(state->worker, NULL);
    state->destroy(state);
}

State *__minicpp_future_retrieve(State *state) {
    if (__atomic_exchange_n(&existing(state)->is_retrieved, true, __ATOMIC_RELAXED)) {
        __minicpp_throw_future_error(ALREADY_RETRIEVED);
    }
    return __minicpp_future_share(state);
}

/* Takes the right to store the result. */
void __minicpp_future_claim(State *state) {
    if (__atomic_exchange_n(&existing(state)->is_claimed, true, __ATOMIC_ACQUIRE)) {
        __minicpp_throw_future_error(ALREADY_SATISFIED);
    }
}

static void make_ready(State *state) {
    __atomic_store_n(&state->is_ready, true, __ATOMIC_RELEASE);
    __minicpp_wake_all(state);
}

static void make_ready_and_release(void *state, void *unused) {
    (void)unused;
    make_ready(state);
    __minicpp_future_release(state);
}

void __minicpp_future_publish(State *state, bool is_at_thread_exit) {
    if (!is_at_thread_exit) return make_ready(state);
    __minicpp_at_thread_exit(make_ready_and_release, __minicpp_future_share(state), NULL);
}

/* The provider's release. If it never stored a result, its promise is broken. */
void __minicpp_future_abandon(State *state) {
    if (state && !state->is_claimed) {
        state->is_broken = true;
        make_ready(state);
    }
    __minicpp_future_release(state);
}

static bool wait_until_ready(State *state, Deadline deadline) {
    for (bool has_time = true;;) {
        unsigned ticket = __minicpp_begin_waiting(state);
        if (__atomic_load_n(&state->is_ready, __ATOMIC_ACQUIRE)) return true;
        if (!has_time) return false;
        has_time = __minicpp_sleep_on(state, ticket, deadline);
    }
}

void __minicpp_future_wait(State *state) {
    if (__minicpp_once_begin(&existing(state)->finishing)) {
        if (state->deferred) state->deferred(state);
        if (state->worker) pthread_join(state->worker, NULL);
        state->worker = 0;
        __minicpp_once_end(&state->finishing, true);
    }
    wait_until_ready(state, NEVER);
}

int __minicpp_future_wait_until(State *state, Deadline deadline) {
    if (existing(state)->deferred && !__atomic_load_n(&state->finishing, __ATOMIC_RELAXED)) return DEFERRED;
    if (!wait_until_ready(state, deadline)) return TIMED_OUT;
    __minicpp_future_wait(state);
    return READY;
}
