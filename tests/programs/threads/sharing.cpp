// Counts stay exact when several threads share atomics, shared_ptrs, mutexes and one stream.
#include <atomic>
#include <iostream>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <thread>
#include <vector>

struct Triple {
    int a, b, c;
};

int main() {
    const int rounds = 20000;
    std::atomic<long> count{0};
    std::atomic<Triple> triple{{0, 0, 0}};
    auto owner = std::make_shared<int>(7);
    std::weak_ptr<int> observer = owner;
    std::mutex left, right;
    std::shared_mutex table;
    std::once_flag once;
    long guarded = 0, written = 0, calls = 0;

    std::vector<std::thread> threads;
    for (int number = 0; number < 4; ++number) {
        threads.emplace_back([&, number] {
            std::call_once(once, [&] { ++calls; });
            for (int round = 0; round < rounds; ++round) {
                count += *observer.lock() - *std::shared_ptr<int>(owner) + 1;
                Triple seen = triple.load();
                while (!triple.compare_exchange_weak(seen, {seen.a + 1, seen.b + 2, seen.c + 3})) continue;
                std::scoped_lock both(number % 2 ? left : right, number % 2 ? right : left);
                ++guarded;
            }
            std::unique_lock<std::shared_mutex>{table}, ++written;
            std::cout << "done\n";
        });
    }
    for (std::thread& thread : threads) thread.join();
    std::cout << count << ' ' << triple.load().c << ' ' << owner.use_count() << ' ' << guarded << ' ' << written << calls << '\n';
}
