// As <cmath>, with the overloads in the global namespace too.
#pragma once
#include <cmath>

using std::abs; using std::sin; using std::cos; using std::tan; using std::asin; using std::acos; using std::atan;
using std::sinh; using std::cosh; using std::tanh; using std::asinh; using std::acosh; using std::atanh;
using std::exp; using std::exp2; using std::expm1; using std::log; using std::log2; using std::log10;
using std::log1p; using std::logb; using std::sqrt; using std::cbrt; using std::fabs; using std::erf; using std::erfc;
using std::tgamma; using std::lgamma; using std::ceil; using std::floor; using std::trunc; using std::round;
using std::rint; using std::nearbyint; using std::pow; using std::atan2; using std::hypot; using std::fmod;
using std::remainder; using std::fmin; using std::fmax; using std::fdim; using std::copysign; using std::nextafter;
using std::nexttoward;
using std::fma; using std::lround; using std::lrint; using std::llround; using std::llrint; using std::ilogb;
using std::ldexp; using std::scalbn; using std::scalbln; using std::frexp; using std::modf; using std::remquo;
using std::isnan; using std::isinf; using std::isfinite; using std::isnormal; using std::signbit; using std::fpclassify;
using std::isgreater; using std::isgreaterequal; using std::isless; using std::islessequal; using std::islessgreater;
using std::isunordered;
