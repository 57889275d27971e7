#pragma once

#include <cstdint>
#include <type_traits>

namespace ascsim::ascendc {

/// A 16-bit IEEE float. Arithmetic between two of them rounds to it; with any other number it is a `float`.
template <int kMantissaBits>
struct ShortFloat {
  ShortFloat() = default;
  template <class Number>
    requires std::is_arithmetic_v<Number> || std::is_enum_v<Number>
  constexpr ShortFloat(Number value) : bits(encode(static_cast<double>(value))) {}
  template <int kOther>
  explicit constexpr ShortFloat(ShortFloat<kOther> other) : bits(encode(static_cast<float>(other))) {}

  constexpr operator float() const {
    if constexpr (kMantissaBits == 7) return __builtin_bit_cast(float, uint32_t{bits} << 16);
    const uint32_t shifted = (bits & 0x7fffU) << 13;
    const float magnitude = (bits & kInfinity) == kInfinity ? __builtin_bit_cast(float, shifted | 0x7f800000)
                                                            : __builtin_bit_cast(float, shifted) * 0x1p112F;
    return (bits & 0x8000) != 0 ? -magnitude : magnitude;
  }

  constexpr ShortFloat operator-() const { return -static_cast<float>(*this); }
  constexpr ShortFloat& operator+=(float other) { return *this = static_cast<float>(*this) + other; }
  constexpr ShortFloat& operator-=(float other) { return *this = static_cast<float>(*this) - other; }
  constexpr ShortFloat& operator*=(float other) { return *this = static_cast<float>(*this) * other; }
  constexpr ShortFloat& operator/=(float other) { return *this = static_cast<float>(*this) / other; }

  uint16_t bits;

 private:
  static constexpr int kBias = (1 << (14 - kMantissaBits)) - 1;
  static constexpr uint16_t kInfinity = 0x7fff >> kMantissaBits << kMantissaBits;

  /// Rounds once, to nearest even.
  static constexpr uint16_t encode(double value) {
    const auto wide = __builtin_bit_cast(uint64_t, value);
    const auto sign = static_cast<uint16_t>(wide >> 48 & 0x8000);
    const uint64_t fraction = wide & ((uint64_t{1} << 52) - 1);
    const int exponent = static_cast<int>(wide >> 52 & 0x7ff) - 1023 + kBias;
    if (exponent == 1024 + kBias && fraction != 0) return sign | kInfinity | 1 << (kMantissaBits - 1);
    if (exponent > 2 * kBias) return sign | kInfinity;
    const int dropped = 52 - kMantissaBits + (exponent < 1 ? 1 - exponent : 0);
    if (dropped > 54) return sign;
    const uint64_t significand = fraction | uint64_t{1} << 52;
    const uint64_t rounded =
        (significand + (uint64_t{1} << (dropped - 1)) - 1 + (significand >> dropped & 1)) >> dropped;
    return static_cast<uint16_t>(sign | (((exponent < 1 ? 0 : exponent - 1) << kMantissaBits) + rounded));
  }
};

template <int kBits>
constexpr ShortFloat<kBits> operator+(ShortFloat<kBits> a, ShortFloat<kBits> b) {
  return a += b;
}
template <int kBits>
constexpr ShortFloat<kBits> operator-(ShortFloat<kBits> a, ShortFloat<kBits> b) {
  return a -= b;
}
template <int kBits>
constexpr ShortFloat<kBits> operator*(ShortFloat<kBits> a, ShortFloat<kBits> b) {
  return a *= b;
}
template <int kBits>
constexpr ShortFloat<kBits> operator/(ShortFloat<kBits> a, ShortFloat<kBits> b) {
  return a /= b;
}

template <class T>
inline constexpr bool kIsShortFloat = false;
template <int kBits>
inline constexpr bool kIsShortFloat<ShortFloat<kBits>> = true;

}  // namespace ascsim::ascendc

using half = ascsim::ascendc::ShortFloat<10>;
using bfloat16_t = ascsim::ascendc::ShortFloat<7>;
