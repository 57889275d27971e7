#pragma once

// `AscendC::Simt`, the C++ spelling of the same calls. Its atomics are in atomic.h.

#include "ascsim/basic/debug.h"
#include "ascsim/basic/scalar.h"
#include "ascsim/simt/convert.h"
#include "ascsim/simt/half.h"
#include "ascsim/simt/integer.h"
#include "ascsim/simt/warp.h"

namespace ascsim::ascendc::simt {

/// Applies a function of floats to numbers, or to each half of pairs.
template <class Function, class T, class... Rest>
T on_floats(Function function, T first, Rest... rest) {
  if constexpr (Elements<T>::kCount == 2) {
    return {function(first.x, rest.x...), function(first.y, rest.y...)};
  } else {
    static_assert(std::is_same_v<T, float> || kIsShortFloat<T>, "this call takes float, half or bfloat16_t");
    return function(first, rest...);
  }
}

template <int32_t kAxis>
uint32_t along(Dim3 value) {
  static_assert(kAxis >= 0 && kAxis < 3, "the dimension is 0, 1 or 2");
  return kAxis == 0 ? value.x : kAxis == 1 ? value.y : value.z;
}

}  // namespace ascsim::ascendc::simt

namespace AscendC::Simt {

using Dim3 = ::dim3;
using AscendC::PRINTF, AscendC::printf;

template <auto kFunction, class... Arguments>
void VF_CALL(asim::simt::BlockShape threads, Arguments&&... arguments) {
  asim::simt::start_threads(threads, kFunction, arguments...);
}

constexpr int32_t GetWarpSize() { return warpSize; }
template <int32_t kAxis = 0>
uint32_t GetThreadNum() {
  return asim::simt::along<kAxis>(blockDim);
}
template <int32_t kAxis = 0>
uint32_t GetThreadIdx() {
  return asim::simt::along<kAxis>(threadIdx);
}
inline uint32_t GetBlockIdx() { return asim::simt::along<0>(blockIdx); }
inline uint32_t GetBlockNum() { return asim::simt::along<0>(gridDim); }

inline void ThreadBarrier(asim::Here here = {}) { asc_syncthreads(here); }
inline void ThreadFence(asim::Here here = {}) { asc_threadfence(here); }

inline int32_t WarpAllSync(int32_t vote, asim::Here here = {}) { return asc_all(vote, here); }
inline int32_t WarpAnySync(int32_t vote, asim::Here here = {}) { return asc_any(vote, here); }
inline uint32_t WarpBallotSync(int32_t vote, asim::Here here = {}) { return asc_ballot(vote, here); }
inline uint32_t WarpActiveMask(asim::Here here = {}) { return asc_activemask(here); }
/// Whether all the lanes vote alike.
inline int32_t Uni(int32_t vote, asim::Here here = {}) {
  const uint32_t votes = asc_ballot(vote, here);
  return (votes == asc_activemask(here)) | (votes == 0);
}

#define ASCSIM_SHUFFLE(name, c_name, Lane)                                     \
  template <class T>                                                           \
  T name(T value, Lane lane, int32_t width = warpSize, asim::Here here = {}) { \
    return c_name(value, lane, width, here);                                   \
  }
ASCSIM_SHUFFLE(WarpShflSync, asc_shfl, int32_t)
ASCSIM_SHUFFLE(WarpShflUpSync, asc_shfl_up, uint32_t)
ASCSIM_SHUFFLE(WarpShflDownSync, asc_shfl_down, uint32_t)
ASCSIM_SHUFFLE(WarpShflXorSync, asc_shfl_xor, int32_t)
#undef ASCSIM_SHUFFLE

#define ASCSIM_REDUCTION(op)                                        \
  template <class T>                                                \
  T WarpReduce##op##Sync(T value, asim::Here here = {}) {           \
    return asim::simt::reduce(asim::simt::WarpOp::op, value, here); \
  }
ASCSIM_REDUCTION(Add)
ASCSIM_REDUCTION(Max)
ASCSIM_REDUCTION(Min)
#undef ASCSIM_REDUCTION

