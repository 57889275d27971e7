#pragma once

// Conversions in each rounding mode, such as `__float2half_rz`.

#include "ascsim/detail/ascendc/simt/threads.h"
#include "ascsim/simt/vectors.h"

namespace ascsim::ascendc::simt {

template <class To, class From>
To converted(From value, Rounding rounding, bool asks_to_saturate = false) {
  if constexpr (requires { value.y; }) {
    using Element = decltype(To::x);
    return {converted<Element>(value.x, rounding, asks_to_saturate),
            converted<Element>(value.y, rounding, asks_to_saturate)};
  } else {
    return from_bits<To>(convert(kDtype<To>, kDtype<From>, bits_of(value), rounding, asks_to_saturate));
  }
}

}  // namespace ascsim::ascendc::simt

#define ASCSIM_CONVERSION(name, From, To, mode) \
  inline To name(From value) { return ascsim::ascendc::simt::converted<To>(value, ascsim::Rounding::mode); }
#define ASCSIM_SATURATING(name, From, To, mode) \
  inline To name##_sat(From value) { return ascsim::ascendc::simt::converted<To>(value, ascsim::Rounding::mode, true); }
#define ASCSIM_NARROWING(name, From, To, mode) \
  ASCSIM_CONVERSION(name, From, To, mode) ASCSIM_SATURATING(name, From, To, mode)
#define ASCSIM_IN_EACH_MODE(ASCSIM_ONE, name, From, To) \
  ASCSIM_ONE(name##_rn, From, To, NearestEven)          \
  ASCSIM_ONE(name##_rz, From, To, Trunc)                \
  ASCSIM_ONE(name##_rd, From, To, Floor)                \
  ASCSIM_ONE(name##_ru, From, To, Ceil)                 \
  ASCSIM_ONE(name##_rna, From, To, NearestAway)
#define ASCSIM_CONVERSIONS(name, From, To) ASCSIM_IN_EACH_MODE(ASCSIM_CONVERSION, name, From, To)
#define ASCSIM_NARROWINGS(name, From, To) ASCSIM_IN_EACH_MODE(ASCSIM_NARROWING, name, From, To)
#define ASCSIM_WITH_INTEGERS(name, T)                       \
  ASCSIM_CONVERSIONS(__##name##2##name, T, T)               \
  ASCSIM_CONVERSIONS(__##name##2int, T, int)                \
  ASCSIM_CONVERSIONS(__##name##2uint, T, unsigned)          \
  ASCSIM_CONVERSIONS(__##name##2ll, T, long long)           \
  ASCSIM_CONVERSIONS(__##name##2ull, T, unsigned long long) \
  ASCSIM_CONVERSIONS(__int2##name, int, T)                  \
  ASCSIM_CONVERSIONS(__uint2##name, unsigned, T)            \
  ASCSIM_CONVERSIONS(__ll2##name, long long, T)             \
  ASCSIM_CONVERSIONS(__ull2##name, unsigned long long, T)
ASCSIM_WITH_INTEGERS(float, float)
ASCSIM_WITH_INTEGERS(half, half)
ASCSIM_WITH_INTEGERS(bfloat16, bfloat16_t)
ASCSIM_IN_EACH_MODE(ASCSIM_SATURATING, __int2half, int, half)
ASCSIM_IN_EACH_MODE(ASCSIM_SATURATING, __uint2half, unsigned, half)
ASCSIM_CONVERSIONS(__half2bfloat16, half, bfloat16_t)
ASCSIM_NARROWINGS(__bfloat162half, bfloat16_t, half)
ASCSIM_NARROWING(__float2half_ro, float, half, Odd)
ASCSIM_NARROWING(__float22half2_ro, float2, half2, Odd)

#define ASCSIM_WITH_FLOATS(name, T, Pair)                                                       \
  ASCSIM_CONVERSION(__float2##name, float, T, NearestEven)                                      \
  ASCSIM_NARROWINGS(__float2##name, float, T)                                                   \
  ASCSIM_NARROWINGS(__float22##name##2, float2, Pair)                                           \
  inline Pair __floats2##name##2_rn(float x, float y) { return __float22##name##2_rn({x, y}); } \
  inline Pair __float2##name##2_rn(float x) { return __float22##name##2_rn({x, x}); }           \
  constexpr float __##name##2float(T value) { return value; }                                   \
  constexpr float2 __##name##22float2(Pair pair) { return {pair.x, pair.y}; }                   \
  constexpr float __low2float(Pair pair) { return pair.x; }                                     \
  constexpr float __high2float(Pair pair) { return pair.y; }                                    \
  constexpr T __low2##name(Pair pair) { return pair.x; }                                        \
  constexpr T __high2##name(Pair pair) { return pair.y; }                                       \
  constexpr Pair __##name##2##name##2(T value) { return {value, value}; }                       \
  constexpr Pair __halves2##name##2(T x, T y) { return {x, y}; }                                \
  constexpr Pair __low2##name##2(Pair pair) { return {pair.x, pair.x}; }                        \
  constexpr Pair __high2##name##2(Pair pair) { return {pair.y, pair.y}; }                       \
  constexpr Pair __lows2##name##2(Pair a, Pair b) { return {a.x, b.x}; }                        \
  constexpr Pair __highs2##name##2(Pair a, Pair b) { return {a.y, b.y}; }                       \
  constexpr Pair __lowhigh2highlow(Pair pair) { return {pair.y, pair.x}; }                      \
  constexpr T __ushort_as_##name(unsigned short bits) { return __builtin_bit_cast(T, bits); }
ASCSIM_WITH_FLOATS(half, half, half2)
ASCSIM_WITH_FLOATS(bfloat16, bfloat16_t, bfloat16x2_t)

#undef ASCSIM_WITH_FLOATS
#undef ASCSIM_WITH_INTEGERS
#undef ASCSIM_NARROWINGS
#undef ASCSIM_CONVERSIONS
#undef ASCSIM_IN_EACH_MODE

constexpr float __int_as_float(int bits) { return __builtin_bit_cast(float, bits); }
constexpr float __uint_as_float(unsigned bits) { return __builtin_bit_cast(float, bits); }
constexpr int __float_as_int(float value) { return __builtin_bit_cast(int, value); }
constexpr unsigned __float_as_uint(float value) { return __builtin_bit_cast(unsigned, value); }
