#include <cstdio>

template <class Real> void classify(Real value) {
    std::printf("%c%d%d%d ", __builtin_fpclassify('n', 'i', 'N', 's', 'z', value), !!__builtin_isnormal(value),
                !!__builtin_signbit(value), __builtin_isinf_sign(value));
}

int main() {
    const double values[] = {1, -0.0, 1e-40, -1e-310, -__builtin_inf(), __builtin_nan("")};
    for (double value : values) {
        classify<float>(value), classify<double>(value), classify<long double>(value);
        std::printf("%d%d%d\n", __builtin_isgreater(value, 0.0), __builtin_islessgreater(value, 0.0),
                    __builtin_isunordered(value, 0.0));
    }
}
