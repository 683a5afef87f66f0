// Stands in for glibc's <math.h>.
#pragma once
#include <libc/features.h>

#define HUGE_VAL (__builtin_huge_val())
#define HUGE_VALF (__builtin_huge_valf())
#define HUGE_VALL (__builtin_huge_vall())
#define INFINITY (__builtin_inff())
#define NAN (__builtin_nanf(""))
#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4
#define MATH_ERRNO 1
#define MATH_ERREXCEPT 2
#define math_errhandling 3

#define M_E 2.7182818284590452354
#define M_LOG2E 1.4426950408889634074
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440
#define M_El 2.718281828459045235360287471352662498L
#define M_LOG2El 1.442695040888963407359924681001892137L
#define M_LOG10El 0.434294481903251827651128918916605082L
#define M_LN2l 0.693147180559945309417232121458176568L
#define M_LN10l 2.302585092994045684017991454684364208L
#define M_PIl 3.141592653589793238462643383279502884L
#define M_PI_2l 1.570796326794896619231321691639751442L
#define M_PI_4l 0.785398163397448309615660845819875721L
#define M_1_PIl 0.318309886183790671537767526745028724L
#define M_2_PIl 0.636619772367581343075535053490057448L
#define M_2_SQRTPIl 1.128379167095512573896158903121545172L
#define M_SQRT2l 1.414213562373095048801688724209698079L
#define M_SQRT1_2l 0.707106781186547524400844362104849039L
#define MAXFLOAT 3.40282347e+38F

typedef float float_t;
typedef double double_t;

