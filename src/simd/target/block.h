#pragma once

#include "simd/target/intrinsics.h"

namespace ascsim::simd::ASCSIM_TARGET {

inline constexpr int kLineBytes = 32;
inline constexpr int kFractalLines = 16;
inline constexpr int kFractalBytes = kFractalLines * kLineBytes;

/// `kLines` lines of T, held in registers.
template <class T, int kLines>
struct Block {
  using V = Vector<T>;
  static constexpr int kColumns = kLineBytes / sizeof(T);
  static constexpr int kVectors = kLines * kLineBytes / kVectorBytes;

  [[gnu::always_inline]] void read(const void* in) {
    unroll<kVectors>([&](int v) { vectors[v] = load<V>(byte_at(in, v * kVectorBytes)); });
  }

  [[gnu::always_inline]] void write(void* out) const {
    unroll<kVectors>([&](int v) { store(byte_at(out, v * kVectorBytes), vectors[v]); });
  }

  /// With lines `pitch` bytes apart.
  [[gnu::always_inline]] void read(const void* in, int64_t pitch) {
    unroll<kVectors>([&](int v) {
      const std::byte* first = byte_at(in, offset(v, pitch));
      if constexpr (kVectorBytes > kLineBytes) {
        vectors[v] = concat(load<Vector<T, kColumns>>(first), load<Vector<T, kColumns>>(first + pitch));
      } else {
        vectors[v] = load<V>(first);
      }
    });
  }

  [[gnu::always_inline]] void write(void* out, int64_t pitch) const {
    unroll<kVectors>([&](int v) {
      std::byte* first = byte_at(out, offset(v, pitch));
      if constexpr (kVectorBytes > kLineBytes) {
        store(first, half<0>(vectors[v]));
        store(first + pitch, half<1>(vectors[v]));
      } else {
        store(first, vectors[v]);
      }
    });
  }

  /// Shuffles that stay inside 16 bytes are cheap on every target, so they do most of the work: they transpose small
  /// squares that lie across vectors. Each vector of the result then needs lanes from only two others.
  [[gnu::always_inline]] void transpose() {
    unroll<__builtin_ctz(kSide)>([&](int stage) {
      const int distance = kSide * kVectorsPerLine >> (stage + 1);
      unroll<kVectors>([&](int v) {
        if ((v & distance) != 0) return;
        const V low = zip_in_16_bytes<0>(vectors[v], vectors[v + distance]);
        vectors[v + distance] = zip_in_16_bytes<1>(vectors[v], vectors[v + distance]);
        vectors[v] = low;
      });
    });
    [this]<int... kVector>(std::integer_sequence<int, kVector...>) {
      *this = {{finish<kVector>()...}};
    }(std::make_integer_sequence<int, kVectors>());
  }

  V vectors[kVectors];

 private:
  static constexpr int kCount = kLanesOf<V>;
  static constexpr int kSide = 16 / sizeof(T);  ///< Counted for the small squares.
  static constexpr int kVectorsPerLine = greater(kLineBytes / kVectorBytes, 1);

  /// Where element `index` of the result is, once the small squares are transposed.
  static constexpr int source_of(int index) {
    constexpr int kRowDistance = kCount * kVectorsPerLine;
    const int original = index % kLines * kColumns + index / kLines;
    const int row = original / kRowDistance % kSide;
    const int column = original % kSide;
    return original + (column - row) * (kRowDistance - 1);
  }

  template <int kVector>
  [[gnu::always_inline]] V finish() const {
    constexpr int kFirst = source_of(kVector * kCount) / kCount;
    constexpr int kSecond = source_of(kVector * kCount + kCount - 1) / kCount;
    return shuffle<kCount>(vectors[kFirst], vectors[kSecond], [](int lane) {
      const int source = source_of(kVector * kCount + lane);
      return source % kCount + (source / kCount == kFirst ? 0 : kCount);
    });
  }

  static int64_t offset(int vector, int64_t pitch) {
    return vector * kVectorBytes / kLineBytes * pitch + vector * kVectorBytes % kLineBytes;
  }
};

}  // namespace ascsim::simd::ASCSIM_TARGET
