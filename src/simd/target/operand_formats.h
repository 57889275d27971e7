#pragma once

#include "simd/target/block.h"
#include "simd/target/dot_products.h"
#include "simd/target/element.h"

/// How the operands of a product become the steps of a dot product. A format has:
///
///   Dot                           one of dot_products.h
///   kSteps, kElements             the steps that a line makes, and its elements of k
///   pack_line(out, in, stride)    a line of A as its steps; after each `kRunSteps` they go on `stride` bytes further
///   pack_fractal(out, in, pitch)  16 lines of B as their steps, each a row of 16 columns
///   pack_step(in, pitch, stride, v)  of floats: vector v of a step, from B's transpose. `pitch` leads to the next
///   value
///                                 of k, and `stride` to the next 32 bytes of columns
namespace ascsim::simd::ASCSIM_TARGET {

inline constexpr int kStepBytes = 4;
inline constexpr int kStepRowBytes = kFractalLines * kStepBytes;
inline constexpr int kRunSteps = 16;
inline constexpr int kLineWords = kLineBytes / kStepBytes;

/// A fractal of T, transposed, in whatever `pack` makes of each vector's worth.
template <class T, class Pack>
[[gnu::always_inline]] inline void pack_transposed(std::byte* out, const std::byte* in, int64_t pitch, Pack pack) {
  Block<T, kFractalLines> block;
  pitch == kLineBytes ? block.read(in) : block.read(in, pitch);
  block.transpose();
  unroll<block.kVectors>([&](int v) {
    if constexpr (sizeof(T) == sizeof(float)) {
      store(out + v * kVectorBytes, pack(block.vectors[v]));
    } else {
      store(out + 2 * v * kVectorBytes, pack(half<0>(block.vectors[v])));
      store(out + (2 * v + 1) * kVectorBytes, pack(half<1>(block.vectors[v])));
    }
  });
}

/// A line of 4-byte elements, through `pack`.
template <class Pack>
[[gnu::always_inline]] inline void pack_words(std::byte* out, const std::byte* in, Pack pack) {
  using V = Vector<uint32_t, lesser(kVectorBytes, kLineBytes) / sizeof(uint32_t)>;
  unroll<kLineBytes / sizeof(V)>([&](int v) { store(out + v * sizeof(V), pack(load<V>(in + v * sizeof(V)))); });
}

/// float16 or bfloat16, widened.
template <Dtype kDtype>
struct ShortFloats {
  using Dot = std::conditional_t<kDtype == Dtype::F16, ExactProductDot, FusedDot>;
  static constexpr int kSteps = 16, kElements = 16;

  void pack_line(std::byte* out, const std::byte* in, int64_t /*stride*/) const {
    unroll<kSteps / kLanes>(
        [&](int v) { store(out + v * kVectorBytes, Element<kDtype>::read(in, v * kLanes, Whole{})); });
  }

  void pack_fractal(std::byte* out, const std::byte* in, int64_t pitch) const {
    pack_transposed<uint16_t>(out, in, pitch, [](Shorts x) { return Element<kDtype>::widen(x); });
  }

  Floats pack_step(const std::byte* in, int64_t /*pitch*/, int64_t /*stride*/, int v) const {
    return Element<kDtype>::read(in, v * kLanes, Whole{});
  }
};

/// float32, rounded to a shorter mantissa if asked.
struct LongFloats {
  using Dot = FusedDot;
  static constexpr int kSteps = 8, kElements = 8;

  template <class V>
  V round(V bits) const {
    const int dropped = 23 - rounding.mantissa_bits;
    if (dropped == 0) [[likely]]
      return bits;
    const V tie_break = rounding.ties_away ? splat<V>(1) : bits >> dropped & 1;
    const V rounded = (bits + ((1U << (dropped - 1)) - 1) + tie_break) >> dropped << dropped;
    return (bits & 0x7fffffff) > 0x7f800000 ? bits : rounded;
  }

  void pack_line(std::byte* out, const std::byte* in, int64_t /*stride*/) const {
    pack_words(out, in, [this](auto bits) { return round(bits); });
  }

  void pack_fractal(std::byte* out, const std::byte* in, int64_t pitch) const {
    pack_transposed<uint32_t>(out, in, pitch, [this](Words bits) { return round(bits); });
  }

  Floats pack_step(const std::byte* in, int64_t /*pitch*/, int64_t stride, int v) const {
    Block<uint32_t, 2> columns;
    columns.read(in, stride);
    return as<Floats>(round(columns.vectors[v]));
  }

  OperandRounding rounding;
};

/// int8 or int4, widened to the factors of an integer dot product. Their order along k does not matter, so a line
/// makes 8 steps from the lowest element in each factor's place, then 8 from the next, and so on.
template <int kBits, class IntegerDot>
struct Integers {
  using Dot = IntegerDot;
  using Factor = typename Dot::Factor;
  static constexpr int kFactorBits = 8 * sizeof(Factor), kParts = kFactorBits / kBits;
  static constexpr int kSteps = kParts * kLineWords, kElements = 8 * kLineBytes / kBits;

  template <class V>
  static V widen(V words, int part) {
    using Factors = Vector<Factor, sizeof(V) / sizeof(Factor)>;
    return as<V>(as<Factors>(words << (kFactorBits - kBits * (part + 1))) >> (kFactorBits - kBits));
  }

  void pack_line(std::byte* out, const std::byte* in, int64_t stride) const {
    unroll<kParts>([&](int part) {
      pack_words(out + part / 2 * stride + part % 2 * kLineBytes, in,
                 [=](auto words) { return widen(words, part) ^ Dot::kOffsetOfA; });
    });
  }

  void pack_fractal(std::byte* out, const std::byte* in, int64_t pitch) const {
    pack_transposed<uint32_t>(out, in, pitch, [](Words words) { return words; });
    for (int at = 0; at < kFractalBytes && kParts > 1; at += kVectorBytes) {
      const auto words = load<Words>(out + at);
      unroll<kParts>([&](int part) { store(out + part * kFractalBytes + at, widen(words, part)); });
    }
  }
};

#ifdef __AVX512F__

/// bfloat16, two to a step.
struct BfloatPairs {
  using Dot = BfloatDot;
  static constexpr int kSteps = 8, kElements = 16;

  static constexpr auto kSwap = [](auto pairs) { return pairs << 16 | pairs >> 16; };

  void pack_line(std::byte* out, const std::byte* in, int64_t /*stride*/) const { pack_words(out, in, kSwap); }
  void pack_fractal(std::byte* out, const std::byte* in, int64_t pitch) const {
    pack_transposed<uint32_t>(out, in, pitch, kSwap);
  }

  Floats pack_step(const std::byte* in, int64_t pitch, int64_t /*stride*/, int /*v*/) const {
    return as<Floats>(zero_extend(load<Shorts>(in)) << 16 | zero_extend(load<Shorts>(in + pitch)));
  }
};

#endif

}  // namespace ascsim::simd::ASCSIM_TARGET
