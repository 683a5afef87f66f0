// flags: -std=c++20
// Coroutines hand over to each other a million times without using up the stack, and one destroys itself as it suspends.
#include <coroutine>
#include <cstdio>

struct Player {
    struct promise_type {
        Player get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
        std::suspend_always initial_suspend() { return {}; }
        std::suspend_never final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() {}
    };
    std::coroutine_handle<> handle;
};

struct PassTo : std::suspend_always {
    std::coroutine_handle<> next;
    std::coroutine_handle<> await_suspend(std::coroutine_handle<>) { return next; }
};

struct Retire : std::suspend_always {
    std::coroutine_handle<> await_suspend(std::coroutine_handle<> self) {
        self.destroy();
        return std::noop_coroutine();
    }
};

Player players[2];
long strokes;

Player play(int other) {
    while (++strokes < 1000000) co_await PassTo{{}, players[other].handle};
    co_await Retire{};
}

int main() {
    players[0] = play(1);
    players[1] = play(0);
    if ((players[0].handle <=> players[1].handle) == 0) return 1;
    players[0].handle.resume();
    players[0].handle.destroy();
    std::printf("%ld %d\n", strokes, std::noop_coroutine().done());
}
