// The body runs at least once, and `continue` goes to the test.
#include <cstdio>

int main() {
    int count = 0;
    do {
        if (++count == 2) continue;
        std::printf("%d\n", count);
    } until (count >= 3);

    do std::puts("once"); until (true);

    const char* rest = "ab";
    do std::printf("%c\n", *rest); until (!*++rest);
}