enum class SatMode { NO_SAT, SAT };

template <class To, class From, RoundMode kMode, SatMode kSaturation = SatMode::NO_SAT>
To Cast(From value) {
  // The modes after `CAST_NONE` are in the order of `Rounding`.
  const int place = kMode == RoundMode::CAST_NONE ? 0 : static_cast<int>(kMode) - 1;
  return asim::simt::converted<To>(value, static_cast<asim::Rounding>(place), kSaturation == SatMode::SAT);
}

#define ASCSIM_MATH(name, c_name)                                                                  \
  template <class T, class... Rest>                                                                \
  T name(T first, Rest... rest) {                                                                  \
    const auto function = [](auto... x) { return ::c_name(x...); };                                \
    return asim::simt::saturated(asim::simt::on_floats(function, first, static_cast<T>(rest)...)); \
  }
ASCSIM_MATH(Acos, acosf)
ASCSIM_MATH(Acosh, acoshf)
ASCSIM_MATH(Asin, asinf)
ASCSIM_MATH(Asinh, asinhf)
ASCSIM_MATH(Atan, atanf)
ASCSIM_MATH(Atan2, atan2f)
ASCSIM_MATH(Atanh, atanhf)
ASCSIM_MATH(Cbrt, cbrtf)
ASCSIM_MATH(Ceil, ceilf)
ASCSIM_MATH(CopySign, copysignf)
ASCSIM_MATH(Cos, cosf)
ASCSIM_MATH(Cosh, coshf)
ASCSIM_MATH(Cospi, cospif)
ASCSIM_MATH(CylBesselI0, cyl_bessel_i0f)
ASCSIM_MATH(CylBesselI1, cyl_bessel_i1f)
ASCSIM_MATH(Erf, erff)
ASCSIM_MATH(Erfc, erfcf)
ASCSIM_MATH(Erfcinv, erfcinvf)
ASCSIM_MATH(Erfcx, erfcxf)
ASCSIM_MATH(Erfinv, erfinvf)
ASCSIM_MATH(Exp, expf)
ASCSIM_MATH(Exp10, exp10f)
ASCSIM_MATH(Exp2, exp2f)
ASCSIM_MATH(Expm1, expm1f)
ASCSIM_MATH(Fdim, fdimf)
ASCSIM_MATH(Floor, floorf)
ASCSIM_MATH(Hypot, hypotf)
ASCSIM_MATH(J0, j0f)
ASCSIM_MATH(J1, j1f)
ASCSIM_MATH(Lgamma, lgammaf)
ASCSIM_MATH(Log, logf)
ASCSIM_MATH(Log10, log10f)
ASCSIM_MATH(Log1p, log1pf)
ASCSIM_MATH(Log2, log2f)
ASCSIM_MATH(Logb, logbf)
ASCSIM_MATH(Mod, fmodf)
ASCSIM_MATH(NearbyInt, nearbyintf)
ASCSIM_MATH(NextAfter, nextafterf)
ASCSIM_MATH(Norm3d, norm3df)
ASCSIM_MATH(Norm4d, norm4df)
ASCSIM_MATH(Normcdf, normcdff)
ASCSIM_MATH(Pow, powf)
ASCSIM_MATH(Rcbrt, rcbrtf)
ASCSIM_MATH(Remainder, remainderf)
ASCSIM_MATH(Rhypot, rhypotf)
ASCSIM_MATH(Rint, rintf)
ASCSIM_MATH(Rnorm3d, rnorm3df)
ASCSIM_MATH(Rnorm4d, rnorm4df)
ASCSIM_MATH(Round, roundf)
ASCSIM_MATH(Rsqrt, rsqrtf)
ASCSIM_MATH(Sin, sinf)
ASCSIM_MATH(Sinh, sinhf)
ASCSIM_MATH(Sinpi, sinpif)
ASCSIM_MATH(Sqrt, ascsim::ascendc::simt::root)
ASCSIM_MATH(Tan, tanf)
ASCSIM_MATH(Tanh, tanhf)
ASCSIM_MATH(Tanpi, tanpif)
ASCSIM_MATH(Tgamma, tgammaf)
ASCSIM_MATH(Trunc, truncf)
ASCSIM_MATH(Y0, y0f)
ASCSIM_MATH(Y1, y1f)
#undef ASCSIM_MATH

