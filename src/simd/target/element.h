#pragma once

#include "simd/lookahead.h"
#include "simd/target/intrinsics.h"

namespace ascsim::simd::ASCSIM_TARGET {

using vector_dtypes::kAll;
using vector_dtypes::kIntegers;
inline constexpr DtypeSet kFloats{Dtype::F16, Dtype::BF16, Dtype::F32};

/// Sums and products wrap, so signed integers share the code of unsigned ones.
constexpr Dtype without_sign(Dtype dtype) {
  for (const DtypeInfo& other : kDtypes) {
    if (!is_float(dtype) && other.kind == NumberKind::Unsigned && other.bits == bit_width(dtype)) return other.dtype;
  }
  return dtype;
}

inline Floats widen_bfloat(Shorts h) { return as<Floats>(zero_extend(h) << 16); }

inline Shorts narrow_bfloat(Floats x) {
  const Words bits = bits_of(x);
  return low_halves((x != x ? bits | 0x400000 : bits + 0x7fff + (bits >> 16 & 1)) >> 16);
}

/// The count of a whole vector, as a type, so that the body of a loop is compiled without the tail's masks.
struct Whole {};

/// The first `count` lanes. The others load as zero.
template <class V>
V load(const void* in, Whole /*count*/) {
  return load<V>(in);
}
template <class V>
V load(const void* in, int64_t count) {
  return load_first<V>(in, count * sizeof(LaneOf<V>));
}
template <class V>
void store(void* out, V v, Whole /*count*/) {
  store(out, v);
}
template <class V>
void store(void* out, V v, int64_t count) {
  store_first(out, v, count * sizeof(LaneOf<V>));
}

/// Calls `body(index, Whole{})` for each `kCount` elements, then `body(index, rest)` if some are left.
template <int kCount, class Body>
[[gnu::always_inline]] inline void for_each_vector(int64_t count, Body body) {
  int64_t index = 0;
  for (; index + kCount <= count; index += kCount) body(index, Whole{});
  if (index < count) body(index, count - index);
}

/// This thread's `Lookahead::prefetcher`, unless the loop is too short to pay for asking.
[[gnu::always_inline]] inline Prefetcher prefetcher_for(int64_t steps, const void* near) {
  constexpr int64_t kShortLoop = 16;
  return steps < kShortLoop ? Prefetcher(near) : Lookahead::of_this_thread().prefetcher(steps);
}

/// `for_each_vector`, with a little of the next tile prefetched for each pair. Without `kUnrolls` it compiles faster.
template <int kCount, bool kUnrolls = true, class Body>
[[gnu::always_inline]] inline void stream_vectors(Prefetcher& prefetcher, int64_t count, Body body) {
  int64_t index = 0;
  for (; index + 2 * kCount <= count; index += 2 * kCount) {
    prefetcher.step();
    if constexpr (kUnrolls) {
      body(index, Whole{});
      body(index + kCount, Whole{});
    } else {
#pragma GCC unroll 1
      for (int i = 0; i < 2; ++i) body(index + i * kCount, Whole{});
    }
  }
  for (; index < count; index += kCount) body(index, lesser<int64_t>(count - index, kCount));
}

/// The same with a prefetcher of its own. `out` is where the loop writes.
template <int kCount, bool kUnrolls = true, class Body>
[[gnu::always_inline]] inline void stream_vectors(const void* out, int64_t count, Body body) {
  Prefetcher prefetcher = prefetcher_for(count / (2 * kCount), out);
  stream_vectors<kCount, kUnrolls>(prefetcher, count, body);
}

/// How a dtype is held in memory (`Stored`) and computed on (`Lanes`): floats in float32, integers as they are.
template <Dtype kDtype>
struct Element {
  static constexpr int64_t kSize = byte_width(kDtype);
  using Unsigned = UnsignedOfSize<kSize>;
  using Integer = std::conditional_t<is_unsigned(kDtype), Unsigned, std::make_signed_t<Unsigned>>;
  using Lane = std::conditional_t<is_float(kDtype), float, Integer>;
  using Lanes = Vector<Lane>;
  static constexpr int kCount = kLanesOf<Lanes>;
  using Stored = Vector<Unsigned, kCount>;

  static Lanes widen(Stored stored) {
    if constexpr (kDtype == Dtype::F16) {
      return widen_half(stored);
    } else if constexpr (kDtype == Dtype::BF16) {
      return widen_bfloat(stored);
    } else {
      return as<Lanes>(stored);
    }
  }

  static Stored narrow(Lanes lanes) {
    if constexpr (kDtype == Dtype::F16) {
      return narrow_half(lanes);
    } else if constexpr (kDtype == Dtype::BF16) {
      return narrow_bfloat(lanes);
    } else {
      return as<Stored>(lanes);
    }
  }

  static Lanes from_bits(Bits bits) { return widen(splat<Stored>(static_cast<Unsigned>(bits))); }

  static Lanes read(const void* in, int64_t index, auto count) {
    return widen(load<Stored>(byte_at(in, index * kSize), count));
  }

  static void write(void* out, int64_t index, Lanes lanes, auto count) {
    store(byte_at(out, index * kSize), narrow(lanes), count);
  }
};

/// A tensor, or a scalar that stands for one: reading it at any index gives the same vector.
template <Dtype kDtype>
class Operand {
  using E = Element<kDtype>;

 public:
  Operand(const void* tensor, const typename E::Stored* scalar)
      : data_(tensor != nullptr ? tensor : scalar), index_mask_(tensor != nullptr ? -1 : 0) {}

  typename E::Lanes read(int64_t index, auto count) const { return E::read(data_, index & index_mask_, count); }

 private:
  const void* data_;
  int64_t index_mask_;
};

}  // namespace ascsim::simd::ASCSIM_TARGET
