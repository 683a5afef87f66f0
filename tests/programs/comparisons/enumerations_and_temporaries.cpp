#include <compare>
#include <cstdio>

enum Level { low, high };
bool operator==(Level level, char letter) { return letter == (level == high ? 'h' : 'l'); }

int alive;
struct Reading {
    int value = 1;
    Reading() { ++alive; }
    ~Reading() { --alive; }
};
int alive_during(std::strong_ordering) { return alive; }

int main() {
    std::printf("%d %d\n", low != 'l', 'h' == high);
    std::printf("%d\n", alive_during(Reading().value <=> Reading().value));
}
