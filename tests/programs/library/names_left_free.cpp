// Names that g++'s headers leave to programs are free here too.
#include <stdio.h>
#include <time.h>

typedef unsigned long long ulong;
typedef unsigned long long uint64_t;
typedef long long int64_t;

int main() {
    ulong big = 1ULL << 40;
    uint64_t bigger = big * 2;
    int64_t negative = -1;
    printf("%llu %llu %lld\n", big, bigger, negative);
}
