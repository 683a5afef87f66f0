// Engine adaptors and piecewise distributions give g++'s numbers, and a distribution survives a stream.
#include <iostream>
#include <random>
#include <sstream>

int main() {
    std::independent_bits_engine<std::minstd_rand, 64, unsigned long> wide(7);
    std::independent_bits_engine<std::mt19937, 5, unsigned> narrow(std::mt19937(3));
    for (int i = 0; i < 3; ++i) std::cout << wide() << ' ' << narrow() << '\n';

    std::mt19937 engine(1);
    double bounds[] = {0, 1, 4}, weights[] = {3, 1, 2};
    std::piecewise_constant_distribution<> steps(bounds, bounds + 3, weights);
    std::piecewise_linear_distribution<> slopes(bounds, bounds + 3, weights);
    for (int i = 0; i < 3; ++i) std::cout << steps(engine) << ' ' << slopes(engine) << '\n';

    std::normal_distribution<> written(0.1, 2.5), read;
    std::stringstream text;
    text << written;
    text >> read;
    std::cout << (read == written) << '\n';
}
