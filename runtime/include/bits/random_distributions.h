// The distributions. A seed gives the same numbers as with g++, except from Poisson and binomial
// distributions with a large mean.
#pragma once
#include <bits/random_draws.h>
#include <iosfwd>
#include <vector>

namespace std {
namespace detail {

// A part of a distribution's state is a number, or a vector of them, which starts with its size.
template <class Stream, class T>
void write_state(Stream& out, const T& part) {
    if constexpr (__is_arithmetic(T)) {
        out << +part << ' ';
    } else {
        out << part.size() << ' ';
        for (auto number : part) out << number << ' ';
    }
}
template <class Stream, class T>
void read_state(Stream& in, T& part) {
    if constexpr (__is_arithmetic(T)) {
        in >> part;
    } else {
        size_t size = 0;
        for (in >> size, part.clear(); in && part.size() < size;) in >> part.emplace_back();
    }
}

// A distribution holds little but its parameters, so it serves as its own `param_type`.
template <class Distribution, class Result>
struct distribution_base {
    using result_type = Result;
    using param_type = Distribution;
    using distribution_type = Distribution;

    template <class Engine>
    Result operator()(Engine& engine) {
        return static_cast<Distribution*>(this)->draw(engine);
    }
    template <class Engine>
    Result operator()(Engine& engine, Distribution parameters) {
        return parameters.draw(engine);
    }

    Distribution param() const { return *static_cast<const Distribution*>(this); }
    void param(const Distribution& parameters) { *static_cast<Distribution*>(this) = parameters; }
    void reset() noexcept {}
    friend bool operator!=(const Distribution& a, const Distribution& b) { return !(a == b); }

