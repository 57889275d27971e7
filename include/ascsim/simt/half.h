#pragma once

// Arithmetic, comparisons and math on `half` and `bfloat16_t`, and on pairs of them.

#include "ascsim/detail/ascendc/simt/threads.h"
#include "ascsim/simt/convert.h"
#include "ascsim/simt/math.h"
#include "ascsim/simt/vectors.h"

namespace ascsim::ascendc::simt {

/// +0 counts as above -0. A NaN loses, unless `keeps_nan`.
inline float extreme(float a, float b, bool is_max, bool keeps_nan) {
  if (a != a || b != b) return (a != a) == keeps_nan ? a : b;
  return (a == b ? __builtin_signbit(a) != 0 : a < b) == is_max ? b : a;
}

/// While control bit 48 is 0, an infinity of 16 bits becomes the largest finite number and NaN becomes 0. A conversion
/// within one dtype does that.
template <class T>
T saturated(T value) {
  if constexpr (Elements<T>::kCount == 2) {
    return {saturated(value.x), saturated(value.y)};
  } else if constexpr (kIsShortFloat<T>) {
    return __builtin_isfinite(float{value}) ? value : converted<T>(value, Rounding::NearestEven);
  } else {
    return value;
  }
}

/// The arithmetic of `bfloat16_t` ignores that bit, but for its division and its math functions.
template <class T>
T saturated_if_half(T value) {
  return std::is_same_v<typename Elements<T>::Type, half> ? saturated(value) : value;
}

template <class T>
T fused(T a, T b, T c) {
  return saturated_if_half(from_bits<T>(fused_multiply_add(kDtype<T>, a, b, c)));
}

template <class T>
T without_negatives(T value) {
  return value < 0 ? T(0) : value;
}

}  // namespace ascsim::ascendc::simt

// Each macro defines a function of numbers, in terms of `a`, `b` and `c`, and the same on each half of pairs.
#define ASCSIM_UNARY(T, name, pair_name, ...)                                               \
  inline T name(T a) { return __VA_ARGS__; }                                                \
  inline ascsim::ascendc::simt::Vector2<T> pair_name(ascsim::ascendc::simt::Vector2<T> a) { \
    return {name(a.x), name(a.y)};                                                          \
  }
#define ASCSIM_BINARY(T, Pair, name, pair_name, ...) \
  inline T name(T a, T b) { return __VA_ARGS__; }    \
  inline Pair pair_name(Pair a, Pair b) { return {name(a.x, b.x), name(a.y, b.y)}; }
#define ASCSIM_TERNARY(T, Pair, name, pair_name, ...)  \
  inline T name(T a, T b, T c) { return __VA_ARGS__; } \
  inline Pair pair_name(Pair a, Pair b, Pair c) { return {name(a.x, b.x, c.x), name(a.y, b.y, c.y)}; }
