// flags: -std=c++23
// `auto(x)` is a copy that has no name, and `uz` and `z` give a literal the type of a size.
#include <cstdio>
#include <typeinfo>

struct Noisy {
    Noisy() = default;
    Noisy(const Noisy&) { std::puts("copied"); }
};
void take(const Noisy&) { std::puts("lvalue"); }
void take(Noisy&&) { std::puts("rvalue"); }

void clear_matching(int (&numbers)[3], const int& unwanted) {
    for (auto i = 0uz; i < 3; i++)
        if (numbers[i] == unwanted) numbers[i] = 0;
}

int main() {
    const Noisy noisy;
    take(auto(noisy));
    take(auto{Noisy()});
    int numbers[] = {5, 6, 5};
    clear_matching(numbers, auto(numbers[0]));
    std::printf("%d %d %d\n", numbers[0], numbers[1], numbers[2]);
    std::printf("%s %s %s\n", typeid(auto(numbers)).name(), typeid(1uz).name(), typeid(1z).name());
}
