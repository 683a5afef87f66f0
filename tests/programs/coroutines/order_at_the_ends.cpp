// Locals die before return_void, and a return object of another type is converted after the body has run.
#include <coroutine>
#include <cstdio>

struct Local {
    ~Local() { std::puts("local"); }
};

struct Outcome {
    bool has_ended;

    struct promise_type;
    struct Proxy {
        promise_type* promise;
        operator Outcome();
    };
    struct promise_type {
        bool has_ended = false;
        Proxy get_return_object() { return {this}; }
        std::suspend_never initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        void return_void() { has_ended = std::puts("return_void"); }
        void unhandled_exception() {}
    };
};

Outcome::Proxy::operator Outcome() {
    Outcome outcome{promise->has_ended};
    std::coroutine_handle<promise_type>::from_promise(*promise).destroy();
    return outcome;
}

Outcome work() {
    Local local;
    co_await std::suspend_never{};
}

int main() { std::printf("%d\n", work().has_ended); }
