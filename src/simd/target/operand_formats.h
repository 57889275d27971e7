#pragma once

#include "simd/target/arithmetic.h"
#include "simd/target/block.h"
#include "simd/target/element.h"

/// How the operands of a product become 4-byte *steps*, and what one step adds to a sum. A format has:
///
///   Sum                     the accumulator's vector
///   kSteps, kDepth          the steps in a line, and the elements of k in a step
///   pack_line(out, in)      a line of A as its steps
///   pack_fractal(out, in)   a fractal of B as its steps, each a row of 16 columns
///   pack_step(in, stride, v)  of floats: vector v of a step, from B's transpose, whose lines are `stride` apart
///   step(a, b, sum)         the sum after one more step
namespace ascsim::simd::ASCSIM_TARGET {

inline constexpr int kStepRowBytes = kFractalLines * sizeof(float);
inline constexpr int kScanBytes = 4 * kVectorBytes;

/// A fractal of T, transposed, in whatever `pack` makes of each vector's worth.
template <class T, class Pack>
[[gnu::always_inline]] inline void pack_transposed(std::byte* out, const std::byte* in, Pack pack) {
  Block<T, kFractalLines> block;
  block.read(in);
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
  using Sum = Floats;
  static constexpr int kSteps = 16, kDepth = 1;

  void pack_line(std::byte* out, const std::byte* in) const {
    unroll<kSteps / kLanes>(
        [&](int v) { store(out + v * kVectorBytes, Element<kDtype>::read(in, v * kLanes, Whole{})); });
  }

  void pack_fractal(std::byte* out, const std::byte* in) const {
    pack_transposed<uint16_t>(out, in, [](Shorts x) { return Element<kDtype>::widen(x); });
  }

  Floats pack_step(const std::byte* in, int64_t /*stride*/, int v) const {
    return Element<kDtype>::read(in, v * kLanes, Whole{});
  }

  static Floats step(Floats a, Floats b, Floats sum) {
    // The product of two float16s is exact, so it needs no fusing.
    return kDtype == Dtype::F16 && !kHasFma ? a * b + sum : fma(a, b, sum);
  }
};

/// float32, rounded to a shorter mantissa if asked.
struct LongFloats {
  using Sum = Floats;
  static constexpr int kSteps = 8, kDepth = 1;

  template <class V>
  V round(V bits) const {
    const int dropped = 23 - rounding.mantissa_bits;
    if (dropped == 0) return bits;
    const V tie_break = rounding.ties_away ? splat<V>(1) : bits >> dropped & 1;
    const V rounded = (bits + ((1U << (dropped - 1)) - 1) + tie_break) >> dropped << dropped;
    return (bits & 0x7fffffff) > 0x7f800000 ? bits : rounded;
  }

  void pack_line(std::byte* out, const std::byte* in) const {
    pack_words(out, in, [this](auto bits) { return round(bits); });
  }

  void pack_fractal(std::byte* out, const std::byte* in) const {
    pack_transposed<uint32_t>(out, in, [this](Words bits) { return round(bits); });
  }

  Floats pack_step(const std::byte* in, int64_t stride, int v) const {
    Block<uint32_t, 2> columns;
    columns.read(in, stride);
    return as<Floats>(round(columns.vectors[v]));
  }

  static Floats step(Floats a, Floats b, Floats sum) { return fma(a, b, sum); }

  OperandRounding rounding;
};

/// int8 or int4, widened to int32.
template <int kBits>
struct Integers {
  using Sum = Ints;
  static constexpr int kSteps = 8 * kLineBytes / kBits, kDepth = 1;
  static constexpr int kPerWord = 32 / kBits;

  void pack_line(std::byte* out, const std::byte* in) const {
    for (int i = 0; i < kSteps; ++i) {
      const auto byte = static_cast<int8_t>(in[i * kBits / 8] << (8 - kBits - i * kBits % 8));
      store(out + i * sizeof(int32_t), int32_t{byte} >> (8 - kBits));
    }
  }

