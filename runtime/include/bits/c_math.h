// The functions of libm, under their C names.
#pragma once
#include <libc/math.h>

namespace std {
using ::sinf; using ::sinl; using ::cosf; using ::cosl; using ::tanf; using ::tanl; using ::asinf; using ::asinl;
using ::acosf; using ::acosl; using ::atanf; using ::atanl; using ::sinhf; using ::sinhl; using ::coshf;
using ::coshl; using ::tanhf; using ::tanhl; using ::asinhf; using ::asinhl; using ::acoshf; using ::acoshl;
using ::atanhf; using ::atanhl; using ::expf; using ::expl; using ::exp2f; using ::exp2l; using ::expm1f;
using ::expm1l; using ::logf; using ::logl; using ::log2f; using ::log2l; using ::log10f; using ::log10l;
using ::log1pf; using ::log1pl; using ::logbf; using ::logbl; using ::sqrtf; using ::sqrtl; using ::cbrtf;
using ::cbrtl; using ::fabsf; using ::fabsl; using ::erff; using ::erfl; using ::erfcf; using ::erfcl;
using ::tgammaf; using ::tgammal; using ::lgammaf; using ::lgammal; using ::ceilf; using ::ceill; using ::floorf;
using ::floorl; using ::truncf; using ::truncl; using ::roundf; using ::roundl; using ::rintf; using ::rintl;
using ::nearbyintf; using ::nearbyintl; using ::powf; using ::powl; using ::atan2f; using ::atan2l; using ::hypotf;
using ::hypotl; using ::fmodf; using ::fmodl; using ::remainderf; using ::remainderl; using ::fminf; using ::fminl;
using ::fmaxf; using ::fmaxl; using ::fdimf; using ::fdiml; using ::copysignf; using ::copysignl; using ::nextafterf;
using ::nexttowardf; using ::nexttowardl;
using ::nextafterl; using ::fmaf; using ::fmal; using ::lroundf; using ::lroundl; using ::lrintf; using ::lrintl;
using ::llroundf; using ::llroundl; using ::llrintf; using ::llrintl; using ::ilogbf; using ::ilogbl; using ::ldexpf;
using ::ldexpl; using ::scalbnf; using ::scalbnl; using ::frexpf; using ::frexpl; using ::modff; using ::modfl;
using ::scalblnf; using ::scalblnl;
using ::remquof; using ::remquol; using ::nan; using ::nanf; using ::nanl;
}
