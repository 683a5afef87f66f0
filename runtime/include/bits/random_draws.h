// The sampling methods that the distributions are made of.
#pragma once
#include <bits/random_index.h>
#include <cmath>
#include <limits>

namespace std {

// A number in [0, 1), made of as many draws as it takes to fill Bits bits.
template <class Real, size_t Bits, class Engine>
Real generate_canonical(Engine& engine) {
    constexpr size_t span = Engine::max() - Engine::min();
    constexpr size_t bits_per_draw = span == size_t(-1) ? 64 : 63 - __builtin_clzl(span + 1);
    constexpr size_t digits = numeric_limits<Real>::digits;
    Real sum = 0, scale = 1;
    for (size_t filled = 0; filled < Bits && filled < digits; filled += bits_per_draw) {
        sum += Real(engine() - Engine::min()) * scale;
        scale *= Real(double(span) + 1);
    }
    return sum < scale ? sum / scale : 1 - numeric_limits<Real>::epsilon() / 2;
}

namespace detail {

template <class Real, class Engine>
Real draw_fraction(Engine& engine) {
    return std::generate_canonical<Real, 64>(engine);
}

template <class Real>
struct standard_normal {
    Real spare = 0;
    bool has_spare = false;

    // Marsaglia's polar method turns a point of the unit disc into two deviates.
    template <class Engine>
    Real draw(Engine& engine) {
        has_spare = !has_spare;
        if (!has_spare) return spare;
        for (;;) {
            Real x = 2 * detail::draw_fraction<Real>(engine) - 1;
            Real y = 2 * detail::draw_fraction<Real>(engine) - 1;
            Real square = x * x + y * y;
            if (square > 1 || square == 0) continue;
            Real stretch = std::sqrt(-2 * std::log(square) / square);
            spare = x * stretch;
            return y * stretch;
        }
    }

    // The method of Marsaglia and Tsang, with scale 1. It needs a shape of at least 1, so a smaller
    // one is raised and then corrected for.
    template <class Engine>
    Real gamma(Engine& engine, Real shape) {
        Real offset = (shape < 1 ? shape + 1 : shape) - Real(1) / 3;
        Real slope = 1 / std::sqrt(9 * offset);
        for (;;) {
            Real x = draw(engine), root = 1 + slope * x;
            if (root <= 0) continue;
            Real cube = root * root * root, fraction = detail::draw_fraction<Real>(engine);
            if (fraction > 1 - 0.0331 * x * x * x * x &&
                std::log(fraction) > 0.5 * x * x + offset * (1 - cube + std::log(cube))) {
                continue;
            }
            if (shape >= 1) return offset * cube;
            return std::pow(detail::draw_fraction<Real>(engine), 1 / shape) * offset * cube;
        }
    }
};

template <class Engine>
long draw_binomial(Engine& engine, long trials, double chance) {
    if (chance > 0.5) return trials - detail::draw_binomial(engine, trials, 1 - chance);
    if (trials * chance >= 8) {
        // Of `trials` uniform numbers, draw the median. That settles half of the trials at once.
        standard_normal<double> normal;
        long rank = trials / 2 + 1;
        double below = normal.gamma(engine, rank);
        double median = below / (below + normal.gamma(engine, trials + 1 - rank));
        if (median >= chance) return detail::draw_binomial(engine, rank - 1, chance / median);
        return rank + detail::draw_binomial(engine, trials - rank, (chance - median) / (1 - median));
    }
    // Count the exponential waiting times that fit.
    double limit = -std::log(1 - chance), waited = 0;
    long successes = 0;
    for (; successes < trials; ++successes) {
        waited += -std::log(1 - detail::draw_fraction<double>(engine)) / (trials - successes);
        if (waited > limit) break;
    }
    return successes;
}

template <class Engine>
long draw_poisson(Engine& engine, double mean) {
    long events = 0;
    // While the mean is large, jump straight to the time of a late event.
    for (standard_normal<double> normal; mean >= 12;) {
        long skipped = long(mean * 7 / 8);
        double time = normal.gamma(engine, skipped);
        if (time >= mean) return events + detail::draw_binomial(engine, skipped - 1, mean / time);
        events += skipped;
        mean -= time;
    }
    double threshold = std::exp(-mean), product = 1;
    while ((product *= detail::draw_fraction<double>(engine)) > threshold) ++events;
    return events;
}

}  // namespace detail
}  // namespace std
