/* --checked: the locals and temporaries whose address is taken.
 *
 * They live off the stack. The dead objects of each declaration wait in a queue of its own before they are reused, so a
 * pointer to one finds forbidden memory, and the report can name it. */
#include <sys/resource.h>

#include "checked.h"

/* The compiler makes one for each Site and thread. */
typedef struct Queue {
    Object *oldest, *newest;
    size_t bytes;
} Queue;

/* How much of each queue waits. A recording tells objects apart by their addresses, so it reuses few. */
enum { WAITING_BYTES = 2 << 10, WAITING_BYTES_IN_A_RECORDING = 16 << 20 };

__thread Object *__minicpp_iterators;

/* What the live locals would take on the stack. A program that would overflow it without --checked must do so with. */
static __thread ptrdiff_t stack_bytes;

static rlim_t stack_limit = RLIM_INFINITY;

/* Checks make frames larger, which must not overflow a stack that would do without them. */
void __minicpp_enlarge_stack(void) {
    /* The kernel keeps a little more than the second free below the first thread's stack. */
    enum { FACTOR = 8, LARGEST = 120 << 20 };
    struct rlimit limits;
    if (getrlimit(RLIMIT_STACK, &limits) != 0) return;
    stack_limit = limits.rlim_cur;
    if (stack_limit >= LARGEST) return;
    limits.rlim_cur = FACTOR * stack_limit < LARGEST ? FACTOR * stack_limit : LARGEST;
    if (limits.rlim_cur > limits.rlim_max) limits.rlim_cur = limits.rlim_max;
    setrlimit(RLIMIT_STACK, &limits);
}

static void check_room_on_stack(const Site *site) {
    if (stack_bytes < 0 || (rlim_t)stack_bytes <= stack_limit) return;
    __minicpp_begin_report(site->place, "stack overflow");
    __minicpp_end_report();
}

/* Follows `setjmp`, since `longjmp` ends locals without a word. */
void __minicpp_forget_stack_use(void) {
    stack_bytes = 0;
}

static Object *or_overflow(Object *object, const Site *site) {
    if (object) return object;
    __minicpp_begin_report(site->place, "stack overflow: there is no memory for %s", site->name);
    __minicpp_end_report();
}

static Object *take_object(const Site *site, Queue *queue, size_t size, size_t alignment) {
    size_t waiting = UNLIKELY(__minicpp_observer) ? WAITING_BYTES_IN_A_RECORDING : WAITING_BYTES;
    if (UNLIKELY(queue->bytes <= waiting || queue->oldest == queue->newest)) {
        check_room_on_stack(site);
        return or_overflow(__minicpp_allocate_object(size, alignment, LOCAL), site);
    }
    Object *object = queue->oldest;
    queue->oldest = object->next;
    queue->bytes -= sizeof *object + object->size;
    return object;
}

char *__minicpp_begin_local(const Site *site, Queue *queue, Frame *frame, size_t size, size_t alignment,
                            int is_iterator) {
    stack_bytes += size;
    Object *object = take_object(site, queue, size, alignment);
    object->site = site;
    object->frame = frame;
    if (is_iterator) {
        object->previous = NULL;
        object->next = __minicpp_iterators;
        if (object->next) object->next->previous = object;
        __minicpp_iterators = object;
    }
    begin_lifetime(object);
    return (char *)(object + 1);
}

void __minicpp_end_local(char *start, Queue *queue, const char *place) {
    Object *object = (Object *)start - 1;
    stack_bytes -= object->size;
    end_lifetime(object, place ? place : current_place());
    if (object->site->may_be_iterator) {
        if (object->next) object->next->previous = object->previous;
        *(object->previous ? &object->previous->next : &__minicpp_iterators) = object->next;
    }
    *(queue->newest ? &queue->newest->next : &queue->oldest) = object;
    queue->newest = object;
    queue->bytes += sizeof *object + object->size;
}

/* A variable-length array, or memory from `alloca`. Each has its own size, so it is reused as the heap's blocks are. */
char *__minicpp_begin_variable_array(const Site *site, size_t size, Frame *frame) {
    Object *object = or_overflow(__minicpp_begin_block(size, site->alignment, LOCAL), site);
    object->site = site;
    object->frame = frame;
    return start_of(object);
}

void __minicpp_end_variable_array(char *start) {
    __minicpp_end_block((Object *)start - 1);
}
