// As <cmath>, with the overloads in the global namespace too.
#pragma once
#include <cmath>

using std::abs, std::sin, std::cos, std::tan, std::asin, std::acos, std::atan, std::sinh, std::cosh, std::tanh,
    std::asinh, std::acosh, std::atanh, std::exp, std::exp2, std::expm1, std::log, std::log2, std::log10,
    std::log1p, std::logb, std::sqrt, std::cbrt, std::fabs, std::erf, std::erfc, std::tgamma, std::lgamma,
    std::ceil, std::floor, std::trunc, std::round, std::rint, std::nearbyint, std::pow, std::atan2, std::hypot,
    std::fmod, std::remainder, std::fmin, std::fmax, std::fdim, std::copysign, std::nextafter, std::fma,
    std::lround, std::lrint, std::llround, std::llrint, std::ilogb, std::ldexp, std::scalbn, std::frexp, std::modf,
    std::remquo, std::isnan, std::isinf, std::isfinite, std::isnormal, std::signbit, std::fpclassify,
    std::isgreater, std::isgreaterequal, std::isless, std::islessequal, std::islessgreater, std::isunordered;
