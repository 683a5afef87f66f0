// Pushes a flat float matrix through rounds of multiplication and smoothing.
#include <cstdint>
#include <iostream>
#include <vector>

volatile std::uint32_t seedSource = 20481;
volatile int baseSize = 250;
volatile int roundCount = 125;

std::uint32_t state;

int randomBelow(int limit) {
    state = state * 1664525u + 1013904223u;
    return static_cast<int>((state >> 10) % limit);
}

// Every entry is a small whole number, so all float sums here are exact.
std::vector<float> randomMatrix(int n, int range) {
    std::vector<float> m(n * n);
    for (float& entry : m) {
        entry = static_cast<float>(randomBelow(2 * range + 1) - range);
    }
    return m;
}

void multiply(const std::vector<float>& a, const std::vector<float>& b,
              std::vector<float>& c, int n) {
    for (int i = 0; i < n * n; ++i) {
        c[i] = 0.0f;
    }
    for (int i = 0; i < n; ++i) {
        for (int k = 0; k < n; ++k) {
            float factor = a[i * n + k];
            for (int j = 0; j < n; ++j) {
                c[i * n + j] += factor * b[k * n + j];
            }
        }
    }
}

void smooth(const std::vector<float>& in, std::vector<float>& out, int n) {
    out = in;
    for (int i = 1; i < n - 1; ++i) {
        for (int j = 1; j < n - 1; ++j) {
            int at = i * n + j;
            float around = in[at - n] + in[at + n] + in[at - 1] + in[at + 1];
            out[at] = 0.5f * in[at] + 0.125f * around;
        }
    }
}

void wrapToSmall(std::vector<float>& m) {
    for (float& entry : m) {
        entry = static_cast<float>(static_cast<int>(entry) % 16);
    }
}

int main() {
    state = seedSource;
    const int n = baseSize + randomBelow(12);
    const int rounds = roundCount;
    std::vector<float> signal = randomMatrix(n, 15);
    std::vector<float> weights = randomMatrix(n, 4);
    std::vector<float> product(n * n);

    long long traces = 0;
    for (int round = 0; round < rounds; ++round) {
        multiply(signal, weights, product, n);
        for (int i = 0; i < n; ++i) {
            traces += static_cast<long long>(product[i * n + i]);
        }
        smooth(product, signal, n);
        wrapToSmall(signal);
    }

    std::uint64_t hash = 0;
    for (float entry : signal) {
        hash = hash * 131 + static_cast<int>(entry + 16.0f);
    }
    std::cout << "size " << n << '\n';
    std::cout << "traces " << traces << '\n';
    std::cout << "hash " << hash << '\n';
    return 0;
}
