#include <cstdio>

struct Size { int width, height; };

[[gnu::noinline]] auto make_reader() {
    constexpr Size size{3, 4};
    constexpr const char* unit = "cm";
    return [&] { std::printf("%d%s\n", size.height, unit); };
}

[[gnu::noinline]] void overwrite_the_stack() {
    volatile char bytes[256];
    for (auto& byte : bytes) byte = 77;
}

struct Pinned {
    Pinned() = default;
    Pinned(Pinned&&) = delete;
};

int main() {
    auto reader = make_reader();
    overwrite_the_stack();
    reader();

    int (*pointer)(Pinned) = [](Pinned) { return 5; };
    int one = 1, two = 2;
    auto count_down = [&](this auto&& self, int n) -> int {
        auto sum = [&one, &two] { return one + two; };
        return n > 0 ? self(n - 1) : sum();
    };
    std::printf("%d %d\n", pointer(Pinned{}), count_down(2));
}
