#pragma once

#include "simd/target/arithmetic.h"

/// What one *step* of a product adds to a vector of sums. A step is 4 bytes of each operand.
namespace ascsim::simd::ASCSIM_TARGET {

struct FusedDot {
  using Sum = Floats;
  static Floats step(Floats a, Floats b, Floats sum) { return fma_in_place(a, b, sum); }
};

/// For products that are exact, and so need no fusing.
struct UnfusedDot {
  using Sum = Floats;
  static Floats step(Floats a, Floats b, Floats sum) { return a * b + sum; }
};
using ExactProductDot = std::conditional_t<kHasFma, FusedDot, UnfusedDot>;

/// Two int16s of each operand.
struct ShortDot {
  using Sum = Ints;
  using Factor = int16_t;
  static constexpr uint32_t kOffsetOfA = 0;
  static Ints step(Ints a, Ints b, Ints sum) { return add(sum, dot_shorts(a, b)); }
};

#ifdef __AVX512F__

/// Four int8s of each operand. The host takes those of A as unsigned, so they are packed with 128 added, and the sums
/// start lower by what that adds.
struct ByteDot {
  using Sum = Ints;
  using Factor = int8_t;
  static constexpr uint32_t kOffsetOfA = 0x80808080;
  static Ints step(Ints a, Ints b, Ints sum) { return dot_bytes(a, b, sum); }
};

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

/// Two bfloat16s of each operand, the first in the high half.
///
/// The host flushes subnormals. None can arise if every operand is a multiple of 2^-63 and every starting sum a
/// multiple of 2^-126, as the values from `kLeastOperand` and `kLeastSum` up are; otherwise `exact_step` is used.
struct BfloatDot {
  using Sum = Floats;
  static constexpr float kLeastOperand = 0x1p-56F, kLeastSum = 0x1p-103F;

  using SumGuard = SmallestMagnitude<uint32_t>;

  static bool has_tiny_operand(const std::byte* packed, int64_t bytes) {
    SmallestMagnitude<uint16_t> guard;
    for (int64_t i = 0; i < bytes; i += kVectorBytes) {
      guard.see<1>([=](int /*vector*/) { return load<Vector<uint16_t>>(packed + i); });
    }
    return guard.is_below(kLeastOperand);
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
