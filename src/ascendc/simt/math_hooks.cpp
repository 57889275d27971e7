// The float functions of C's math library and of the SIMT one. As with those of hooks.cpp, the build sends a device
// image's calls here, so that their results do not depend on the host's library.

#include <climits>
#include <cmath>
#include <ctime>
#include <numbers>

#include "ascendc/hooks.h"
#include "ascendc/kernel_state.h"
#include "ascendc/simt/elementary.h"
#include "ascendc/simt/subnormals.h"

namespace ascsim::ascendc::math {
namespace {

using simt::flushed, std::numbers::ln10, std::numbers::log10e, std::numbers::sqrt2;

void count_call() {
  if (StackHeader* header = StackHeader::find(__builtin_frame_address(0))) ++header->math_calls;
}

double sinh(double x) {
  const double grown = expm1(std::fabs(x));
  return std::copysign(std::isinf(grown) ? grown : (grown + grown / (grown + 1)) / 2, x);
}

double tanh(double x) {
  const double shrunk = expm1(-2 * std::fabs(x));
  return std::copysign(shrunk / (shrunk + 2), x);
}

double asinh(double x) {
  return std::isinf(x) ? x : std::copysign(log1p(std::fabs(x) + x * x / (1 + std::sqrt(1 + x * x))), x);
}

double tangent(SineAndCosine both) { return both.sine / both.cosine; }
double hypot(double x, double y) { return std::isinf(x) || std::isinf(y) ? HUGE_VAL : std::sqrt(x * x + y * y); }

template <class T>
[[gnu::always_inline]] inline void store(T* to, T value) {
  hook_access(to, sizeof value, true);
  *to = value;
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses, google-runtime-int)
extern "C" {

#define ASCSIM_MATH_HOOK(name, ...)          \
  float ascsim_hook_##name(float given) {    \
    count_call();                            \
    [[maybe_unused]] const double x = given; \
    return static_cast<float>(__VA_ARGS__);  \
  }
ASCSIM_MATH_HOOK(expf, flushed(exp(x)))
ASCSIM_MATH_HOOK(exp2f, flushed(exp2(x)))
ASCSIM_MATH_HOOK(exp10f, flushed(exp(x* ln10)))
ASCSIM_MATH_HOOK(expm1f, expm1(x))
ASCSIM_MATH_HOOK(logf, log(x))
ASCSIM_MATH_HOOK(log2f, log2(x))
ASCSIM_MATH_HOOK(log10f, log(x) * log10e)
ASCSIM_MATH_HOOK(log1pf, log1p(x))
ASCSIM_MATH_HOOK(rsqrtf, 1 / std::sqrt(double{flushed(given)}))
ASCSIM_MATH_HOOK(cbrtf, cbrt(x))
ASCSIM_MATH_HOOK(rcbrtf, 1 / cbrt(x))
ASCSIM_MATH_HOOK(sinf, sincos(given).sine)
ASCSIM_MATH_HOOK(cosf, sincos(given).cosine)
ASCSIM_MATH_HOOK(tanf, tangent(sincos(given)))
ASCSIM_MATH_HOOK(sinpif, sincospi(x).sine)
ASCSIM_MATH_HOOK(cospif, sincospi(x).cosine)
ASCSIM_MATH_HOOK(tanpif, tangent(sincospi(x)))
ASCSIM_MATH_HOOK(asinf, atan2(x, std::sqrt(1 - x * x)))
ASCSIM_MATH_HOOK(acosf, atan2(std::sqrt(1 - x * x), x))
ASCSIM_MATH_HOOK(atanf, atan(x))
ASCSIM_MATH_HOOK(sinhf, sinh(x))
ASCSIM_MATH_HOOK(coshf, (exp(x) + exp(-x)) / 2)
ASCSIM_MATH_HOOK(tanhf, tanh(x))
ASCSIM_MATH_HOOK(asinhf, asinh(x))
ASCSIM_MATH_HOOK(acoshf, x < 1 ? NAN : log1p(x - 1 + std::sqrt(x * x - 1)))
ASCSIM_MATH_HOOK(atanhf, (log1p(x) - log1p(-x)) / 2)
ASCSIM_MATH_HOOK(erff, erf(x))
ASCSIM_MATH_HOOK(erfcf, erfc(x))
ASCSIM_MATH_HOOK(erfcxf, erfcx(x))
ASCSIM_MATH_HOOK(erfinvf, erfinv(x))
ASCSIM_MATH_HOOK(erfcinvf, erfcinv(x))
ASCSIM_MATH_HOOK(normcdff, erfc(-x / sqrt2) / 2)
ASCSIM_MATH_HOOK(normcdfinvf, 0 - sqrt2 * erfcinv(2 * x))
ASCSIM_MATH_HOOK(lgammaf, lgamma(x))
ASCSIM_MATH_HOOK(tgammaf, tgamma(x))
ASCSIM_MATH_HOOK(cyl_bessel_i0f, bessel_i(0, x))
ASCSIM_MATH_HOOK(cyl_bessel_i1f, bessel_i(1, x))
ASCSIM_MATH_HOOK(j0f, bessel_j(0, given))
ASCSIM_MATH_HOOK(j1f, bessel_j(1, given))
ASCSIM_MATH_HOOK(y0f, bessel_y(0, given))
ASCSIM_MATH_HOOK(y1f, bessel_y(1, given))

#define ASCSIM_BINARY_MATH_HOOK(name, First, ...) \
  float ascsim_hook_##name(First a, float b) {    \
    count_call();                                 \
    return static_cast<float>(__VA_ARGS__);       \
  }
ASCSIM_BINARY_MATH_HOOK(powf, float, flushed(pow(flushed(a), flushed(b))))
ASCSIM_BINARY_MATH_HOOK(atan2f, float, atan2(a, b))
ASCSIM_BINARY_MATH_HOOK(hypotf, float, hypot(a, b))
ASCSIM_BINARY_MATH_HOOK(rhypotf, float, 1 / hypot(a, b))
ASCSIM_BINARY_MATH_HOOK(jnf, int, bessel_j(a, b))
ASCSIM_BINARY_MATH_HOOK(ynf, int, bessel_y(a, b))

// These store through a pointer, which may be in GM or UB.

void ascsim_hook_sincosf(float x, float* sine, float* cosine) {
  count_call();
  count_call();
  const SineAndCosine both = sincos(x);
  store(sine, static_cast<float>(both.sine));
  store(cosine, static_cast<float>(both.cosine));
}
float ascsim_hook_modff(float x, float* whole) {
  float part = 0;
  const float fraction = std::modf(x, &part);
  store(whole, part);
  return fraction;
}
float ascsim_hook_frexpf(float x, int* exponent) {
  int power = 0;
  const float mantissa = std::frexp(x, &power);
  store(exponent, power);
  return mantissa;
}
float ascsim_hook_remquof(float x, float y, int* quotient) {
  const float rest = std::remainder(x, y);
  store(quotient, static_cast<int>(from_double(Dtype::I32, std::round((double{x} - rest) / y))));
  return rest;
}

// C leaves these open outside the range of their results.

int ascsim_hook_ilogbf(float x) { return x == 0 || std::isnan(x) ? INT_MIN : std::ilogb(x); }
long ascsim_hook_lroundf(float x) { return from_double(Dtype::I64, std::round(x)); }
long ascsim_hook_lrintf(float x) { return from_double(Dtype::I64, std::nearbyint(x)); }
long long ascsim_hook_llroundf(float x) { return ascsim_hook_lroundf(x); }
long long ascsim_hook_llrintf(float x) { return ascsim_hook_lrintf(x); }

/// In a kernel it counts instructions, and is one itself.
clock_t ascsim_hook_clock() {
  KernelState* state = running_kernel();
  return state != nullptr ? ++state->instructions : std::clock();
}

}  // extern "C"
// NOLINTEND(bugprone-macro-parentheses, google-runtime-int)

}  // namespace ascsim::ascendc::math
