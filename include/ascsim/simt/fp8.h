#pragma once

// Pairs of 8-bit floats, and their conversions.

#include "ascsim/simt/convert.h"

using float8_e4m3x2_t = ascsim::ascendc::simt::Vector2<float8_e4m3_t>;
using float8_e5m2x2_t = ascsim::ascendc::simt::Vector2<float8_e5m2_t>;
using hifloat8x2_t = ascsim::ascendc::simt::Vector2<hifloat8_t>;

enum __asc_fp8_interpretation_t { __ASC_E4M3, __ASC_E5M2 };
enum __asc_saturation_t { __ASC_NOSAT, __ASC_SATFINITE };
using __asc_fp8x2_storage_t = unsigned short;

ASCSIM_NARROWING(__float22hif82_rna, float2, hifloat8x2_t, NearestAway)
ASCSIM_NARROWING(__float22hif82_rh, float2, hifloat8x2_t, Hybrid)
ASCSIM_NARROWING(__half22hif82_rna, half2, hifloat8x2_t, NearestAway)
ASCSIM_NARROWING(__half22hif82_rh, half2, hifloat8x2_t, Hybrid)
ASCSIM_CONVERSION(__hif822half2, hifloat8x2_t, half2, NearestEven)
ASCSIM_CONVERSION(__hif822float2, hifloat8x2_t, float2, NearestEven)
ASCSIM_CONVERSION(__e4m3x22float2, float8_e4m3x2_t, float2, NearestEven)
ASCSIM_CONVERSION(__e5m2x22float2, float8_e5m2x2_t, float2, NearestEven)
#undef ASCSIM_NARROWING
#undef ASCSIM_SATURATING
#undef ASCSIM_CONVERSION

inline __asc_fp8x2_storage_t __asc_cvt_float2_to_fp8x2(float2 pair, __asc_saturation_t saturation,
                                                       __asc_fp8_interpretation_t format) {
  namespace simt = ascsim::ascendc::simt;
  const float largest = format == __ASC_E4M3 ? 448 : 57344;
  const auto clamped = [&](float x) { return x != x ? 0 : x > largest ? largest : x < -largest ? -largest : x; };
  if (saturation == __ASC_SATFINITE) pair = {clamped(pair.x), clamped(pair.y)};
  return format == __ASC_E4M3 ? simt::to_word(simt::converted<float8_e4m3x2_t>(pair, ascsim::Rounding::NearestEven))
                              : simt::to_word(simt::converted<float8_e5m2x2_t>(pair, ascsim::Rounding::NearestEven));
}
