// glibc's functions of complex numbers and of _FloatN, with its inline definitions switched on.
// flags: -O2
#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

int main(int count, char**) {
    double _Complex z = cexp(_Complex_I * M_PI / (3 * count));
    printf("%.6f %.6f %.6f\n", creal(z), cimag(z), cabs(z));

    char text[64];
    _Float128 root = sqrtf128(strtof128("2", nullptr) * count);
    strfromf128(text, sizeof text, "%.32f", root * M_PIf128);
    printf("%s %s\n", text, strstr(text, "88"));
    _Float32 single = floorf32(2.5f * count);
    _Float64x extended = fabsf64x(-1.5L);
    printf("%g %Lg\n", single, extended);
}
