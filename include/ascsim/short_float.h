#pragma once

#include <cstdint>
#include <type_traits>

#include "ascsim/detail/base/float_codec.h"

namespace ascsim::ascendc {

/// A float that is narrower than `float`. Arithmetic between two of a kind rounds to that kind; with any other number
/// it gives a `float`.
template <Dtype kDtype>
struct ShortFloat {
  ShortFloat() = default;
  template <class Number>
    requires std::is_arithmetic_v<Number> || std::is_enum_v<Number>
  constexpr ShortFloat(Number value) : bits(encode(static_cast<double>(value))) {}
  template <Dtype kOther>
  explicit constexpr ShortFloat(ShortFloat<kOther> other) : bits(encode(static_cast<float>(other))) {}

  constexpr operator float() const { return FloatCodec<kDtype>::decode(bits); }

  constexpr ShortFloat operator-() const { return -static_cast<float>(*this); }
  constexpr ShortFloat& operator+=(float other) { return *this = static_cast<float>(*this) + other; }
  constexpr ShortFloat& operator-=(float other) { return *this = static_cast<float>(*this) - other; }
  constexpr ShortFloat& operator*=(float other) { return *this = static_cast<float>(*this) * other; }
  constexpr ShortFloat& operator/=(float other) { return *this = static_cast<float>(*this) / other; }

  std::conditional_t<(bit_width(kDtype) > 8), uint16_t, uint8_t> bits;

 private:
  static constexpr decltype(bits) encode(double value) {
    return static_cast<decltype(bits)>(FloatCodec<kDtype>::encode(value, Rounding::NearestEven));
  }
};

template <Dtype kDtype>
constexpr ShortFloat<kDtype> operator+(ShortFloat<kDtype> a, ShortFloat<kDtype> b) {
  return a += b;
}
template <Dtype kDtype>
constexpr ShortFloat<kDtype> operator-(ShortFloat<kDtype> a, ShortFloat<kDtype> b) {
  return a -= b;
}
template <Dtype kDtype>
constexpr ShortFloat<kDtype> operator*(ShortFloat<kDtype> a, ShortFloat<kDtype> b) {
  return a *= b;
}
template <Dtype kDtype>
constexpr ShortFloat<kDtype> operator/(ShortFloat<kDtype> a, ShortFloat<kDtype> b) {
  return a /= b;
}

/// Two floats of 4 bits, with the first in the low bits. A tensor counts each as an element.
template <Dtype kDtype>
struct FloatPair {
  FloatPair() = default;
  /// A number is the bits of both.
  constexpr FloatPair(uint8_t both) : bits(both) {}

  /// The first.
  explicit constexpr operator float() const { return FloatCodec<kDtype>::decode(bits); }

  uint8_t bits;
};

template <class T>
inline constexpr bool kIsShortFloat = false;
template <Dtype kDtype>
inline constexpr bool kIsShortFloat<ShortFloat<kDtype>> = true;

template <class T>
inline constexpr bool kIsNarrowFloat = false;
template <Dtype kDtype>
inline constexpr bool kIsNarrowFloat<ShortFloat<kDtype>> = is_narrow_float(kDtype);
template <Dtype kDtype>
inline constexpr bool kIsNarrowFloat<FloatPair<kDtype>> = true;

}  // namespace ascsim::ascendc

using half = ascsim::ascendc::ShortFloat<ascsim::Dtype::F16>;
using bfloat16_t = ascsim::ascendc::ShortFloat<ascsim::Dtype::BF16>;
using fp8_e4m3fn_t = ascsim::ascendc::ShortFloat<ascsim::Dtype::F8E4M3>;
using fp8_e5m2_t = ascsim::ascendc::ShortFloat<ascsim::Dtype::F8E5M2>;
using hifloat8_t = ascsim::ascendc::ShortFloat<ascsim::Dtype::HiF8>;
using fp8_e8m0_t = ascsim::ascendc::ShortFloat<ascsim::Dtype::F8E8M0>;
using fp4x2_e2m1_t = ascsim::ascendc::FloatPair<ascsim::Dtype::F4E2M1>;
using fp4x2_e1m2_t = ascsim::ascendc::FloatPair<ascsim::Dtype::F4E1M2>;

// The compiler's own names for them.
using float8_e4m3_t = fp8_e4m3fn_t;
using float8_e5m2_t = fp8_e5m2_t;
using float8_e8m0_t = fp8_e8m0_t;
using float4_e2m1x2_t = fp4x2_e2m1_t;
using float4_e1m2x2_t = fp4x2_e1m2_t;
