#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "simd/visit.h"

namespace ascsim::simd {
namespace {

/// Any finite value of any dtype: `significand * 2^exponent`, and a sign.
struct Exact {
  bool negative;
  uint64_t significand;
  int exponent;

  /// The magnitude is below 2 to this power.
  int top() const { return static_cast<int>(std::bit_width(significand)) + exponent; }

  /// The magnitude as a whole number of `2^unit`s. It must fit.
  uint64_t in_units(int unit, Rounding rounding) const {
    if (unit <= exponent) return significand << (exponent - unit);
    // Beyond 65 places the lost part is below a half, however many there are.
    const auto shifted = static_cast<unsigned __int128>(significand) << 63 >> std::min(unit - exponent - 1, 64);
    const auto kept = static_cast<uint64_t>(shifted >> 64);
    const auto lost = static_cast<uint64_t>(shifted);
    const bool inexact = lost != 0 || (kept == 0 && significand != 0);
    constexpr uint64_t kHalf = uint64_t{1} << 63;
    switch (rounding) {
      case Rounding::NearestEven:
        return kept + (lost > kHalf || (lost == kHalf && kept % 2 != 0) ? 1 : 0);
      case Rounding::NearestAway:
        return kept + (lost >= kHalf ? 1 : 0);
      case Rounding::Odd:
        return kept | (inexact ? 1 : 0);
      default:
        return kept + (inexact && rounding == outward() ? 1 : 0);
    }
  }

  /// The directed rounding that takes this value away from zero.
  Rounding outward() const { return negative ? Rounding::Floor : Rounding::Ceil; }
};

Exact exact_integer(Dtype dtype, Bits bits) {
  const bool negative = !is_unsigned(dtype) && bits < 0;
  return {negative, negative ? 0 - static_cast<uint64_t>(bits) : static_cast<uint64_t>(bits), 0};
}

Exact exact_float(double value) {
  const auto magnitude = std::bit_cast<uint64_t>(std::abs(value));
  const int field = std::max(static_cast<int>(magnitude >> 52), 1);
  return {std::signbit(value), magnitude - (static_cast<uint64_t>(field - 1) << 52), value == 0 ? 0 : field - 1075};
}

Bits to_integer(Dtype dtype, Exact value, Rounding rounding) {
  const uint64_t highest = ~uint64_t{0} >> (64 - bit_width(dtype) + (is_unsigned(dtype) ? 0 : 1));
  const uint64_t limit = !value.negative ? highest : is_unsigned(dtype) ? 0 : highest + 1;
  const uint64_t magnitude = value.top() > 64 ? limit : std::min(value.in_units(0, rounding), limit);
  return static_cast<Bits>(value.negative ? 0 - magnitude : magnitude);
}

Bits to_float(Dtype dtype, Exact value, Rounding rounding) {
  const int mantissa_bits = dtype == Dtype::F16 ? 10 : dtype == Dtype::BF16 ? 7 : dtype == Dtype::F32 ? 23 : 52;
  const int bias = (1 << (bit_width(dtype) - mantissa_bits - 2)) - 1;
  const uint64_t sign = static_cast<uint64_t>(value.negative) << (bit_width(dtype) - 1);
  if (value.significand == 0) return static_cast<Bits>(sign);
  const int exponent = std::max(value.top() - 1, 1 - bias);
  if (exponent > bias) {
    const bool grows =
        rounding == Rounding::NearestEven || rounding == Rounding::NearestAway || rounding == value.outward();
    return static_cast<Bits>(sign | (((2 * static_cast<uint64_t>(bias) + 1) << mantissa_bits) - (grows ? 0 : 1)));
  }
  // The significand's leading bit, or a carry out of it, adds to the exponent field.
  const uint64_t field = static_cast<uint64_t>(exponent + bias - 1) << mantissa_bits;
  return static_cast<Bits>(sign | (field + value.in_units(exponent - mantissa_bits, rounding)));
}

Bits round_number(Dtype to, Dtype from, Bits bits, Rounding rounding) {
  const double approximate = to_double(from, bits);
  if (!std::isfinite(approximate)) return from_double(to, approximate);
  Exact value = is_float(from) ? exact_float(approximate) : exact_integer(from, bits);
  if (to == from && value.exponent <= 0) {
    const uint64_t whole = value.in_units(0, rounding);
    value = {value.negative && whole != 0, whole, 0};
  }
  return is_float(to) ? to_float(to, value, rounding) : to_integer(to, value, rounding);
}

/// int4 converts as int8 does, a chunk at a time.
void convert_nibbles(Dtype to, uint8_t* out, Dtype from, const uint8_t* in, Rounding rounding, int64_t count) {
  constexpr int64_t kChunk = 512;
  for (int64_t start = 0; start < count; start += kChunk) {
    const int64_t size = std::min(kChunk, count - start);
    const uint8_t* source = in + start * bit_width(from) / 8;
    uint8_t* destination = out + start * bit_width(to) / 8;
    int8_t bytes[kChunk];
    if (from == Dtype::I4) {
      for (int64_t i = 0; i < size; ++i) bytes[i] = wrap(Dtype::I4, source[i >> 1] >> (i & 1) * 4);
    } else {
      convert(Dtype::I8, bytes, from, source, rounding, size);
    }
    if (to != Dtype::I4) {
      convert(to, destination, Dtype::I8, bytes, rounding, size);
      continue;
    }
    const auto nibble = [&](int64_t i) { return std::clamp<int>(bytes[i], -8, 7) & 0xf; };
    for (int64_t i = 0; i < size / 2; ++i) destination[i] = nibble(2 * i) | nibble(2 * i + 1) << 4;
    if (size % 2 != 0) destination[size / 2] = (destination[size / 2] & 0xf0) | nibble(size - 1);
  }
}

}  // namespace

void convert_elements(Dtype to, void* out, Dtype from, const void* in, Rounding rounding, int64_t count) {
  if (to == Dtype::I1 || from == Dtype::I1) unsupported("convert", Dtype::I1);
  auto* destination = static_cast<uint8_t*>(out);
  const auto* source = static_cast<const uint8_t*>(in);
  if (to == Dtype::I4 || from == Dtype::I4) return convert_nibbles(to, destination, from, source, rounding, count);
  visit_width("convert", byte_width(to), [=]<class To>() {
    visit_width("convert", byte_width(from), [=]<class From>() {
      for (int64_t i = 0; i < count; ++i) {
        From bits = 0;
        std::memcpy(&bits, source + i * sizeof bits, sizeof bits);
        const auto result = static_cast<To>(round_number(to, from, wrap(from, bits), rounding));
        std::memcpy(destination + i * sizeof result, &result, sizeof result);
      }
    });
  });
}

}  // namespace ascsim::simd