extern "C" {
double sin(double) noexcept;
float sinf(float) noexcept;
long double sinl(long double) noexcept;
double cos(double) noexcept;
float cosf(float) noexcept;
long double cosl(long double) noexcept;
double tan(double) noexcept;
float tanf(float) noexcept;
long double tanl(long double) noexcept;
double asin(double) noexcept;
float asinf(float) noexcept;
long double asinl(long double) noexcept;
double acos(double) noexcept;
float acosf(float) noexcept;
long double acosl(long double) noexcept;
double atan(double) noexcept;
float atanf(float) noexcept;
long double atanl(long double) noexcept;
double sinh(double) noexcept;
float sinhf(float) noexcept;
long double sinhl(long double) noexcept;
double cosh(double) noexcept;
float coshf(float) noexcept;
long double coshl(long double) noexcept;
double tanh(double) noexcept;
float tanhf(float) noexcept;
long double tanhl(long double) noexcept;
double asinh(double) noexcept;
float asinhf(float) noexcept;
long double asinhl(long double) noexcept;
double acosh(double) noexcept;
float acoshf(float) noexcept;
long double acoshl(long double) noexcept;
double atanh(double) noexcept;
float atanhf(float) noexcept;
long double atanhl(long double) noexcept;
double exp(double) noexcept;
float expf(float) noexcept;
long double expl(long double) noexcept;
double exp2(double) noexcept;
float exp2f(float) noexcept;
long double exp2l(long double) noexcept;
double expm1(double) noexcept;
float expm1f(float) noexcept;
long double expm1l(long double) noexcept;
double log(double) noexcept;
float logf(float) noexcept;
long double logl(long double) noexcept;
double log2(double) noexcept;
float log2f(float) noexcept;
long double log2l(long double) noexcept;
double log10(double) noexcept;
float log10f(float) noexcept;
long double log10l(long double) noexcept;
double log1p(double) noexcept;
float log1pf(float) noexcept;
long double log1pl(long double) noexcept;
double logb(double) noexcept;
float logbf(float) noexcept;
long double logbl(long double) noexcept;
double sqrt(double) noexcept;
float sqrtf(float) noexcept;
long double sqrtl(long double) noexcept;
double cbrt(double) noexcept;
float cbrtf(float) noexcept;
long double cbrtl(long double) noexcept;
double fabs(double) noexcept;
float fabsf(float) noexcept;
long double fabsl(long double) noexcept;
double erf(double) noexcept;
float erff(float) noexcept;
long double erfl(long double) noexcept;
double erfc(double) noexcept;
float erfcf(float) noexcept;
long double erfcl(long double) noexcept;
double tgamma(double) noexcept;
float tgammaf(float) noexcept;
long double tgammal(long double) noexcept;
double lgamma(double) noexcept;
float lgammaf(float) noexcept;
long double lgammal(long double) noexcept;
double ceil(double) noexcept;
float ceilf(float) noexcept;
long double ceill(long double) noexcept;
double floor(double) noexcept;
float floorf(float) noexcept;
long double floorl(long double) noexcept;
double trunc(double) noexcept;
float truncf(float) noexcept;
long double truncl(long double) noexcept;
double round(double) noexcept;
float roundf(float) noexcept;
long double roundl(long double) noexcept;
double rint(double) noexcept;
float rintf(float) noexcept;
long double rintl(long double) noexcept;
double nearbyint(double) noexcept;
float nearbyintf(float) noexcept;
long double nearbyintl(long double) noexcept;
double pow(double, double) noexcept;
float powf(float, float) noexcept;
long double powl(long double, long double) noexcept;
double atan2(double, double) noexcept;
float atan2f(float, float) noexcept;
long double atan2l(long double, long double) noexcept;
double hypot(double, double) noexcept;
float hypotf(float, float) noexcept;
long double hypotl(long double, long double) noexcept;
double fmod(double, double) noexcept;
float fmodf(float, float) noexcept;
long double fmodl(long double, long double) noexcept;
double remainder(double, double) noexcept;
float remainderf(float, float) noexcept;
long double remainderl(long double, long double) noexcept;
double fmin(double, double) noexcept;
float fminf(float, float) noexcept;
long double fminl(long double, long double) noexcept;
double fmax(double, double) noexcept;
float fmaxf(float, float) noexcept;
long double fmaxl(long double, long double) noexcept;
double fdim(double, double) noexcept;
float fdimf(float, float) noexcept;
long double fdiml(long double, long double) noexcept;
double copysign(double, double) noexcept;
float copysignf(float, float) noexcept;
long double copysignl(long double, long double) noexcept;
double nextafter(double, double) noexcept;
float nextafterf(float, float) noexcept;
long double nextafterl(long double, long double) noexcept;
double nexttoward(double, long double) noexcept;
float nexttowardf(float, long double) noexcept;
long double nexttowardl(long double, long double) noexcept;
double fma(double, double, double) noexcept;
float fmaf(float, float, float) noexcept;
long double fmal(long double, long double, long double) noexcept;
long lround(double) noexcept;
long lroundf(float) noexcept;
long lroundl(long double) noexcept;
long lrint(double) noexcept;
long lrintf(float) noexcept;
long lrintl(long double) noexcept;
long long llround(double) noexcept;
long long llroundf(float) noexcept;
long long llroundl(long double) noexcept;
long long llrint(double) noexcept;
long long llrintf(float) noexcept;
long long llrintl(long double) noexcept;
int ilogb(double) noexcept;
int ilogbf(float) noexcept;
int ilogbl(long double) noexcept;
double ldexp(double, int) noexcept;
float ldexpf(float, int) noexcept;
long double ldexpl(long double, int) noexcept;
double scalbn(double, int) noexcept;
float scalbnf(float, int) noexcept;
long double scalbnl(long double, int) noexcept;
double scalbln(double, long) noexcept;
float scalblnf(float, long) noexcept;
long double scalblnl(long double, long) noexcept;
double frexp(double, int*) noexcept;
float frexpf(float, int*) noexcept;
long double frexpl(long double, int*) noexcept;
double modf(double, double*) noexcept;
float modff(float, float*) noexcept;
long double modfl(long double, long double*) noexcept;
double remquo(double, double, int*) noexcept;
float remquof(float, float, int*) noexcept;
long double remquol(long double, long double, int*) noexcept;
double nan(const char*) noexcept;
float nanf(const char*) noexcept;
long double nanl(const char*) noexcept;

// GNU
double exp10(double) noexcept;
float exp10f(float) noexcept;
long double exp10l(long double) noexcept;
void sincos(double, double* sine, double* cosine) noexcept;
void sincosf(float, float* sine, float* cosine) noexcept;
void sincosl(long double, long double* sine, long double* cosine) noexcept;
}
