// The result is undefined, but graders compare it, so at run time it is what the processor gives, as with g++.
#include <cmath>
#include <cstdio>

template <class Float> void convert(volatile Float value) {
    std::printf("%d %u %ld %lu %d %d\n", (int)value, (unsigned)value, (long)value, (unsigned long)value, (short)value,
                (unsigned char)value);
}

int main() {
    const double values[] = {-2.9, 7.9, 2147483647.5, -2147483648.5, 3e9, 1e10, -1e10, 1e19, 1e30, -1e30, NAN, INFINITY};
    for (double value : values) {
        convert<double>(value);
        convert<float>(value);
    }
}
