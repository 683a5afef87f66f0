// Values, exceptions and broken promises travel between threads.
#include <future>
#include <iostream>
#include <memory>

using namespace std::chrono_literals;

template <class Action>
void report(Action action) {
    try {
        action();
    } catch (const std::future_error& error) {
        std::cout << error.what() << ' ' << error.code().category().name() << '\n';
    } catch (const std::exception& error) {
        std::cout << error.what() << '\n';
    }
}

int main() {
    std::cout << *std::async([](std::unique_ptr<int> box) { return ++*box, std::move(box); }, std::make_unique<int>(41)).get() << '\n';
    report([] { std::async(std::launch::async, [] { throw std::runtime_error("from afar"); }).get(); });

    auto lazy = std::async(std::launch::deferred, std::this_thread::get_id);
    std::cout << (lazy.wait_for(0s) == std::future_status::deferred) << (lazy.get() == std::this_thread::get_id()) << lazy.valid() << '\n';

    int target = 1;
    std::promise<int&> promise;
    std::shared_future<int&> shared = promise.get_future();
    std::cout << (shared.wait_for(1ms) == std::future_status::timeout);
    std::thread([&] { promise.set_value_at_thread_exit(target); }).join();
    std::cout << (&shared.get() == &target) << '\n';
    report([&] { promise.set_value(target); });
    report([&] { promise.get_future(); });
    report([] {
        auto orphan = std::promise<void>().get_future();
        orphan.get();
    });

    std::packaged_task<long(int)> square([](int n) { return n * n; });
    for (int n : {5, 6}) {
        auto result = square.get_future();
        std::thread(std::ref(square), n).join();
        std::cout << result.get() << '\n';
        square.reset();
    }
    report([] { std::thread().join(); });
}
