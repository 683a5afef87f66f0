// Memory can change where the optimiser does not see a store: in a signal handler, a new handler, or the C library.
#include <cerrno>
#include <cmath>
#include <csetjmp>
#include <csignal>
#include <cstdio>
#include <new>

static volatile std::sig_atomic_t signalled;
static int handled;
static std::jmp_buf retry;

static void fail_below(int attempt, int limit) {
    if (attempt < limit) std::longjmp(retry, 1);
}

static int count_attempts() {
    volatile int attempts = 0;
    setjmp(retry);
    attempts = attempts + 1;
    fail_below(attempts, 4);
    return attempts;
}

// The load of `*limit` may not move ahead of the test that guards it.
static int sum_below(const int* limit, int count) {
    int sum = 0;
    for (int index = 0; index < count; ++index) {
        if (limit && index >= *limit) break;
        sum += index;
    }
    return sum;
}

// `*total` may be one of the values.
static void add_all(int* total, const int* values, int count) {
    for (int index = 0; index < count; ++index) *total += values[index];
}

int main(int argc, char**) {
    std::signal(SIGINT, [](int) { signalled = 1; });
    while (!signalled) std::raise(SIGINT);

    errno = 0;
    bool is_nan = std::isnan(std::sqrt(-1.0 * argc));
    std::printf("%d %d\n", is_nan, errno == EDOM);

    std::set_new_handler([] {
        handled = 7;
        std::set_new_handler(nullptr);
    });
    handled = 0;
    try {
        std::printf("%p\n", operator new(std::size_t(argc) << 60));
    } catch (const std::bad_alloc&) {
        std::printf("%d\n", handled);
    }

    int values[] = {1, 2, 3, 4};
    add_all(&values[argc + 1], values, 4);
    std::printf("%d %d %d\n", count_attempts(), sum_below(argc > 5 ? values : nullptr, 5), values[2]);
}
