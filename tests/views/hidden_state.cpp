#include <compare>
#include <coroutine>

struct Counter {
    struct promise_type {
        int value;
        Counter get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
        std::suspend_always initial_suspend() { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        std::suspend_always yield_value(int next) { value = next; return {}; }
        void return_void() {}
        void unhandled_exception() {}
    };
    std::coroutine_handle<promise_type> handle;
};

Counter count_to(int limit) {
    for (int step = 0; step < limit; ++step)
        co_yield step;
}

struct Version {
    int number;
    std::strong_ordering operator<=>(int other) const { return number <=> other; }
    bool operator==(const Version&) const = default;
};

int main() {
    count_to(3).handle.destroy();
    Version old{1}, recent{2};
    bool is_early = old < 2;
    bool is_late = 1 < recent;
    bool differ = old != recent;
    return !(is_early && is_late && differ);
}
