#pragma once

#include "base/number.h"

/// The bits of each float format. A format has one row in `kDtypes` and one `FloatCodec` here, which scalars, casts and
/// the types of Ascend C all use.
namespace ascsim {

/// Whether the rounding takes every inexact number of that sign away from zero.
constexpr bool rounds_outward(bool is_negative, Rounding rounding) {
  return rounding == (is_negative ? Rounding::Floor : Rounding::Ceil);
}

/// Whether the rounding takes a number that is too large for a format past its largest finite one.
constexpr bool overflows(bool is_negative, Rounding rounding) {
  return rounding == Rounding::NearestEven || rounding == Rounding::NearestAway || rounding == Rounding::Hybrid ||
         rounds_outward(is_negative, rounding);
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
  None,     ///< Infinities become the largest number, and NaN becomes 0.
};

/// A sign, a biased exponent and a mantissa with subnormals, no wider than float32.
template <int kExponentBits, int kMantissaBits, NonFinite kNonFinite = NonFinite::Ieee,
          int kBias = (1 << (kExponentBits - 1)) - 1>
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
    if (kNonFinite == NonFinite::None && value != value) return 0;
    if (wide_exponent == 0x7ff) return sign | (fraction != 0 ? kNan : kInfinity);

    // The significand's leading bit, or a carry out of it, adds to the exponent field.
    const int field = wide_exponent - 1023 + kBias - 1;
    const uint64_t significand = wide_exponent != 0 ? fraction | kLeadingBit : fraction;
    const uint64_t magnitude =
        (static_cast<uint64_t>(field < 0 ? 0 : field) << kMantissaBits) +
        round_off(significand, 52 - kMantissaBits - (field < 0 ? field : 0), is_negative, rounding);
    if (magnitude <= kLargest) return sign | magnitude;
    return sign | (overflows(is_negative, rounding) ? kInfinity : kLargest);
  }

 private:
  static constexpr int kWidening = 23 - kMantissaBits;
  static constexpr uint32_t kSign = uint32_t{1} << (kExponentBits + kMantissaBits);
  static constexpr uint32_t kInfinity = kSign - (kNonFinite == NonFinite::Ieee ? 1U << kMantissaBits : 1);
  static constexpr uint32_t kNan = kInfinity | 1U << (kMantissaBits - 1);
  static constexpr uint32_t kLargest = kNonFinite == NonFinite::None ? kInfinity : kInfinity - 1;
};

/// A sign, a prefix that says how wide the exponent is, the exponent as a sign and a magnitude without its leading bit,
/// and a mantissa. The further the exponent is from 0, the shorter the mantissa:
///
///   0001 mmm  0        01 se mmm  2 to 3     11 seee m  8 to 15
///   001 s mmm  1       10 see mm  4 to 7     0000 nnn   the powers of two from -22 to -16
///
/// It has one zero and one NaN, which has the bits of -0.
struct HiFloat8 {
  static constexpr float decode(uint64_t pattern) {
    const auto bits = static_cast<uint32_t>(pattern) & 0x7f, sign = (static_cast<uint32_t>(pattern) & kSign) << 24;
    if (bits == 0) return sign != 0 ? __builtin_nanf("") : 0;
    if (bits == kInfinity) return __builtin_bit_cast(float, sign | 0x7f800000);
    if (bits < 8) return __builtin_bit_cast(float, sign | (127 - 23 + bits) << 23);
    const int width = bits < 0x10 ? 0 : static_cast<int>(bits >> 5) + 1, kept = width <= 2 ? 3 : 5 - width;
    const uint32_t leading = (1U << width) / 2, field = bits >> kept;
    const uint32_t magnitude = width == 0 ? 0 : leading | (field & (leading - 1));
    const uint32_t exponent = (field & leading) != 0 ? 127 - magnitude : 127 + magnitude;
    return __builtin_bit_cast(float, sign | exponent << 23 | (bits & ((1U << kept) - 1)) << (23 - kept));
  }

