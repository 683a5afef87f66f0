#include <atomic>
#include <csignal>
#include <cstdio>

std::atomic<bool> interrupted{false};
std::atomic_int next_id(5);

int main() {
    std::signal(SIGINT, [](int) { interrupted = true; });
    while (!interrupted) std::raise(SIGINT);
    int first = next_id++, expected = 0;
    next_id += 10;
    bool swapped = next_id.compare_exchange_strong(expected, 1);
    std::printf("%d %d %d %d\n", first, swapped, expected, next_id.fetch_sub(2, std::memory_order_relaxed));
    std::printf("%d\n", next_id.load());
}
