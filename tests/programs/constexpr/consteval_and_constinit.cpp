// A consteval call is replaced by its value, and a constinit variable has its value before any code runs.
#include <cstdio>

consteval int square(int n) { return n * n; }
consteval int fourth(int n) { return square(square(n)); }

struct Digits {
    int count = 0;
    consteval Digits(const char* text) {
        for (; text[count]; count++)
            if (text[count] < '0' || text[count] > '9') throw "not a digit";
    }
};
int length(Digits digits) { return digits.count; }

extern constinit int budget;
int seen_early = budget;
constinit int budget = fourth(3);
constinit thread_local int depth = square(2);

int main() {
    budget += depth;
    auto cube = [](int n) consteval { return n * square(n); };
    std::printf("%d %d %d %d\n", seen_early, budget, length("2024"), cube(3));
}
