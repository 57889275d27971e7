#pragma once

#include "base/vector_op.h"
#include "simd/target/transcendental.h"

/// What each `VectorOp` does to one vector: `lanes(Op<op>{}, a[, b][, dst or parameter])`.
namespace ascsim::simd::ASCSIM_TARGET {

template <VectorOp>
struct Op {};

/// For operations that have no vector instruction on any host.
template <class V, class Function>
V lane_by_lane(V a, V b, Function function) {
  for (int i = 0; i < kLanesOf<V>; ++i) a[i] = static_cast<LaneOf<V>>(function(a[i], b[i]));
  return a;
}

inline Floats divide(Floats a, Floats b) { return a / b; }

/// Truncates. Dividing by zero gives 0, and the most negative value over -1 wraps.
template <IntegerVector V>
[[gnu::noinline]] V divide(V a, V b) {
  return lane_by_lane(a, b, []<class T>(T x, T y) -> uint64_t {
    if (std::is_signed_v<T> && y == static_cast<T>(-1)) return 0 - static_cast<uint64_t>(x);
    return y == 0 ? 0 : x / y;
  });
}

[[gnu::noinline]] inline Floats exact_fmod(Floats a, Floats b) {
  return lane_by_lane(a, b, [](float x, float y) { return __builtin_fmodf(x, y); });
}

/// Wraps. A negative power is 1 / x^-y, truncated.
template <IntegerVector V>
[[gnu::noinline]] V pow(V a, V b) {
  return lane_by_lane(a, b, [](int64_t x, int64_t y) -> uint64_t {
    if (y < 0 && x != 1 && x != -1) return 0;
    uint64_t result = 1;
    for (uint64_t square = x, rest = y < 0 ? -y : y; rest != 0; rest /= 2, square *= square) {
      if (rest % 2 != 0) result *= square;
    }
    return result;
  });
}

/// A count that is negative, or the width or more, shifts every bit out.
template <bool kLeft, class V>
V shift(V x, V count) {
  if constexpr (sizeof(LaneOf<V>) < 4) {
    // Not every target can shift narrow lanes by separate counts, so two of them share a lane twice as wide.
    constexpr int kWidth = 8 * sizeof(LaneOf<V>);
    using Pairs = Vector<UnsignedOfSize<2 * sizeof(LaneOf<V>)>>;
    using Wide = std::conditional_t<std::is_signed_v<LaneOf<V>>, Vector<std::make_signed_t<LaneOf<Pairs>>>, Pairs>;
    const auto shift_high = [](Pairs values, Pairs counts) {
      return as<Pairs>(shift<kLeft>(as<Wide>(values) >> kWidth, as<Wide>(counts >> kWidth))) << kWidth;
    };
    const auto values = as<Pairs>(x);
    const auto counts = as<Pairs>(count);
    return as<V>(shift_high(values, counts) | shift_high(values << kWidth, counts << kWidth) >> kWidth);
  } else {
    constexpr int kLastBit = 8 * sizeof(LaneOf<V>) - 1;
    const auto limited = lesser(bits_of(count), splat<BitsOf<V>>(kLastBit));
    const V shifted = kLeft ? as<V>(bits_of(x) << limited) : x >> as<V>(limited);
    return !kLeft && std::is_signed_v<LaneOf<V>> ? shifted : bits_of(count) == limited ? shifted : V{};
  }
}

/// -1, 0 or 1. NaN stays NaN.
template <class V>
V sign(V x) {
  return x > 0 ? splat<V>(1) : x < 0 ? splat<V>(-1) : x == 0 ? V{} : x;
}

using enum VectorOp;

auto lanes(Op<Add>, auto a, auto b) { return add(a, b); }
auto lanes(Op<Sub>, auto a, auto b) { return subtract(a, b); }
auto lanes(Op<Mul>, auto a, auto b) { return times(a, b); }
auto lanes(Op<Div>, auto a, auto b) { return divide(a, b); }
auto lanes(Op<Max>, auto a, auto b) { return maximum(a, b); }
auto lanes(Op<Min>, auto a, auto b) { return minimum(a, b); }
auto lanes(Op<And>, auto a, auto b) { return a & b; }
auto lanes(Op<Or>, auto a, auto b) { return a | b; }
auto lanes(Op<Xor>, auto a, auto b) { return a ^ b; }
auto lanes(Op<ShiftLeft>, auto a, auto b) { return shift<true>(a, b); }
auto lanes(Op<ShiftRight>, auto a, auto b) { return shift<false>(a, b); }
auto lanes(Op<Pow>, auto a, auto b) { return pow(a, b); }
auto lanes(Op<Abs>, auto x) { return abs(x); }
auto lanes(Op<Not>, auto x) { return ~x; }
auto lanes(Op<Relu>, auto x) { return relu(x); }
auto lanes(Op<Sqrt>, auto x) { return sqrt(x); }
auto lanes(Op<Rsqrt>, auto x) { return 1 / sqrt(x); }
auto lanes(Op<Reciprocal>, auto x) { return divide(splat<decltype(x)>(1), x); }
auto lanes(Op<Exp>, auto x) { return exp(x); }
auto lanes(Op<Log>, auto x) { return log(x); }
auto lanes(Op<Log2>, auto x) { return log2(x); }
auto lanes(Op<Sin>, auto x) { return sin(x); }
auto lanes(Op<Cos>, auto x) { return cos(x); }
auto lanes(Op<Tan>, auto x) { return tan(x); }
auto lanes(Op<Sinh>, auto x) { return sinh(x); }
auto lanes(Op<Cosh>, auto x) { return cosh(x); }
auto lanes(Op<Tanh>, auto x) { return tanh(x); }
auto lanes(Op<Erf>, auto x) { return erf(x); }
auto lanes(Op<Ceil>, auto x) { return round_to_whole(x, Rounding::Ceil); }
auto lanes(Op<Floor>, auto x) { return round_to_whole(x, Rounding::Floor); }
auto lanes(Op<Trunc>, auto x) { return round_to_whole(x, Rounding::Trunc); }
auto lanes(Op<Frac>, auto x) { return x - round_to_whole(x, Rounding::Trunc); }
auto lanes(Op<Round>, auto x) { return round_to_whole(x, Rounding::NearestEven); }
auto lanes(Op<Rint>, auto x) { return round_to_whole(x, Rounding::NearestEven); }
auto lanes(Op<Neg>, auto x) { return negate(x); }
auto lanes(Op<Sign>, auto x) { return sign(x); }
auto lanes(Op<Log10>, auto x) { return log10(x); }
auto lanes(Op<Atan>, auto x) { return atan(x); }
auto lanes(Op<Sigmoid>, auto x) { return sigmoid(x); }
auto lanes(Op<Silu>, auto x) { return sigmoid_gate(x, 1, 0); }
auto lanes(Op<Gelu>, auto x) { return sigmoid_gate(x, 1.5957691216057308, 1.5957691216057308 * 0.044715); }
auto lanes(Op<FasterGelu>, auto x) { return sigmoid_gate(x, 1.702, 0); }
auto lanes(Op<FasterGeluV2>, auto x) { return faster_gelu_v2(x); }
auto lanes(Op<LeakyRelu>, auto a, auto b) { return sign_bits(a) != 0 ? a * b : a; }
auto lanes(Op<AddRelu>, auto a, auto b) { return relu(add(a, b)); }
auto lanes(Op<SubRelu>, auto a, auto b) { return relu(subtract(a, b)); }
auto lanes(Op<MulAddDst>, auto a, auto b, auto dst) { return fma(a, b, dst); }
auto lanes(Op<FusedMulAdd>, auto a, auto b, auto dst) { return fma(a, dst, b); }
auto lanes(Op<MulAddRelu>, auto a, auto b, auto dst) { return relu(fma(a, dst, b)); }
auto lanes(Op<Swish>, auto x, auto beta) { return swish(x, beta); }
auto lanes(Op<SwiGlu>, auto a, auto b, auto beta) { return a * swish(b, beta); }
auto lanes(Op<GeGlu>, auto a, auto b) { return a * lanes(Op<Gelu>{}, b); }
auto lanes(Op<ReGlu>, auto a, auto b) { return a * relu(b); }
auto lanes(Op<Asin>, auto x) { return asin(x); }
auto lanes(Op<Acos>, auto x) { return acos(x); }
auto lanes(Op<Asinh>, auto x) { return asinh(x); }
auto lanes(Op<Acosh>, auto x) { return acosh(x); }
auto lanes(Op<Atanh>, auto x) { return atanh(x); }
auto lanes(Op<Erfc>, auto x) { return erfc(x); }
auto lanes(Op<Lgamma>, auto x) { return lgamma(x); }
auto lanes(Op<Digamma>, auto x) { return digamma(x); }
auto lanes(Op<Hypot>, auto a, auto b) { return hypot(a, b); }
auto lanes(Op<Fmod>, auto a, auto b) { return abs(a) < abs(b) ? a : a - round_to_whole(a / b, Rounding::Trunc) * b; }
auto lanes(Op<ExactFmod>, auto a, auto b) { return exact_fmod(a, b); }

}  // namespace ascsim::simd::ASCSIM_TARGET
