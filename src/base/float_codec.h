#pragma once

#include "base/number.h"

/// The bits of each float format. A format has one row in `kDtypes` and one `FloatCodec` here, which scalars, casts and
/// the types of Ascend C all use.
namespace ascsim {

/// Whether the rounding takes every inexact number of that sign away from zero.
constexpr bool rounds_outward(bool is_negative, Rounding rounding) {
  return rounding == (is_negative ? Rounding::Floor : Rounding::Ceil);
}

/// `magnitude / 2^places`, rounded to a whole number. `places` is above 0.
constexpr uint64_t round_off(uint64_t magnitude, int places, bool is_negative, Rounding rounding) {
  constexpr uint64_t kHalf = uint64_t{1} << 63;
  const uint64_t kept = places < 64 ? magnitude >> places : 0;
  const uint64_t lost = places <= 64 ? magnitude << (64 - places) : static_cast<uint64_t>(magnitude != 0);
  switch (rounding) {
    case Rounding::NearestEven:
      return kept + ((lost | (kept & 1)) > kHalf ? 1 : 0);
    case Rounding::NearestAway:
      return kept + (lost >= kHalf ? 1 : 0);
    case Rounding::Odd:
      return kept | (lost != 0 ? 1 : 0);
    default:
      return kept + (lost != 0 && rounds_outward(is_negative, rounding) ? 1 : 0);
  }
}

/// Which of a format's patterns are not finite numbers.
enum class NonFinite : uint8_t {
  Ieee,     ///< The highest exponent holds the infinities and the NaNs.
  NanOnly,  ///< The highest magnitude is NaN, and stands for the infinities too.
  None,     ///< Infinities and NaN become the largest number.
};

/// A sign, a biased exponent and a mantissa with subnormals, no wider than float32.
template <int kExponentBits, int kMantissaBits, NonFinite kNonFinite = NonFinite::Ieee>
struct BinaryFloat {
  /// Exact. A NaN keeps its payload.
  static constexpr float decode(uint64_t pattern) {
    const auto bits = static_cast<uint32_t>(pattern);
    if constexpr (kExponentBits == 8) return __builtin_bit_cast(float, bits << kWidening);
    const uint32_t magnitude = bits & (kSign - 1);
    uint32_t wide = (magnitude << kWidening) + ((127U - kBias) << 23);
    if (magnitude > kLargest) wide = magnitude << kWidening | 0x7f800000;
    if (magnitude >> kMantissaBits == 0) {
      constexpr auto kUnit = __builtin_bit_cast(float, (128U - kBias - kMantissaBits) << 23);
      wide = __builtin_bit_cast(uint32_t, static_cast<float>(magnitude) * kUnit);
    }
    return __builtin_bit_cast(float, wide | (bits & kSign) << (31 - kExponentBits - kMantissaBits));
  }

  /// Rounds once. Every NaN becomes the quiet NaN of its sign.
  [[gnu::always_inline]] static constexpr uint64_t encode(double value, Rounding rounding) {
    constexpr uint64_t kLeadingBit = uint64_t{1} << 52;
    const auto wide = __builtin_bit_cast(uint64_t, value);
    const bool is_negative = wide >> 63 != 0;
    const uint64_t sign = is_negative ? kSign : 0, fraction = wide & (kLeadingBit - 1);
    const auto wide_exponent = static_cast<int>(wide >> 52 & 0x7ff);
    if (wide_exponent == 0x7ff) return sign | (fraction != 0 ? kNan : kInfinity);

    // The significand's leading bit, or a carry out of it, adds to the exponent field.
    const int field = wide_exponent - 1023 + kBias - 1;
    const uint64_t significand = wide_exponent != 0 ? fraction | kLeadingBit : fraction;
    const uint64_t magnitude =
        (static_cast<uint64_t>(field < 0 ? 0 : field) << kMantissaBits) +
        round_off(significand, 52 - kMantissaBits - (field < 0 ? field : 0), is_negative, rounding);
    if (magnitude <= kLargest) return sign | magnitude;
    const bool is_nearest = rounding == Rounding::NearestEven || rounding == Rounding::NearestAway;
    return sign | (is_nearest || rounds_outward(is_negative, rounding) ? kInfinity : kLargest);
  }

 private:
  static constexpr int kBias = (1 << (kExponentBits - 1)) - 1, kWidening = 23 - kMantissaBits;
  static constexpr uint32_t kSign = uint32_t{1} << (kExponentBits + kMantissaBits);
  static constexpr uint32_t kInfinity = kSign - (kNonFinite == NonFinite::Ieee ? 1U << kMantissaBits : 1);
  static constexpr uint32_t kNan = kInfinity | 1U << (kMantissaBits - 1);
  static constexpr uint32_t kLargest = kNonFinite == NonFinite::None ? kInfinity : kInfinity - 1;
};

/// `decode(bits)` and `encode(value, rounding)`. A float row of `kDtypes` that has none does not compile.
template <Dtype>
struct FloatCodec;

template <>
struct FloatCodec<Dtype::F16> : BinaryFloat<5, 10> {};

template <>
struct FloatCodec<Dtype::BF16> : BinaryFloat<8, 7> {};

template <>
struct FloatCodec<Dtype::F32> : BinaryFloat<8, 23> {
  static constexpr uint64_t encode(double value, Rounding rounding) {
    if (rounding != Rounding::NearestEven && value == value) return BinaryFloat::encode(value, rounding);
    return __builtin_bit_cast(uint32_t, static_cast<float>(value));
  }
};

template <>
struct FloatCodec<Dtype::F64> {
  static constexpr double decode(uint64_t bits) { return __builtin_bit_cast(double, bits); }
  static constexpr uint64_t encode(double value, Rounding /*rounding*/) { return __builtin_bit_cast(uint64_t, value); }
};

/// Calls `visit(FloatCodec<dtype>())`, for a float dtype.
template <size_t kRow = 0>
[[gnu::always_inline]] constexpr auto with_codec(Dtype dtype, const auto& visit) {
  constexpr Dtype kDtype = kDtypes[kRow].dtype;
  if constexpr (kRow + 1 == sizeof kDtypes / sizeof kDtypes[0]) {
    return visit(FloatCodec<kDtype>());
  } else {
    if constexpr (is_float(kDtype)) {
      if (dtype == kDtype) return visit(FloatCodec<kDtype>());
    }
    return with_codec<kRow + 1>(dtype, visit);
  }
}

/// An integer as a float dtype, rounded once.
Bits integer_to_float(Dtype to, Dtype from, Bits bits, Rounding rounding);

}  // namespace ascsim