#define ASCSIM_MATH(T, name) ASCSIM_UNARY(T, h##name, h2##name, ascsim::ascendc::simt::saturated<T>(name##f(a)))
// Only the plain form on numbers ignores a NaN.
#define ASCSIM_EXTREME(T, Pair, name, is_max)                                                                    \
  inline T __h##name(T a, T b) { return ascsim::ascendc::simt::extreme(a, b, is_max, false); }                   \
  ASCSIM_BINARY(T, Pair, __h##name##_nan, __h##name##x2_nan, ascsim::ascendc::simt::extreme(a, b, is_max, true)) \
  inline Pair __h##name##x2(Pair a, Pair b) {                                                                    \
    return ascsim::ascendc::simt::saturated_if_half(__h##name##x2_nan(a, b));                                    \
  }

#define ASCSIM_COMPARISON(T, Pair, name, ...)                                                       \
  inline bool __h##name(T a, T b) { return __VA_ARGS__; }                                           \
  inline bool __hb##name##x2(Pair a, Pair b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); } \
  inline Pair __h##name##x2(Pair a, Pair b) { return {__h##name(a.x, b.x), __h##name(a.y, b.y)}; }  \
  inline unsigned __h##name##x2_mask(Pair a, Pair b) {                                              \
    return (__h##name(a.x, b.x) ? 0xffffU : 0) | (__h##name(a.y, b.y) ? 0xffff0000U : 0);           \
  }
// With `u`, a NaN makes it true; without, false.
#define ASCSIM_COMPARISONS(T, Pair, name, op)                                            \
  ASCSIM_COMPARISON(T, Pair, name, !__hisnan(a) && !__hisnan(b) && float{a} op float{b}) \
  ASCSIM_COMPARISON(T, Pair, name##u, __hisnan(a) || __hisnan(b) || float{a} op float{b})

#define ASCSIM_HALF_FUNCTIONS(T, Pair)                                                                              \
  inline bool __hisnan(T a) { return __builtin_isnan(float{a}); }                                                   \
  inline bool __hisinf(T a) { return __builtin_isinf(float{a}); }                                                   \
  inline Pair __isnanx2(Pair a) { return {__hisnan(a.x), __hisnan(a.y)}; }                                          \
  inline T __habs(T a) { return __builtin_fabsf(a); }                                                               \
  inline Pair __habsx2(Pair a) { return ascsim::ascendc::simt::saturated_if_half(Pair{__habs(a.x), __habs(a.y)}); } \
  ASCSIM_UNARY(T, __hneg, __hnegx2, ascsim::ascendc::simt::saturated_if_half(-a))                                   \
  ASCSIM_UNARY(T, hrcp, h2rcp, ascsim::ascendc::simt::saturated<T>(fdividef(1, a)))                                 \
  ASCSIM_BINARY(T, Pair, __hadd, __haddx2, ascsim::ascendc::simt::saturated_if_half(a + b))                         \
  ASCSIM_BINARY(T, Pair, __hsub, __hsubx2, ascsim::ascendc::simt::saturated_if_half(a - b))                         \
  ASCSIM_BINARY(T, Pair, __hmul, __hmulx2, ascsim::ascendc::simt::saturated_if_half(a* b))                          \
  ASCSIM_BINARY(T, Pair, __hdiv, __hdivx2, ascsim::ascendc::simt::saturated<T>(fdividef(a, b)))                     \
  ASCSIM_EXTREME(T, Pair, max, true)                                                                                \
  ASCSIM_EXTREME(T, Pair, min, false)                                                                               \
  ASCSIM_TERNARY(T, Pair, __hfma, __hfmax2, ascsim::ascendc::simt::fused(a, b, c))                                  \
  ASCSIM_TERNARY(T, Pair, __hfma_relu, __hfmax2_relu, ascsim::ascendc::simt::without_negatives(__hfma(a, b, c)))    \
  inline Pair __hcmadd(Pair a, Pair b, Pair c) {                                                                    \
    return {__hfma(-a.y, b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))};                     \
  }                                                                                                                 \
  ASCSIM_COMPARISONS(T, Pair, eq, ==)                                                                               \
  ASCSIM_COMPARISONS(T, Pair, ne, !=)                                                                               \
  ASCSIM_COMPARISONS(T, Pair, lt, <)                                                                                \
  ASCSIM_COMPARISONS(T, Pair, le, <=)                                                                               \
  ASCSIM_COMPARISONS(T, Pair, gt, >)                                                                                \
  ASCSIM_COMPARISONS(T, Pair, ge, >=)                                                                               \
  ASCSIM_MATH(T, sin)                                                                                               \
  ASCSIM_MATH(T, cos)                                                                                               \
  ASCSIM_MATH(T, tanh)                                                                                              \
  ASCSIM_MATH(T, exp)                                                                                               \
  ASCSIM_MATH(T, exp2)                                                                                              \
  ASCSIM_MATH(T, exp10)                                                                                             \
  ASCSIM_MATH(T, log)                                                                                               \
  ASCSIM_MATH(T, log2)                                                                                              \
  ASCSIM_MATH(T, log10)                                                                                             \
  ASCSIM_UNARY(T, hsqrt, h2sqrt, ascsim::ascendc::simt::saturated<T>(ascsim::ascendc::simt::root(a)))               \
  ASCSIM_MATH(T, rsqrt)                                                                                             \
  ASCSIM_MATH(T, floor)                                                                                             \
  ASCSIM_MATH(T, ceil)                                                                                              \
  ASCSIM_MATH(T, rint)                                                                                              \
  ASCSIM_MATH(T, trunc)
ASCSIM_HALF_FUNCTIONS(half, half2)
ASCSIM_HALF_FUNCTIONS(bfloat16_t, bfloat16x2_t)

#undef ASCSIM_HALF_FUNCTIONS
#undef ASCSIM_COMPARISONS
#undef ASCSIM_COMPARISON
#undef ASCSIM_EXTREME
#undef ASCSIM_MATH
#undef ASCSIM_TERNARY
#undef ASCSIM_BINARY
#undef ASCSIM_UNARY
