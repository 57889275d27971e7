#pragma once

#include "simd/target/intrinsics.h"

/// Exact arithmetic on one vector. Integers wrap.
namespace ascsim::simd::ASCSIM_TARGET {

/// Integers as unsigned, whose overflow is defined.
template <class V>
auto wrapping(V v) {
  if constexpr (IntegerVector<V>) {
    return bits_of(v);
  } else {
    return v;
  }
}

template <class V>
V add(V a, V b) {
  return as<V>(wrapping(a) + wrapping(b));
}

template <class V>
V subtract(V a, V b) {
  return as<V>(wrapping(a) - wrapping(b));
}

template <class V>
V times(V a, V b) {
  return as<V>(wrapping(a) * wrapping(b));
}

template <class V>
V negate(V x) {
  return as<V>(-wrapping(x));
}

template <IntegerVector V>
V fma(V a, V b, V c) {
  return add(times(a, b), c);
}

template <FloatVector V>
BitsOf<V> sign_bits(V x) {
  return bits_of(x) & bits_of(-V{});
}

template <FloatVector V>
V abs(V x) {
  return as<V>(bits_of(x) & ~bits_of(-V{}));
}

template <IntegerVector V>
V abs(V x) {
  return x < 0 ? negate(x) : x;
}

/// x, negated where `sign` has its sign bit set.
template <FloatVector V>
V times_sign(V x, V sign) {
  return as<V>(bits_of(x) ^ sign_bits(sign));
}

/// NaN if either is, and -0 is less than +0, so that the order of a reduction has no effect. `lesser` gives its second
/// argument for NaN and for equal values; taking it both ways round gathers the bits of both.
template <class V>
V minimum(V a, V b) {
  if constexpr (IntegerVector<V>) {
    return lesser(a, b);
  } else {
    return as<V>(bits_of(lesser(a, b)) | bits_of(lesser(b, a)));
  }
}

template <class V>
V maximum(V a, V b) {
  if constexpr (IntegerVector<V>) {
    return greater(a, b);
  } else {
    const auto first = bits_of(greater(a, b));
    const auto second = bits_of(greater(b, a));
    return as<V>((first | second) ^ ((first ^ second) & bits_of(-V{})));
  }
}

/// NaN stays NaN.
template <class V>
V relu(V x) {
  return x <= 0 ? V{} : x;
}

/// NaN stays NaN.
template <class V>
V clamp(V x, LaneOf<V> low, LaneOf<V> high) {
  return lesser(splat<V>(high), greater(splat<V>(low), x));
}

/// Rounds to a whole number, keeping the sign.
[[gnu::always_inline]] inline Floats round_to_whole(Floats x, Rounding rounding) {
  constexpr float kNoFraction = 0x1p23F;
  const Floats magnitude = abs(x);
  const Floats nearest = (magnitude + kNoFraction) - kNoFraction;
  const Floats down = nearest > magnitude ? nearest - 1 : nearest;
  const Floats up = nearest < magnitude ? nearest + 1 : nearest;
  Floats rounded = nearest;
  switch (rounding) {
    case Rounding::NearestEven:
    case Rounding::Hybrid:
      break;
    case Rounding::Floor:
      rounded = x < 0 ? up : down;
      break;
    case Rounding::Ceil:
      rounded = x < 0 ? down : up;
      break;
    case Rounding::NearestAway:
      rounded = magnitude - down < 0.5F ? down : up;
      break;
    case Rounding::Trunc:
      rounded = down;
      break;
    case Rounding::Odd:
      rounded = (bits_of(down + kNoFraction) & 1) != 0 ? down : up;
      break;
  }
  return magnitude < kNoFraction ? times_sign(rounded, x) : x;
}

}  // namespace ascsim::simd::ASCSIM_TARGET
