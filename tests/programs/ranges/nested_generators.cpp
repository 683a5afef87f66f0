// flags: -std=c++23
// An exception passes up through nested generators, and an unfinished one destroys its locals.
#include <generator>
#include <print>
#include <ranges>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

struct Noisy {
    int depth;
    ~Noisy() { std::println("left {}", depth); }
};

std::generator<int> descend(int depth) {
    Noisy local{depth};
    co_yield depth;
    if (depth == 2) throw std::runtime_error("too deep");
    co_yield std::ranges::elements_of(descend(depth + 1));
}

std::generator<const std::string&> words() {
    const std::vector<std::string> stored{"b", "c"};
    co_yield "a";
    co_yield std::ranges::elements_of(stored);
}

int main() {
    try {
        for (int depth : descend(0)) std::println("at {}", depth);
    } catch (const std::exception& error) {
        std::println("{}", error.what());
    }
    for (int depth : descend(0)) {
        if (depth == 1) break;
    }
    std::println("{}", words());

    std::string_view middle = std::string_view("generator") | std::views::drop(2) | std::views::take(4);
    std::println("{}", middle);
}
