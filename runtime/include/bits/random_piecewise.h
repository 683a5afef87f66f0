// The distributions whose density is given on a row of intervals: level on each, or sloping from one bound to the next.
#pragma once
#include <bits/random_distributions.h>

namespace std {
namespace detail {

template <class Distribution, class Real, bool Slopes>
class piecewise_distribution : public distribution_base<Distribution, Real> {
    vector<Real> bounds = {0, 1};
    // One for each interval or, if it slopes, for each bound.
    vector<double> heights = vector<double>(1 + Slopes, 1.0);
    vector<double> running_areas = {1.0};

    double width(size_t interval) const { return bounds[interval + 1] - bounds[interval]; }

    // `weight_of` takes the index of an interval, or of a bound if it slopes. A level interval's weight is its area.
    template <class Weight>
    void build(vector<Real> given, Weight weight_of) {
        if (given.size() < 2) return;
        bounds = std::move(given);
        heights.clear(), running_areas.clear();
        for (size_t index = 0; index < bounds.size() - !Slopes; ++index)
            heights.push_back(weight_of(index) / (Slopes ? 1 : width(index)));
        double area = 0;
        for (size_t index = 0; index + 1 < bounds.size(); ++index) {
            running_areas.push_back(area += (heights[index] + heights[index + Slopes]) / 2 * width(index));
        }
        for (double& height : heights) height /= area;
        for (double& running : running_areas) running /= area;
    }
    template <class Weight>
    void build_by_place(const vector<Real>& given, Weight weight_at) {
        build(given, [&](size_t index) -> double {
            return weight_at(Slopes ? given[index] : (given[index] + given[index + 1]) / 2);
        });
    }

public:
    piecewise_distribution() = default;
    template <class Bounds, class Weights>
    piecewise_distribution(Bounds first, Bounds last, Weights weights) {
        build(vector<Real>(first, last), [&](size_t) -> double { return *weights++; });
    }
    template <class Weight> piecewise_distribution(initializer_list<Real> given, Weight weight_at) {
        build_by_place(given, weight_at);
    }
    template <class Weight>
    piecewise_distribution(size_t count, Real low, Real high, Weight weight_at) {
        count += count == 0;
        vector<Real> given;
        for (size_t index = 0; index <= count; ++index) given.push_back(low + index * ((high - low) / count));
        build_by_place(given, weight_at);
    }

    vector<Real> intervals() const { return bounds; }
    vector<double> densities() const { return heights; }
    Real min() const { return bounds.front(); }
    Real max() const { return bounds.back(); }
    friend bool operator==(const Distribution& a, const Distribution& b) {
        return a.intervals() == b.intervals() && a.densities() == b.densities();
    }
    template <class Visit> void visit_state(Visit visit) { visit(bounds), visit(heights), visit(running_areas); }

    // Finds the place that has a drawn fraction of the area to its left.
    template <class Engine>
    Real draw(Engine& engine) {
        double fraction = detail::draw_fraction<double>(engine);
        size_t index =
            std::lower_bound(running_areas.begin(), running_areas.end() - 1, fraction) - running_areas.begin();
        double area = fraction - (index > 0 ? running_areas[index - 1] : 0), height = heights[index];
        double slope = (heights[index + Slopes] - height) / width(index);
        return Real(bounds[index] +
                    (slope == 0 ? area / height : (std::sqrt(height * height + 2 * slope * area) - height) / slope));
    }
};

}  // namespace detail

inline namespace __minicpp {

template <class Real = double>
class piecewise_constant_distribution
    : public detail::piecewise_distribution<piecewise_constant_distribution<Real>, Real, false> {
public:
    using detail::piecewise_distribution<piecewise_constant_distribution, Real, false>::piecewise_distribution;
};

template <class Real = double>
class piecewise_linear_distribution
    : public detail::piecewise_distribution<piecewise_linear_distribution<Real>, Real, true> {
public:
    using detail::piecewise_distribution<piecewise_linear_distribution, Real, true>::piecewise_distribution;
};

}  // namespace __minicpp
}  // namespace std
