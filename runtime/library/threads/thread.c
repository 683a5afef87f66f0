/* Starting and ending a std::thread: see include/bits/thread.h. */
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/sysinfo.h>

#include "library/exceptions/system_error.h"
#include "waiting.h"

pthread_t __minicpp_thread_start(void *(*run)(void *), void *task) {
    pthread_t thread;
    int error = pthread_create(&thread, NULL, run, task);
    if (error) __minicpp_throw_system_error(error);
    return thread;
}

void __minicpp_thread_join(pthread_t *thread) {
    int error = *thread ? pthread_join(*thread, NULL) : EINVAL;
    if (error) __minicpp_throw_system_error(error);
    *thread = 0;
}

void __minicpp_thread_detach(pthread_t *thread) {
    int error = *thread ? pthread_detach(*thread) : EINVAL;
    if (error) __minicpp_throw_system_error(error);
    *thread = 0;
}

/* ---- Work left for the end of a thread. glibc runs a key's destructor after those of thread_local objects. ---- */

typedef struct ExitTask {
    struct ExitTask *earlier;
    void (*function)(void *, void *);
    void *first, *second;
} ExitTask;

static pthread_key_t latest_task;

static void run_exit_tasks(void *latest) {
    for (ExitTask *task; (task = latest); free(task)) {
        latest = task->earlier;
        task->function(task->first, task->second);
    }
}

static void run_main_exit_tasks(void) {
    run_exit_tasks(pthread_getspecific(latest_task));
}

static void create_key(void) {
    pthread_key_create(&latest_task, run_exit_tasks);
    atexit(run_main_exit_tasks);
}

void __minicpp_at_thread_exit(void (*function)(void *, void *), void *first, void *second) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, create_key);
    ExitTask *task = malloc(sizeof *task);
    if (!task) __minicpp_throw_bad_alloc();
    *task = (ExitTask){pthread_getspecific(latest_task), function, first, second};
    pthread_setspecific(latest_task, task);
}