    // The text is the numbers that the distribution's `visit_state` names, each with all its digits.
    template <class Char, class Traits>
    friend basic_ostream<Char, Traits>& operator<<(basic_ostream<Char, Traits>& out, const Distribution& distribution) {
        auto flags = out.flags(out.dec);
        auto precision = out.precision(numeric_limits<long double>::max_digits10);
        const_cast<Distribution&>(distribution).visit_state([&](auto& part) { detail::write_state(out, part); });
        out.flags(flags), out.precision(precision);
        return out;
    }
    template <class Char, class Traits>
    friend basic_istream<Char, Traits>& operator>>(basic_istream<Char, Traits>& in, Distribution& distribution) {
        auto flags = in.flags(in.dec | in.skipws);
        Distribution read = distribution;
        read.visit_state([&](auto& part) { detail::read_state(in, part); });
        if (in) distribution = read;
        in.flags(flags);
        return in;
    }
};

}  // namespace detail

inline namespace __minicpp {

template <class Int = int>
class uniform_int_distribution : public detail::distribution_base<uniform_int_distribution<Int>, Int> {
    static_assert(sizeof(Int) <= 8, "not supported by minicpp: a distribution of integers of more than 64 bits");
    Int low;
    Int high;

public:
    uniform_int_distribution() : uniform_int_distribution(0) {}
    explicit uniform_int_distribution(Int a, Int b = numeric_limits<Int>::max()) : low(a), high(b) {
        if constexpr (detail::checked) {
            detail::check(a <= b, "uniform_int_distribution with a maximum below its minimum");
        }
    }

    Int a() const { return low; }
    Int b() const { return high; }
    Int min() const { return low; }
    Int max() const { return high; }
    bool operator==(const uniform_int_distribution& other) const { return low == other.low && high == other.high; }
    template <class Visit> void visit_state(Visit visit) { visit(low), visit(high); }

    template <class Engine>
    Int draw(Engine& engine) {
        return Int(low + detail::draw_up_to(engine, size_t(high) - size_t(low)));
    }
};

template <class Real = double>
class uniform_real_distribution : public detail::distribution_base<uniform_real_distribution<Real>, Real> {
    Real low;
    Real high;

public:
    uniform_real_distribution() : uniform_real_distribution(0) {}
    explicit uniform_real_distribution(Real a, Real b = 1) : low(a), high(b) {}

    Real a() const { return low; }
    Real b() const { return high; }
    Real min() const { return low; }
    Real max() const { return high; }
    bool operator==(const uniform_real_distribution& other) const { return low == other.low && high == other.high; }
    template <class Visit> void visit_state(Visit visit) { visit(low), visit(high); }

    template <class Engine>
    Real draw(Engine& engine) {
        return detail::draw_fraction<Real>(engine) * (high - low) + low;
    }
};

class bernoulli_distribution : public detail::distribution_base<bernoulli_distribution, bool> {
    double chance;

public:
    bernoulli_distribution() : bernoulli_distribution(0.5) {}
    explicit bernoulli_distribution(double p) : chance(p) {}

    double p() const { return chance; }
    bool min() const { return false; }
    bool max() const { return true; }
    bool operator==(const bernoulli_distribution& other) const { return chance == other.chance; }
    template <class Visit> void visit_state(Visit visit) { visit(chance); }

    template <class Engine>
    bool draw(Engine& engine) {
        return detail::draw_fraction<double>(engine) < chance;
    }
};

template <class Int = int>
class binomial_distribution : public detail::distribution_base<binomial_distribution<Int>, Int> {
    Int trials;
    double chance;

public:
    binomial_distribution() : binomial_distribution(1) {}
    explicit binomial_distribution(Int t, double p = 0.5) : trials(t), chance(p) {}

    Int t() const { return trials; }
    double p() const { return chance; }
    Int min() const { return 0; }
    Int max() const { return trials; }
    bool operator==(const binomial_distribution& other) const {
        return trials == other.trials && chance == other.chance;
    }
    template <class Visit> void visit_state(Visit visit) { visit(trials), visit(chance); }

    template <class Engine>
    Int draw(Engine& engine) {
        return Int(detail::draw_binomial(engine, trials, chance));
    }
};

template <class Int = int>
class geometric_distribution : public detail::distribution_base<geometric_distribution<Int>, Int> {
    double chance;

public:
    geometric_distribution() : geometric_distribution(0.5) {}
    explicit geometric_distribution(double p) : chance(p) {}

    double p() const { return chance; }
    Int min() const { return 0; }
    Int max() const { return numeric_limits<Int>::max(); }
    bool operator==(const geometric_distribution& other) const { return chance == other.chance; }
    template <class Visit> void visit_state(Visit visit) { visit(chance); }

    template <class Engine>
    Int draw(Engine& engine) {
        return Int(std::log(1 - detail::draw_fraction<double>(engine)) / std::log(1 - chance));
    }
};

template <class Int = int>
class negative_binomial_distribution : public detail::distribution_base<negative_binomial_distribution<Int>, Int> {
    Int successes;
    double chance;
    detail::standard_normal<double> normal;

public:
    negative_binomial_distribution() : negative_binomial_distribution(1) {}
    explicit negative_binomial_distribution(Int k, double p = 0.5) : successes(k), chance(p) {}

    Int k() const { return successes; }
    double p() const { return chance; }
    Int min() const { return 0; }
    Int max() const { return numeric_limits<Int>::max(); }
    void reset() noexcept { normal = {}; }
    bool operator==(const negative_binomial_distribution& other) const {
        return successes == other.successes && chance == other.chance;
    }
    template <class Visit> void visit_state(Visit visit) {
        visit(successes), visit(chance), visit(normal.spare), visit(normal.has_spare);
    }

    template <class Engine>
    Int draw(Engine& engine) {
        return Int(detail::draw_poisson(engine, normal.gamma(engine, successes) * ((1 - chance) / chance)));
    }
};

template <class Int = int>
class poisson_distribution : public detail::distribution_base<poisson_distribution<Int>, Int> {
    double average;

public:
    poisson_distribution() : poisson_distribution(1) {}
    explicit poisson_distribution(double mean) : average(mean) {}

    double mean() const { return average; }
    Int min() const { return 0; }
    Int max() const { return numeric_limits<Int>::max(); }
    bool operator==(const poisson_distribution& other) const { return average == other.average; }
    template <class Visit> void visit_state(Visit visit) { visit(average); }

    template <class Engine>
    Int draw(Engine& engine) {
        return Int(detail::draw_poisson(engine, average));
    }
};

template <class Real = double>
class exponential_distribution : public detail::distribution_base<exponential_distribution<Real>, Real> {
    Real rate;

public:
    exponential_distribution() : exponential_distribution(1) {}
    explicit exponential_distribution(Real lambda) : rate(lambda) {}

    Real lambda() const { return rate; }
    Real min() const { return 0; }
    Real max() const { return numeric_limits<Real>::max(); }
    bool operator==(const exponential_distribution& other) const { return rate == other.rate; }
    template <class Visit> void visit_state(Visit visit) { visit(rate); }

    template <class Engine>
    Real draw(Engine& engine) {
        return -std::log(1 - detail::draw_fraction<Real>(engine)) / rate;
    }
};

template <class Real = double>
class gamma_distribution : public detail::distribution_base<gamma_distribution<Real>, Real> {
    Real shape;
    Real scale;
    detail::standard_normal<Real> normal;

public:
    gamma_distribution() : gamma_distribution(1) {}
    explicit gamma_distribution(Real alpha, Real beta = 1) : shape(alpha), scale(beta) {}

    Real alpha() const { return shape; }
    Real beta() const { return scale; }
    Real min() const { return 0; }
    Real max() const { return numeric_limits<Real>::max(); }
    void reset() noexcept { normal = {}; }
    bool operator==(const gamma_distribution& other) const { return shape == other.shape && scale == other.scale; }
    template <class Visit> void visit_state(Visit visit) {
        visit(shape), visit(scale), visit(normal.spare), visit(normal.has_spare);
    }

    template <class Engine>
    Real draw(Engine& engine) {
        return normal.gamma(engine, shape) * scale;
    }
};

template <class Real = double>
class weibull_distribution : public detail::distribution_base<weibull_distribution<Real>, Real> {
    Real shape;
    Real scale;

public:
    weibull_distribution() : weibull_distribution(1) {}
    explicit weibull_distribution(Real a, Real b = 1) : shape(a), scale(b) {}

    Real a() const { return shape; }
    Real b() const { return scale; }
    Real min() const { return 0; }
    Real max() const { return numeric_limits<Real>::max(); }
    bool operator==(const weibull_distribution& other) const { return shape == other.shape && scale == other.scale; }
    template <class Visit> void visit_state(Visit visit) { visit(shape), visit(scale); }

    template <class Engine>
    Real draw(Engine& engine) {
        return scale * std::pow(-std::log(1 - detail::draw_fraction<Real>(engine)), 1 / shape);
    }
};

template <class Real = double>
class extreme_value_distribution : public detail::distribution_base<extreme_value_distribution<Real>, Real> {
    Real location;
    Real scale;

public:
    extreme_value_distribution() : extreme_value_distribution(0) {}
    explicit extreme_value_distribution(Real a, Real b = 1) : location(a), scale(b) {}

    Real a() const { return location; }
    Real b() const { return scale; }
    Real min() const { return numeric_limits<Real>::lowest(); }
    Real max() const { return numeric_limits<Real>::max(); }
    bool operator==(const extreme_value_distribution& other) const {
        return location == other.location && scale == other.scale;
    }
    template <class Visit> void visit_state(Visit visit) { visit(location), visit(scale); }

    template <class Engine>
    Real draw(Engine& engine) {
        return location - scale * std::log(-std::log(1 - detail::draw_fraction<Real>(engine)));
    }
};

template <class Real = double>
class normal_distribution : public detail::distribution_base<normal_distribution<Real>, Real> {
    Real centre;
    Real spread;
    detail::standard_normal<Real> normal;

public:
    normal_distribution() : normal_distribution(0) {}
    explicit normal_distribution(Real mean, Real stddev = 1) : centre(mean), spread(stddev) {}

    Real mean() const { return centre; }
    Real stddev() const { return spread; }
    Real min() const { return numeric_limits<Real>::lowest(); }
    Real max() const { return numeric_limits<Real>::max(); }
    void reset() noexcept { normal = {}; }
    bool operator==(const normal_distribution& other) const { return centre == other.centre && spread == other.spread; }
    template <class Visit> void visit_state(Visit visit) {
        visit(centre), visit(spread), visit(normal.spare), visit(normal.has_spare);
    }

    template <class Engine>
    Real draw(Engine& engine) {
        return normal.draw(engine) * spread + centre;
    }
};

template <class Real = double>
class lognormal_distribution : public detail::distribution_base<lognormal_distribution<Real>, Real> {
    Real centre;
    Real spread;
    detail::standard_normal<Real> normal;

public:
    lognormal_distribution() : lognormal_distribution(0) {}
    explicit lognormal_distribution(Real m, Real s = 1) : centre(m), spread(s) {}

    Real m() const { return centre; }
    Real s() const { return spread; }
    Real min() const { return 0; }
    Real max() const { return numeric_limits<Real>::max(); }
    void reset() noexcept { normal = {}; }
    bool operator==(const lognormal_distribution& other) const {
        return centre == other.centre && spread == other.spread;
    }
    template <class Visit> void visit_state(Visit visit) {
        visit(centre), visit(spread), visit(normal.spare), visit(normal.has_spare);
    }

    template <class Engine>
    Real draw(Engine& engine) {
        return std::exp(spread * normal.draw(engine) + centre);
    }
};

template <class Real = double>
class chi_squared_distribution : public detail::distribution_base<chi_squared_distribution<Real>, Real> {
    Real freedom;
    detail::standard_normal<Real> normal;

public:
    chi_squared_distribution() : chi_squared_distribution(1) {}
    explicit chi_squared_distribution(Real n) : freedom(n) {}

    Real n() const { return freedom; }
    Real min() const { return 0; }
    Real max() const { return numeric_limits<Real>::max(); }
    void reset() noexcept { normal = {}; }
    bool operator==(const chi_squared_distribution& other) const { return freedom == other.freedom; }
    template <class Visit> void visit_state(Visit visit) {
        visit(freedom), visit(normal.spare), visit(normal.has_spare);
    }

    template <class Engine>
    Real draw(Engine& engine) {
        return 2 * normal.gamma(engine, freedom / 2);
    }
};

template <class Real = double>
class cauchy_distribution : public detail::distribution_base<cauchy_distribution<Real>, Real> {
    Real location;
    Real scale;

public:
    cauchy_distribution() : cauchy_distribution(0) {}
    explicit cauchy_distribution(Real a, Real b = 1) : location(a), scale(b) {}

    Real a() const { return location; }
    Real b() const { return scale; }
    Real min() const { return numeric_limits<Real>::lowest(); }
    Real max() const { return numeric_limits<Real>::max(); }
    bool operator==(const cauchy_distribution& other) const {
        return location == other.location && scale == other.scale;
    }
    template <class Visit> void visit_state(Visit visit) { visit(location), visit(scale); }

    template <class Engine>
    Real draw(Engine& engine) {
        return location + scale * std::tan(Real(3.14159265358979323846) * detail::draw_fraction<Real>(engine));
    }
};

template <class Real = double>
class student_t_distribution : public detail::distribution_base<student_t_distribution<Real>, Real> {
    Real freedom;
    detail::standard_normal<Real> normal;

public:
    student_t_distribution() : student_t_distribution(1) {}
    explicit student_t_distribution(Real n) : freedom(n) {}

    Real n() const { return freedom; }
    Real min() const { return numeric_limits<Real>::lowest(); }
    Real max() const { return numeric_limits<Real>::max(); }
    void reset() noexcept { normal = {}; }
    bool operator==(const student_t_distribution& other) const { return freedom == other.freedom; }
    template <class Visit> void visit_state(Visit visit) {
        visit(freedom), visit(normal.spare), visit(normal.has_spare);
    }

    template <class Engine>
    Real draw(Engine& engine) {
        Real deviate = normal.draw(engine);
        return deviate * std::sqrt(freedom / (2 * normal.gamma(engine, freedom / 2)));
    }
};

template <class Real = double>
class fisher_f_distribution : public detail::distribution_base<fisher_f_distribution<Real>, Real> {
    Real top;
    Real bottom;
    detail::standard_normal<Real> normal;

public:
    fisher_f_distribution() : fisher_f_distribution(1) {}
    explicit fisher_f_distribution(Real m, Real n = 1) : top(m), bottom(n) {}

    Real m() const { return top; }
    Real n() const { return bottom; }
    Real min() const { return 0; }
    Real max() const { return numeric_limits<Real>::max(); }
    void reset() noexcept { normal = {}; }
    bool operator==(const fisher_f_distribution& other) const { return top == other.top && bottom == other.bottom; }
    template <class Visit> void visit_state(Visit visit) {
        visit(top), visit(bottom), visit(normal.spare), visit(normal.has_spare);
    }

    template <class Engine>
    Real draw(Engine& engine) {
        Real numerator = normal.gamma(engine, top / 2) * bottom;
        return numerator / (normal.gamma(engine, bottom / 2) * top);
    }
};

template <class Int = int>
class discrete_distribution : public detail::distribution_base<discrete_distribution<Int>, Int> {
    vector<double> chances;
    vector<double> running_totals;

public:
    discrete_distribution() : discrete_distribution({1.0}) {}
    discrete_distribution(initializer_list<double> weights) : discrete_distribution(weights.begin(), weights.end()) {}
    template <class Iterator>
    discrete_distribution(Iterator first, Iterator last) : chances(first, last) {
        if (chances.empty()) chances.push_back(1);
        double sum = 0, total = 0;
        for (double weight : chances) sum += weight;
        for (double& chance : chances) running_totals.push_back(total += chance /= sum);
        running_totals.back() = 1;
    }
    template <class Weight>
    discrete_distribution(size_t count, double low, double high, Weight weight_at) {
        vector<double> weights;
        double step = (high - low) / std::max<size_t>(count, 1);
        for (size_t index = 0; index < count; ++index) weights.push_back(weight_at(low + (index + 0.5) * step));
        *this = discrete_distribution(weights.begin(), weights.end());
    }

    vector<double> probabilities() const { return chances; }
    Int min() const { return 0; }
    Int max() const { return Int(chances.size() - 1); }
    bool operator==(const discrete_distribution& other) const { return chances == other.chances; }
    template <class Visit> void visit_state(Visit visit) { visit(chances), visit(running_totals); }

    template <class Engine>
    Int draw(Engine& engine) {
        if (chances.size() == 1) return 0;
        double fraction = detail::draw_fraction<double>(engine);
        return Int(std::lower_bound(running_totals.begin(), running_totals.end(), fraction) - running_totals.begin());
    }
};

}  // namespace __minicpp
}  // namespace std
