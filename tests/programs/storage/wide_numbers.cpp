// long double and __int128, and conversions that must keep sign, width and NaN.
#include <cstdio>

void show(unsigned __int128 value) { std::printf("%016lx%016lx\n", (unsigned long)(value >> 64), (unsigned long)value); }

long double third = 1.0L / 3;
__int128 big = (__int128)1 << 100;

int main() {
    long double x = third, nan = (x - x) / (x - x);
    x *= 3000000000000000001, x++, x = -x;
    std::printf("%.3Lf %ld %d %d %d\n", x, (long)x, x < third, x >= third, !x);
    std::printf("%d %d %d %d %d\n", nan == nan, nan != nan, nan <= 1, nan >= 1, (bool)nan);
    unsigned long most = ~0ul;
    std::printf("%.0Lf %lu %.0f %.0Lf\n", (long double)most, (unsigned long)(long double)most, (double)most,
                (long double)-big);

    show(big * 3 - most);
    show(-big / 7);
    show(-big % 1000003);
    show((unsigned __int128)-big >> 70);
    show(-big >> 70);
    show((unsigned __int128)most * most);
    show((__int128)1e30);
    show(4000000000u);
    switch (big) {
        case 0: std::puts("low half"); break;
        case (__int128)1 << 100: std::puts("whole value");
    }

    signed char narrow = 127;
    unsigned short small = 65535;
    double not_a_number = nan;
    narrow++, small *= 3, small >>= 1;
    int mixed = 7;
    mixed *= 1.5, mixed /= -2L;
    std::printf("%d %d %d %d %d\n", narrow, small, mixed, not_a_number ? 1 : 0, -1 < 1u);
    std::printf("%ld %ld %g %d\n", (long)(unsigned)-1, (long)(char)200, (double)(unsigned char)-1, (bool)0.5 + (bool)256);
}
