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

template <class T>
inline constexpr bool kIsShortFloat = false;
template <Dtype kDtype>
inline constexpr bool kIsShortFloat<ShortFloat<kDtype>> = true;

}  // namespace ascsim::ascendc

using half = ascsim::ascendc::ShortFloat<ascsim::Dtype::F16>;
using bfloat16_t = ascsim::ascendc::ShortFloat<ascsim::Dtype::BF16>;
