// flags: -O2
// Run one step at a time, the first loop would take days.
#include <cstdio>

long count_by_three(long steps) {
    long total = 5;
    for (long step = 0; step < steps; ++step) total += 3;
    return total;
}

// This loop must stay, since each step can be seen.
long count_aloud(long steps) {
    long total = 0;
    for (long step = 0; step < steps; ++step) std::printf("%ld\n", total += 3);
    return total;
}

int main(int one, char**) {
    std::printf("%ld\n", count_by_three(1000000000000000L * one));
    std::printf("%ld %ld\n", count_by_three(one - 1), count_by_three(-one));
    std::printf("%ld\n", count_aloud(2 * one));
}
