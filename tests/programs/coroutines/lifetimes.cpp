// flags: -std=c++20
// What a coroutine keeps across a suspension, and what is destroyed on each way out of it.
#include <coroutine>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>

struct Noisy {
    int id;
    Noisy(int id) : id(id) { std::printf("+%d ", id); }
    Noisy(const Noisy& other) : id(other.id + 100) { std::printf("+%d ", id); }
    ~Noisy() { std::printf("-%d ", id); }
};

enum Trouble { none, no_memory, in_promise, in_initial_suspend, in_handler } trouble;

struct Job {
    struct promise_type {
        Noisy mark{0};
        promise_type() { if (trouble == in_promise) throw 1; }
        static void* operator new(std::size_t size) noexcept { return trouble == no_memory ? nullptr : std::malloc(size); }
        static void operator delete(void* frame) { std::printf("freed "); std::free(frame); }
        static Job get_return_object_on_allocation_failure() { return {}; }
        Job get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
        std::suspend_never initial_suspend() { if (trouble == in_initial_suspend) throw 2; return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        void return_value(long value) { std::printf("=%ld ", value); }
        void unhandled_exception() { std::printf("unhandled "); if (trouble == in_handler) throw; }
    };
    std::coroutine_handle<promise_type> handle;
};

struct Give {
    int value;
    bool await_ready() { return value == 0; }
    bool await_suspend(std::coroutine_handle<>) { return value % 2 == 0; }
    int await_resume() { return value; }
};

__attribute__((noinline)) int twice(int x) { return 2 * x; }

Job expressions(Noisy copied, int& shared) {
    int& alias = shared;
    alignas(16) long cells[3] = {twice(1), co_await Give{2}, co_await Give{3}};
    long total = twice(5) + co_await Give{4};
    for (int i = 0; i < 3; ++i) {
        Noisy round(10 + i);
        total += i == 1 ? Noisy(20).id + co_await Give{6} : co_await Give{0};
        alias += cells[i];
    }
    co_return total + copied.id;
}

Job throws() {
    Noisy local(30);
    try {
        co_await Give{2};
        throw 3;
    } catch (long) {}
    co_return 0;
}

struct Counter {
    int count = 7;
    Job add(int amount) { co_return count += amount + co_await Give{2}; }
};

// Resumes at most `steps` times, and then destroys the coroutine wherever it is.
template <class Start> void run(Start start, int steps) {
    Job job;
    try {
        job = start();
        for (; job.handle && !job.handle.done() && steps > 0; --steps) std::printf("| "), job.handle.resume();
    } catch (int code) {
        std::printf("caught %d ", code);
    }
    if (job.handle) std::printf("done:%d ", job.handle.done()), job.handle.destroy();
    std::puts("");
}

int main() {
    for (int steps = 0; steps < 4; ++steps) {
        int shared = 0;
        Noisy original(1);
        run([&] { return expressions(original, shared); }, steps);
        std::printf("%d ", shared);
    }
    for (Trouble each : {none, no_memory, in_promise, in_initial_suspend, in_handler}) {
        trouble = each;
        run(throws, 5);
    }
    trouble = none;
    Counter counter;
    run([&] { return counter.add(1); }, 5);
}