  /// Ties always go away from zero. Where there are fewer than three mantissa bits, `Hybrid` rounds up if the highest
  /// lost bits are at least a threshold, which is made of the lowest bits of the float32 or float16 that is converted.
  static constexpr uint64_t encode(double value, Rounding rounding, bool is_from_float16 = false) {
    constexpr uint64_t kLeadingBit = uint64_t{1} << 52;
    if (value != value) return kSign;
    if (value == 0) return 0;
    const auto wide = __builtin_bit_cast(uint64_t, value);
    const bool is_negative = value < 0;
    const uint64_t sign = is_negative ? kSign : 0, significand = (wide & (kLeadingBit - 1)) | kLeadingBit;
    const int unbounded = static_cast<int>(wide >> 52 & 0x7ff) - 1023;
    if (unbounded == 1024) return sign | kInfinity;

    int exponent = unbounded < kLeastExponent ? kLeastExponent : unbounded;
    const int kept = mantissa_bits(exponent), places = 52 - kept + exponent - unbounded;
    const bool is_nearest = rounding == Rounding::NearestEven || rounding == Rounding::Hybrid;
    uint64_t rounded = round_off(significand, places, is_negative, is_nearest ? Rounding::NearestAway : rounding);
    if (rounding == Rounding::Hybrid && kept < 3 && unbounded >= kLeastExponent - 1) {
      const uint64_t lost = significand << (64 - places);
      const bool goes_up = is_from_float16 ? lost >> 62 >= ((wide >> 41 & 2) | 1) : lost >> 50 >= (wide >> 29 & 0x3fff);
      rounded = (significand >> places) + (goes_up ? 1 : 0);
    }
    if (rounded == 0) return 0;
    exponent += static_cast<int>(rounded >> (kept + 1));
    const uint64_t mantissa = rounded & ((uint64_t{1} << kept) - 1);
    if (exponent < 15 || (exponent == 15 && mantissa == 0)) return sign | exponent_field(exponent) | mantissa;
    return sign | (overflows(is_negative, rounding) ? kInfinity : kInfinity - 1);
  }

 private:
  static constexpr uint32_t kSign = 0x80, kInfinity = 0x6f;
  static constexpr int kLeastExponent = -22;

  static constexpr int mantissa_bits(int exponent) {
    const int magnitude = exponent < 0 ? -exponent : exponent;
    return magnitude < 4 ? 3 : magnitude < 8 ? 2 : magnitude < 16 ? 1 : 0;
  }

  /// With its prefix, and in its place.
  static constexpr uint32_t exponent_field(int exponent) {
    if (exponent < -15) return exponent + 23;
    if (exponent == 0) return 0x08;
    const uint32_t magnitude = exponent < 0 ? -exponent : exponent;
    const int width = 32 - __builtin_clz(magnitude);
    const uint32_t field = exponent < 0 ? magnitude : magnitude - (1U << (width - 1));
    return (width == 1 ? 0x10U : (width - 1U) << 5) | field << mantissa_bits(exponent);
  }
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

template <>
struct FloatCodec<Dtype::F8E4M3> : BinaryFloat<4, 3, NonFinite::NanOnly> {};

template <>
struct FloatCodec<Dtype::F8E5M2> : BinaryFloat<5, 2> {};

template <>
struct FloatCodec<Dtype::HiF8> : HiFloat8 {};

/// The scale of an MX block: a power of two from 2^-127 to 2^127, or NaN.
template <>
struct FloatCodec<Dtype::F8E8M0> {
  static constexpr float decode(uint64_t pattern) {
    const auto bits = static_cast<uint32_t>(pattern) & 0xff;
    return __builtin_bit_cast(float, bits << 23 | (bits == 0 || bits == 0xff ? 1U << 22 : 0));
  }

  /// The chip has one way to make a scale: it drops the sign and the mantissa.
  static constexpr uint64_t encode(double value, Rounding /*rounding*/) {
    const int field = static_cast<int>(__builtin_bit_cast(uint64_t, value) >> 52 & 0x7ff) - 1023 + 127;
    return value != value ? 0xff : field < 0 ? 0 : field > 0xfe ? 0xfe : field;
  }
};

template <>
struct FloatCodec<Dtype::F4E2M1> : BinaryFloat<2, 1, NonFinite::None> {};

template <>
struct FloatCodec<Dtype::F4E1M2> : BinaryFloat<1, 2, NonFinite::None, 1> {};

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
