// Forms that g++ accepts beyond the standard.
#include <cstdio>

int calls = 0;
int next() { return calls++; }
const int fixed = 0 ?: 4;

main() {
    int first = next() ?: 7;
    int second = next() ?: 7;
    std::printf("%d %d %d %d %zu\n", first, second, calls, fixed, ::__builtin_strlen("four"));
}
