#include "base/number.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace ascsim {
namespace {

/// A 16-bit IEEE format with a sign bit.
struct ShortFloat {
  int mantissa_bits;

  int bias() const { return (1 << (14 - mantissa_bits)) - 1; }
  Bits infinity() const { return Bits{0x7fff} >> mantissa_bits << mantissa_bits; }

  double decode(Bits bits) const {
    const Bits magnitude = bits & 0x7fff;
    const int exponent = std::max(static_cast<int>(magnitude >> mantissa_bits), 1);
    const Bits significand = magnitude - (Bits{exponent - 1} << mantissa_bits);
    double value = std::ldexp(static_cast<double>(significand), exponent - bias() - mantissa_bits);
    if (magnitude >= infinity()) value = magnitude == infinity() ? HUGE_VAL : NAN;
    return (bits & 0x8000) != 0 ? -value : value;
  }

  Bits encode(double value) const {
    const Bits sign = std::signbit(value) ? 0x8000 : 0;
    if (std::isnan(value)) return sign | infinity() | (Bits{1} << (mantissa_bits - 1));
    if (std::isinf(value)) return sign | infinity();
    if (value == 0) return sign;
    const int exponent = std::max(std::ilogb(value), 1 - bias());
    const auto significand = static_cast<Bits>(std::nearbyint(std::ldexp(std::abs(value), mantissa_bits - exponent)));
    return sign | std::min((Bits{exponent + bias() - 1} << mantissa_bits) + significand, infinity());
  }
};

constexpr ShortFloat kHalf{10};
constexpr ShortFloat kBrain{7};

Bits saturate(Dtype dtype, double value) {
  if (std::isnan(value)) return 0;
  const int magnitude_bits = bit_width(dtype) - (is_unsigned(dtype) ? 0 : 1);
  const auto highest = static_cast<Bits>(std::numeric_limits<uint64_t>::max() >> (64 - magnitude_bits));
  const double limit = std::ldexp(1.0, magnitude_bits);
  if (value >= limit) return highest;
  if (is_unsigned(dtype)) return value <= 0 ? 0 : static_cast<Bits>(static_cast<uint64_t>(value));
  return value <= -limit ? -highest - 1 : static_cast<Bits>(value);
}

/// Rounds to odd, so that a second rounding to a narrower float is the same as a single one.
double integer_to_odd_double(Dtype dtype, Bits bits) {
  const bool negative = !is_unsigned(dtype) && bits < 0;
  const uint64_t magnitude = negative ? 0 - static_cast<uint64_t>(bits) : static_cast<uint64_t>(bits);
  const int excess = std::max(static_cast<int>(std::bit_width(magnitude)) - std::numeric_limits<double>::digits, 0);
  const uint64_t kept = magnitude >> excess;
  const double value = std::ldexp(static_cast<double>(kept | (kept << excess != magnitude ? 1 : 0)), excess);
  return negative ? -value : value;
}

}  // namespace

double to_double(Dtype dtype, Bits bits) {
  switch (dtype) {
    case Dtype::F16:
      return kHalf.decode(bits);
    case Dtype::BF16:
      return kBrain.decode(bits);
    case Dtype::F32:
      return std::bit_cast<float>(static_cast<uint32_t>(bits));
    case Dtype::F64:
      return std::bit_cast<double>(bits);
    case Dtype::U64:
      return static_cast<double>(static_cast<uint64_t>(bits));
    default:
      return static_cast<double>(bits);
  }
}

Bits from_double(Dtype dtype, double value) {
  switch (dtype) {
    case Dtype::F16:
      return kHalf.encode(value);
    case Dtype::BF16:
      return kBrain.encode(value);
    case Dtype::F32:
      return std::bit_cast<uint32_t>(static_cast<float>(value));
    case Dtype::F64:
      return std::bit_cast<Bits>(value);
    default:
      return saturate(dtype, value);
  }
}

Bits convert_number(Dtype to, Dtype from, Bits bits) {
  if (to == from) return bits;
  if (to == Dtype::I1) return to_double(from, bits) != 0 ? 1 : 0;
  if (is_float(from) || to == Dtype::F64) return from_double(to, to_double(from, bits));
  return is_float(to) ? from_double(to, integer_to_odd_double(from, bits)) : wrap(to, bits);
}

}  // namespace ascsim