template <class T>
T Abs(T value) {
  if constexpr (std::is_integral_v<T>) {
    return value < 0 ? -value : value;
  } else {
    return asim::simt::on_floats([](float x) { return __builtin_fabsf(x); }, value);
  }
}

#define ASCSIM_EXTREME(name, is_max)                                                                                 \
  template <class T>                                                                                                 \
  T name(T first, std::type_identity_t<T> second) {                                                                  \
    if constexpr (std::is_integral_v<T>) {                                                                           \
      return (first < second) == is_max ? second : first;                                                            \
    } else {                                                                                                         \
      return asim::simt::on_floats([](float a, float b) { return asim::simt::extreme(a, b, is_max, false); }, first, \
                                   second);                                                                          \
    }                                                                                                                \
  }
ASCSIM_EXTREME(Max, true)
ASCSIM_EXTREME(Min, false)
#undef ASCSIM_EXTREME

template <class T>
T Fma(T a, std::type_identity_t<T> b, std::type_identity_t<T> c) {
  if constexpr (std::is_same_v<T, float>) {
    return fmaf(a, b, c);
  } else {
    return __hfma(a, b, c);
  }
}

// Each of the rest has one signature, but callers may still name its types.
#define ASCSIM_FORWARD(name, parameters, ...)   \
  template <class T = float, class U = int32_t> \
  auto name parameters {                        \
    return __VA_ARGS__;                         \
  }
ASCSIM_FORWARD(IsFinite, (T x), __builtin_isfinite(static_cast<float>(x)) != 0)
ASCSIM_FORWARD(IsNan, (T x), __builtin_isnan(static_cast<float>(x)) != 0)
ASCSIM_FORWARD(IsInf, (T x), __builtin_isinf(static_cast<float>(x)) != 0)
ASCSIM_FORWARD(Sincos, (T x, T& sine, T& cosine), sincosf(x, &sine, &cosine))
ASCSIM_FORWARD(Sincospi, (T x, T& sine, T& cosine), sincospif(x, &sine, &cosine))
ASCSIM_FORWARD(RemQuo, (T x, T y, U* quotient), remquof(x, y, quotient))
ASCSIM_FORWARD(Frexp, (T x, U& exponent), frexpf(x, &exponent))
ASCSIM_FORWARD(Ldexp, (T x, U exponent), scalblnf(x, exponent))
ASCSIM_FORWARD(ScaLbn, (T x, U exponent), scalblnf(x, exponent))
ASCSIM_FORWARD(Ilogb, (T x), ilogbf(x))
ASCSIM_FORWARD(Norm, (T count, U* elements), normf(count, elements))
ASCSIM_FORWARD(Rnorm, (T count, U* elements), rnormf(count, elements))
ASCSIM_FORWARD(Jn, (T order, U x), jnf(order, x))
ASCSIM_FORWARD(Yn, (T order, U x), ynf(order, x))
ASCSIM_FORWARD(Brev, (T x), static_cast<T>(__brev(x)))
ASCSIM_FORWARD(Clz, (T x), __clz(x))
ASCSIM_FORWARD(Popc, (T x), __popc(x))
ASCSIM_FORWARD(Ffs, (T x), __ffs(x))
ASCSIM_FORWARD(BytePerm, (T low, T high, T choices), __byte_perm(low, high, choices))
ASCSIM_FORWARD(MulHi, (T a, T b), asim::simt::high_product(a, b))

ASCSIM_FORWARD(UintDiv, (T dividend, T magic, T shift),
               static_cast<T>(dividend + asim::simt::high_product(dividend, magic)) >> shift)
#undef ASCSIM_FORWARD

}  // namespace AscendC::Simt
