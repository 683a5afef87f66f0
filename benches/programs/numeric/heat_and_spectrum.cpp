// Numerical methods: Jacobi's iteration on a plate, Gaussian elimination and a fast Fourier transform.
#include <algorithm>
#include <cmath>
#include <complex>
#include <cstdio>
#include <vector>

using Grid = std::vector<std::vector<double>>;
using Signal = std::vector<std::complex<double>>;

double relax(const Grid& from, Grid& to) {
    double change = 0;
    for (std::size_t i = 1; i + 1 < from.size(); ++i)
        for (std::size_t j = 1; j + 1 < from[i].size(); ++j) {
            to[i][j] = 0.25 * (from[i - 1][j] + from[i + 1][j] + from[i][j - 1] + from[i][j + 1]);
            change = std::max(change, std::fabs(to[i][j] - from[i][j]));
        }
    return change;
}

double logDeterminant(Grid a) {
    int n = a.size();
    double result = 0;
    for (int c = 0; c < n; ++c) {
        int pivot = c;
        for (int r = c + 1; r < n; ++r)
            if (std::abs(a[r][c]) > std::abs(a[pivot][c])) pivot = r;
        std::swap(a[c], a[pivot]);
        result += std::log(std::abs(a[c][c]));
        for (int r = c + 1; r < n; ++r) {
            double factor = a[r][c] / a[c][c];
            for (int k = c; k < n; ++k) a[r][k] -= factor * a[c][k];
        }
    }
    return result;
}

void fourier(Signal& a) {
    std::size_t half = a.size() / 2;
    if (half == 0) return;
    Signal even(half), odd(half);
    for (std::size_t i = 0; i < half; ++i) even[i] = a[2 * i], odd[i] = a[2 * i + 1];
    fourier(even);
    fourier(odd);
    std::complex<double> turn(1), step(std::cos(M_PI / half), std::sin(M_PI / half));
    for (std::size_t i = 0; i < half; ++i, turn *= step) {
        a[i] = even[i] + turn * odd[i];
        a[i + half] = even[i] - turn * odd[i];
    }
}

int main() {
    Grid plate(200, std::vector<double>(200, 20.0));
    std::fill(plate[0].begin(), plate[0].end(), 100.0);
    Grid next = plate;
    double change = 0;
    for (int step = 0; step < 900; ++step, plate.swap(next)) change = relax(plate, next);
    std::printf("plate %.6f %.6f\n", plate[20][100], change);

    unsigned seed = 5;
    auto noise = [&] { return ((seed = seed * 69069 + 1) >> 16) / 65536.0 - 0.5; };
    Grid system(600, std::vector<double>(600));
    for (auto& row : system) std::generate(row.begin(), row.end(), noise);
    std::printf("determinant %.4f\n", logDeterminant(system));

    Signal sound(1 << 16);
    for (auto& sample : sound) sample = noise();
    for (int round = 0; round < 6; ++round) fourier(sound);
    std::printf("spectrum %.5e\n", sound[99].real());
}
