/* --checked: starts each thread with a stack for signals, on which an overflow of its own can be reported. */
#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

#include "checked.h"
#include "library/exceptions/system_error.h"

typedef struct Thread {
    void *(*run)(void *);
    void *task;
    char signal_stack[SIGNAL_STACK_SIZE];
} Thread;

/* Its destructor runs however the thread ends. */
static pthread_key_t current_thread;

static void end_thread(void *thread) {
    sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
    free(thread);
}

static void create_key(void) {
    pthread_key_create(&current_thread, end_thread);
}

static void *run_thread(void *argument) {
    Thread *thread = argument;
    pthread_setspecific(current_thread, thread);
    sigaltstack(&(stack_t){.ss_sp = thread->signal_stack, .ss_size = sizeof thread->signal_stack}, NULL);
    return thread->run(thread->task);
}

int __minicpp_checked_pthread_create(pthread_t *handle, const pthread_attr_t *settings, void *(*run)(void *), void *task) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_key);
    Thread *thread = malloc(sizeof *thread);
    if (!thread) return EAGAIN;
    thread->run = run;
    thread->task = task;
    int error = pthread_create(handle, settings, run_thread, thread);
    if (error) free(thread);
    return error;
}

pthread_t __minicpp_checked_thread_start(void *(*run)(void *), void *task) {
    pthread_t handle;
    int error = __minicpp_checked_pthread_create(&handle, NULL, run, task);
    if (error) __minicpp_throw_system_error(error);
    return handle;
}
