// Nested, generic and recursive lambdas, and every form of capture.
#include <cstdio>
#include <utility>

struct Counter {
    int count = 1;
    int twice() const { return count * 2; }
    auto live() { return [this] { return [=] { return ++count; }(); }; }
    auto snapshot() const { return [*this](auto extra) { return twice() + extra; }; }
    auto generic() { return [&](auto step) { return count += step; }; }
};

template <class... A> auto later(A... values) {
    return [values...](auto scale) { return (0 + ... + (values * scale)); };
}

auto global = [base = 10](int x) mutable { return base += x; };

int main() {
    Counter counter;
    auto copy = counter.snapshot();
    int first = counter.live()();
    int second = counter.generic()(5);
    std::printf("%d %d %d\n", first, second, copy(100));

    int a = 1, grid[2][2] = {{1, 2}, {3, 4}};
    const int limit = 9;
    auto whole = [&](auto x) { return [&a, x](auto y) { return a + x + y; }; };
    auto adds = [=, &a](auto x) { return a += x + grid[1][0] + limit; };
    int before = whole(2)(3);
    std::printf("%d %d\n", before, adds(1));

    auto fibonacci = [](auto self, int n) -> int { return n < 2 ? n : self(self, n - 1) + self(self, n - 2); };
    auto [low, high] = std::pair(fibonacci(fibonacci, 10), later(1, 2, 3)(2.5));
    auto& alias = a;
    [&renamed = alias, moved = std::move(low)] { renamed = moved; }();
    global(1);
    int (*pointer)(int) = +[](int x) { return -x; };
    std::printf("%d %g %d %d\n", a, high, global(2), pointer(4));
}