  void pack_fractal(std::byte* out, const std::byte* in) const {
    std::byte words[kFractalBytes];
    pack_transposed<uint32_t>(words, in, [](Words bits) { return bits; });
    for (int i = 0; i < kSteps; ++i) {
      const int left = 32 - kBits - i % kPerWord * kBits;
      for (int offset = 0; offset < kStepRowBytes; offset += kVectorBytes) {
        const auto packed = load<Words>(words + i / kPerWord * kStepRowBytes + offset);
        store(out + i * kStepRowBytes + offset, as<Ints>(packed << left) >> (32 - kBits));
      }
    }
  }

  static Ints step(Ints a, Ints b, Ints sum) { return fma(a, b, sum); }
};

#ifdef __AVX512F__

/// Tracks whether any value was non-zero and below a bound, in vectors of T that hold floats.
template <class T>
class SmallestMagnitude {
 public:
  /// Looks at `bits_at(0)` to `bits_at(kCount - 1)`.
  template <int kCount>
  void see(auto bits_at) {
    least_ = lesser(least_, least_of<kCount>(bits_at, 0));
  }

  bool is_below(float bound) const {
    const auto limit = static_cast<T>(as<uint32_t>(bound) >> (32 - 8 * sizeof(T)) << 1) - 1;
    return any(as<Ints>(least_ < static_cast<T>(limit)));
  }

 private:
  /// Doubling drops the sign, and taking one away sends zero to the top.
  template <int kCount>
  static Vector<T> least_of(auto bits_at, int first) {
    if constexpr (kCount == 1) {
      return bits_at(first) + bits_at(first) - 1;
    } else {
      return lesser(least_of<kCount / 2>(bits_at, first), least_of<kCount / 2>(bits_at, first + kCount / 2));
    }
  }

  Vector<T> least_ = ~Vector<T>{};
};

/// bfloat16, two to a step, for the host's dot product. That takes the high element first, so each pair is swapped.
///
/// It also flushes subnormals. None can arise if every operand is a multiple of 2^-63 and every starting sum a multiple
/// of 2^-126, as the values from `kLeastOperand` and `kLeastSum` up are; otherwise `exact_step` is used.
struct BfloatPairs {
  using Sum = Floats;
  static constexpr int kSteps = 8, kDepth = 2;
  static constexpr float kLeastOperand = 0x1p-56F, kLeastSum = 0x1p-103F;

  using SumGuard = SmallestMagnitude<uint32_t>;

  /// Reads on to a multiple of `kScanBytes`.
  static bool has_tiny_operand(const std::byte* packed, int64_t bytes) {
    SmallestMagnitude<uint16_t> guard;
    for (int64_t i = 0; i < bytes; i += kScanBytes) {
      guard.see<kScanBytes / kVectorBytes>(
          [=](int v) { return load<Vector<uint16_t>>(packed + i + v * kVectorBytes); });
    }
    return guard.is_below(kLeastOperand);
  }

  static constexpr auto kSwap = [](auto pairs) { return pairs << 16 | pairs >> 16; };

  void pack_line(std::byte* out, const std::byte* in) const { pack_words(out, in, kSwap); }
  void pack_fractal(std::byte* out, const std::byte* in) const { pack_transposed<uint32_t>(out, in, kSwap); }

  Floats pack_step(const std::byte* in, int64_t /*stride*/, int /*v*/) const {
    const auto lines = load<Vector<uint16_t>>(in);
    return as<Floats>(shuffle<2 * kLanes>(lines, lines, [](int i) { return i / 2 + (1 - i % 2) * kLanes; }));
  }

  static Floats step(Floats a, Floats b, Floats sum) { return dot_bfloat16(bits_of(a), bits_of(b), sum); }

  static Floats exact_step(Floats a, Floats b, Floats sum) {
    const auto first = [](Floats pairs) { return as<Floats>(bits_of(pairs) & 0xffff0000); };
    const auto second = [](Floats pairs) { return as<Floats>(bits_of(pairs) << 16); };
    return fma(second(a), second(b), fma(first(a), first(b), sum));
  }
};

#endif

}  // namespace ascsim::simd::ASCSIM_TARGET
