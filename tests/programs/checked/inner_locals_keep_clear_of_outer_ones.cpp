// flags: --checked
// A local whose address is taken moves off the stack. Those before and after it must still not share their memory.
#include <cstdio>

struct Wide {
    long words[20];
};

long total(int* seed, int count) {
    long sum = 0;
    for (int round = 0; round < count; ++round) {
        int* outer = seed;
        Wide before{{1}};
        int moved = round;
        std::sscanf("7", "%d", &moved);
        int* inner = &moved;
        Wide after{{2}};
        std::printf("%d %d %ld %ld\n", *outer, *inner, before.words[0], after.words[0]);
        sum += *outer + *inner + before.words[0] + after.words[0];
    }
    return sum;
}

int main() {
    int seed = 5;
    std::printf("%ld\n", total(&seed, 2));
}
