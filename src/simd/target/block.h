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

  /// Interleaving the two halves of an array rotates the bits of every index left by one, whatever the vectors' width.
  /// Doing it once for each bit of the line number moves that number to the low end, which is a transposition.
  [[gnu::always_inline]] void transpose() {
    unroll<__builtin_ctz(kLines)>([&](int) {
      const Block before = *this;
      unroll<kVectors / 2>([&](int v) {
        vectors[2 * v] = zip<0>(before.vectors[v], before.vectors[v + kVectors / 2]);
        vectors[2 * v + 1] = zip<1>(before.vectors[v], before.vectors[v + kVectors / 2]);
      });
    });
  }

  static int64_t offset(int vector, int64_t pitch) {
    return vector * kVectorBytes / kLineBytes * pitch + vector * kVectorBytes % kLineBytes;
  }

  V vectors[kVectors];
};

}  // namespace ascsim::simd::ASCSIM_TARGET
