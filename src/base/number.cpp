#include "base/number.h"

#include <bit>
#include <cmath>
#include <limits>

#include "base/float_codec.h"

namespace ascsim {
namespace {

Bits saturate(Dtype dtype, double value) {
  if (std::isnan(value)) return 0;
  const int magnitude_bits = bit_width(dtype) - (is_unsigned(dtype) ? 0 : 1);
  const auto highest = static_cast<Bits>(std::numeric_limits<uint64_t>::max() >> (64 - magnitude_bits));
  const double limit = std::ldexp(1.0, magnitude_bits);
  if (value >= limit) return highest;
  if (is_unsigned(dtype)) return value <= 0 ? 0 : static_cast<Bits>(static_cast<uint64_t>(value));
  return value <= -limit ? -highest - 1 : static_cast<Bits>(value);
}

}  // namespace

double to_double(Dtype dtype, Bits bits) {
  if (dtype == Dtype::F32) return FloatCodec<Dtype::F32>::decode(bits);
  if (dtype == Dtype::F64) return FloatCodec<Dtype::F64>::decode(bits);
  if (dtype == Dtype::U64) return static_cast<double>(static_cast<uint64_t>(bits));
  if (!is_float(dtype)) return static_cast<double>(bits);
  const double value = with_codec(dtype, [=](auto codec) -> double { return codec.decode(bits); });
  return std::isnan(value) ? std::copysign(std::numeric_limits<double>::quiet_NaN(), value) : value;
}

Bits from_double(Dtype dtype, double value) {
  if (!is_float(dtype)) return saturate(dtype, value);
  return static_cast<Bits>(with_codec(dtype, [=](auto codec) { return codec.encode(value, Rounding::NearestEven); }));
}

Bits round_float(Dtype to, Dtype from, Bits bits, Rounding rounding, Saturation saturation) {
  const auto encode = [=](double value, Rounding mode) {
    if (mode == Rounding::Hybrid && from == Dtype::F16) return static_cast<Bits>(HiFloat8::encode(value, mode, true));
    return static_cast<Bits>(with_codec(to, [=](auto codec) { return codec.encode(value, mode); }));
  };
  const double value = to_double(from, bits);
  const Bits result = encode(value, rounding);
  if (saturation == Saturation::Off || std::isfinite(to_double(to, result))) return result;
  if (std::isnan(value)) return saturation == Saturation::KeepsNan ? result : 0;
  return encode(std::copysign(std::numeric_limits<double>::max(), value), Rounding::Trunc);
}

Bits integer_to_float(Dtype to, Dtype from, Bits bits, Rounding rounding) {
  const bool is_negative = !is_unsigned(from) && bits < 0;
  const uint64_t magnitude = is_negative ? 0 - static_cast<uint64_t>(bits) : static_cast<uint64_t>(bits);
  auto value = static_cast<double>(magnitude);
  if (const int excess = static_cast<int>(std::bit_width(magnitude)) - std::numeric_limits<double>::digits;
      excess > 0) {
    // Rounding to odd first makes a second rounding the same as a single one.
    const Rounding first = to == Dtype::F64 ? rounding : Rounding::Odd;
    value = std::ldexp(static_cast<double>(round_off(magnitude, excess, is_negative, first)), excess);
  }
  if (is_negative) value = -value;
  return static_cast<Bits>(with_codec(to, [=](auto codec) { return codec.encode(value, rounding); }));
}

Bits convert_number(Dtype to, Dtype from, Bits bits) {
  if (to == from) return bits;
  if (to == Dtype::I1) return to_double(from, bits) != 0 ? 1 : 0;
  if (is_float(from)) return from_double(to, to_double(from, bits));
  return is_float(to) ? integer_to_float(to, from, bits, Rounding::NearestEven) : wrap(to, bits);
}

}  // namespace ascsim
