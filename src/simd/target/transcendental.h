#pragma once

#include "simd/target/arithmetic.h"

/// Functions of float32, within 2 ulp everywhere.
namespace ascsim::simd::ASCSIM_TARGET {

/// 2^n * e^r, where x = n ln 2 + r. Kernels call it most, so it is inline and in float32.
inline Floats exp(Floats x) {
  const auto constant = splat<Floats>;
  constexpr float kNoFraction = 0x1.8p23F;
  x = clamp(x, -110, 90);
  const Floats n = fma(x, constant(1.44269504F), constant(kNoFraction)) - kNoFraction;
  const Floats r = fma(n, constant(1.90465430e-9F), fma(n, constant(-0.693147182F), x));
  // A Chebyshev fit of (e^r - 1 - r) / r^2 for |r| <= ln(2) / 2, then the first two terms of the series.
  Floats sum = constant(0.00139262508F);
#pragma GCC unroll 6
  for (const float term : {0.00836323288F, 0.0416665542F, 0.166665767F, 0.5F, 1.0F, 1.0F}) {
    sum = fma(sum, r, constant(term));
  }
  return scale(sum, n);
}

Floats log(Floats x);
Floats log2(Floats x);
Floats log10(Floats x);
/// With the special cases of C's `powf`.
Floats pow(Floats x, Floats y);
Floats sin(Floats x);
Floats cos(Floats x);
Floats tan(Floats x);
Floats asin(Floats x);
Floats acos(Floats x);
Floats atan(Floats x);
Floats sinh(Floats x);
Floats cosh(Floats x);
Floats tanh(Floats x);
Floats asinh(Floats x);
Floats acosh(Floats x);
Floats atanh(Floats x);
Floats hypot(Floats x, Floats y);
Floats erf(Floats x);
Floats erfc(Floats x);
/// At the floats next to an irrational zero, these two are only within 1e-14.
Floats lgamma(Floats x);
Floats digamma(Floats x);
Floats sigmoid(Floats x);
/// x * sigmoid(x * (linear + cubic * x^2)), and -0 at minus infinity.
Floats sigmoid_gate(Floats x, double linear, double cubic);
Floats faster_gelu_v2(Floats x);
/// x * sigmoid(beta * x).
Floats swish(Floats x, Floats beta);

}  // namespace ascsim::simd::ASCSIM_TARGET
