// Barriers, breakpoints, the cycle counter and cpuid.
#include <cpuid.h>

#include <csignal>
#include <cstdio>
#include <cstring>

template <class T> void keep(T&& value) { asm volatile("" : : "r,m"(value) : "memory"); }

unsigned long long cycles() {
    unsigned low, high;
    asm volatile("lfence\n\t" "rdtsc" : "=a"(low), "=d"(high));
    return (unsigned long long)high << 32 | low;
}

int main() {
    std::signal(SIGTRAP, [](int) { std::puts("breakpoint"); });
    __asm__("int $3\n" : :);

    int changed = 4, copy;
    asm volatile("" : "+r"(changed));
    asm("" : "=r"(copy) : "0"(changed + 1));
    keep(copy * 2.5);
    std::printf("%d %d\n", changed, copy);

    unsigned long long start = cycles();
    asm volatile("pause" ::: "memory");
    std::printf("%d\n", cycles() > start);

    unsigned plain[4], swapped[4];
    asm("cpuid" : "=a"(plain[0]), [second] "=b"(plain[1]), "=c"(plain[2]), "=d"(plain[3]) : "a"(0), "c"(0));
    asm("xchg{q}\t{%%}rbx, %q1; cpuid; xchg{q}\t{%%}rbx, %q1"
        : "=a"(swapped[0]), "=&r"(swapped[1]), "=c"(swapped[2]), "=d"(swapped[3])
        : "0"(0), "2"(0));
    std::printf("%d %d\n", plain[1] != 0, std::memcmp(plain, swapped, sizeof plain) == 0);

    unsigned a, b, c, d;
    std::printf("%d", __get_cpuid(1, &a, &b, &c, &d) && d & bit_SSE2);
    __cpuid(0, a, b, c, d);
    std::printf(" %d\n", b == plain[1]);
}
