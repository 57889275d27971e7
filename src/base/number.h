#pragma once

#include <cstdint>

#include "base/dtype.h"
#include "base/spelling.h"

namespace ascsim {

/// One value of any dtype, as a scalar register or an instruction holds it: an integer extended by its own
/// signedness, or the bit pattern of a float in the low bits.
using Bits = int64_t;

/// `Hybrid` is only for results in hifloat8.
enum class Rounding : uint8_t { NearestEven, Floor, Ceil, NearestAway, Trunc, Odd, Hybrid };
inline constexpr Spelling kRoundings[] = {{"nearest_even", "RINT"},  {"floor", "FLOOR"}, {"ceil", "CEIL"},
                                          {"nearest_away", "ROUND"}, {"trunc", "TRUNC"}, {"odd", "ODD"},
                                          {"hybrid", "HYBRID"}};
constexpr const Spelling& info(Rounding member) { return kRoundings[static_cast<int>(member)]; }

/// With saturation, a float result that would be infinite or too large is the largest finite one, and NaN gives 0.
enum class Saturation : uint8_t { Off, On, KeepsNan };

/// Keeps the bits that `dtype` has and extends them, so integers wrap.
constexpr Bits wrap(Dtype dtype, int64_t value) {
  const int unused = 64 - bit_width(dtype);
  const uint64_t shifted = static_cast<uint64_t>(value) << unused;
  return info(dtype).kind == NumberKind::Signed ? static_cast<int64_t>(shifted) >> unused
                                                : static_cast<int64_t>(shifted >> unused);
}

double to_double(Dtype dtype, Bits bits);

/// Floats round to nearest even. Integers truncate and saturate, and NaN gives 0.
Bits from_double(Dtype dtype, double value);

/// A float as another float dtype, rounded once.
Bits round_float(Dtype to, Dtype from, Bits bits, Rounding rounding, Saturation saturation = Saturation::Off);

/// The scalar unit's conversion: integer to integer wraps, anything to `I1` tests for non-zero, and the rest is as
/// `from_double`, with one rounding.
Bits convert_number(Dtype to, Dtype from, Bits bits);

}  // namespace ascsim
