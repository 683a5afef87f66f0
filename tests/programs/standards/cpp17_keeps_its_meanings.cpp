// flags: -std=c++17
// Under C++17 the later keywords are names, `u8` text is `char`, and no comparison is turned round.
#include <cstdio>

struct Left {};
bool operator==(Left, long) { return false; }
bool operator==(int, Left) { return true; }

int main() {
    int concept = 1, requires = 2, consteval = 3, constinit = 4, char8_t = 5, co_await = 6, co_yield = 7, co_return = 8;
    const char* text = u8"text";
    std::printf("%d\n", concept + requires + consteval + constinit + char8_t + co_await + co_yield + co_return);
    std::printf("%ld %s %d\n", __cplusplus, text, Left() == 0);
}
