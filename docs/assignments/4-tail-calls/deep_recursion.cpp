// flags: -O2
// A hundred million frames do not fit on the stack. A loop needs none.
#include <cstdio>

long walk(long steps, long here, long there) {
    if (steps == 0) return here;
    return walk(steps - 1, there, (here + there) % 1000003);
}

// This must stay a call: the callee reads the caller's variable, and a destructor runs afterwards.
struct Noisy {
    int depth;
    ~Noisy() { std::printf("leaving %d\n", depth); }
};

int descend(int depth, const Noisy* outer) {
    Noisy inner{depth};
    if (depth == 2) return outer->depth;
    return descend(depth + 1, &inner);
}

int main(int count, char**) {
    std::printf("%ld\n", walk(100000000L * count, 0, 1));
    std::printf("%d\n", descend(0, nullptr));
}
