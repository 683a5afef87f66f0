// A slice of a valarray in several dimensions.
#pragma once
#include <bits/valarray.h>

namespace std {
inline namespace __minicpp {

class gslice {
    size_t first = 0;
    valarray<size_t> counts, steps;

public:
    gslice() = default;
    gslice(size_t start, const valarray<size_t>& sizes, const valarray<size_t>& strides)
        : first(start), counts(sizes), steps(strides) {}

    size_t start() const { return first; }
    valarray<size_t> size() const { return counts; }
    valarray<size_t> stride() const { return steps; }
};

}  // namespace __minicpp
}  // namespace std
