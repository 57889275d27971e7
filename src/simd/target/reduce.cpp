#include "simd/target/arithmetic.h"
#include "simd/target/element.h"

namespace ascsim::simd::ASCSIM_TARGET {
namespace {

template <ReduceOp kOp, class V>
V combine(V a, V b) {
  if constexpr (kOp == ReduceOp::Sum) return add(a, b);
  if constexpr (kOp == ReduceOp::Max) return maximum(a, b);
  if constexpr (kOp == ReduceOp::Min) return minimum(a, b);
  if constexpr (kOp == ReduceOp::Product) return times(a, b);
}

template <ReduceOp kOp, class V>
V identity() {
  using Limits = std::numeric_limits<LaneOf<V>>;
  if constexpr (kOp == ReduceOp::Sum) return -V{};
  if constexpr (kOp == ReduceOp::Max) return splat<V>(FloatVector<V> ? -Limits::infinity() : Limits::min());
  if constexpr (kOp == ReduceOp::Min) return splat<V>(FloatVector<V> ? Limits::infinity() : Limits::max());
  if constexpr (kOp == ReduceOp::Product) return splat<V>(1);
}

/// The first `count` elements, filled up with the identity. `count` may be outside the vector on either side.
template <ReduceOp kOp, Dtype kDtype, class E = Element<kDtype>, class V = typename E::Lanes>
V read_padded(const void* in, int64_t index, int64_t count) {
  count = lesser<int64_t>(greater<int64_t>(count, 0), E::kCount);
  return kLaneIndices<V> < static_cast<typename E::Lane>(count) ? E::read(in, index, count) : identity<kOp, V>();
}

/// The largest power of two below `count`: where a pairwise tree splits.
int64_t split(int64_t count) { return int64_t{1} << (63 - __builtin_clzll(count - 1)); }

template <ReduceOp kOp, Dtype kDtype>
struct Reduction {
  using E = Element<kDtype>;
  using V = typename E::Lanes;

  /// A row is summed in this many interleaved parts on every target. The order matters only for floats.
  static constexpr int kParts = is_float(kDtype) ? 16 : E::kCount;
  static constexpr int kVectors = kParts / E::kCount;

  /// The pairwise fold of `count` vectors, `stride` elements apart, of which `width` lanes are read.
  template <class Width>
  [[gnu::noinline]] static V fold(const void* in, int64_t stride, int64_t count, Width width) {
    if constexpr (std::is_same_v<Width, Whole> && !kIsLastResort) {
      // Only floats get large unrolled leaves, to limit the size of the code.
      if constexpr (is_float(kDtype)) {
        if (count == 16) return leaf<16>(in, stride);
        if (count == 8) return leaf<8>(in, stride);
      }
      if (count == 4) return leaf<4>(in, stride);
    }
    if (count == 1) return E::read(in, 0, width);
    if (count == 2) return combine<kOp>(E::read(in, 0, width), E::read(in, stride, width));
    const int64_t left = split(count);
    return combine<kOp>(fold(in, stride, left, width),
                        fold(byte_at(in, left * stride * E::kSize), stride, count - left, width));
  }

  template <int kCount>
  [[gnu::always_inline]] static V leaf(const void* in, int64_t stride) {
    if constexpr (kCount == 1) {
      return E::read(in, 0, Whole{});
    } else {
      return combine<kOp>(leaf<kCount / 2>(in, stride),
                          leaf<kCount / 2>(byte_at(in, kCount / 2 * stride * E::kSize), stride));
    }
  }

  [[gnu::noinline]] static void rows(void* out, const void* in, int64_t rows, int64_t columns, int64_t pitch) {
    const int64_t groups = columns / kParts;
    const int64_t rest = columns % kParts;
    for (int64_t r = 0; r < rows; ++r) {
      const std::byte* row = byte_at(in, r * pitch * E::kSize);
      V parts[kVectors];
      for (int v = 0; v < kVectors; ++v) {
        const std::byte* first = byte_at(row, v * E::kCount * E::kSize);
        parts[v] = groups > 0 ? fold(first, kParts, groups, Whole{}) : identity<kOp, V>();
        if (rest > v * E::kCount) {
          parts[v] = combine<kOp>(parts[v], read_padded<kOp, kDtype>(first, groups * kParts, rest - v * E::kCount));
        }
      }
      for (int step = kVectors / 2; step > 0; step /= 2) {
        for (int v = 0; v < step; ++v) parts[v] = combine<kOp>(parts[v], parts[v + step]);
      }
      const auto total = fold_lanes(parts[0], [](auto a, auto b) { return combine<kOp>(a, b); });
      store(byte_at(out, r * E::kSize), E::narrow(splat<V>(total))[0]);
    }
  }

  [[gnu::noinline]] static void columns(void* out, const void* in, int64_t rows, int64_t columns, int64_t pitch) {
    for_each_vector<E::kCount>(columns, [=](int64_t c, auto n) {
      E::write(out, c, rows > 0 ? fold(byte_at(in, c * E::kSize), pitch, rows, n) : identity<kOp, V>(), n);
    });
  }
};

/// Sums of adjacent elements, rounded to the dtype at every node.
template <Dtype kDtype>
struct Tree {
  using E = Element<kDtype>;

  static Floats rounded(Floats x) { return E::widen(E::narrow(x)); }
  static Floats add_pairs(Floats a, Floats b) { return rounded(unzip<0>(a, b) + unzip<1>(a, b)); }

  template <int kVectors>
  [[gnu::always_inline]] static Floats leaf(const void* in) {
    if constexpr (kVectors == 1) {
      return E::read(in, 0, Whole{});
    } else {
      return add_pairs(leaf<kVectors / 2>(in), leaf<kVectors / 2>(byte_at(in, kVectors / 2 * kLanes * E::kSize)));
    }
  }

  /// Each lane is the sum of its share of `span` elements, a power of two, of which the first `count` exist.
  static Floats partial_sums(const void* in, int64_t count, int64_t span) {
    if (count <= 0) return -Floats{};
    if (span == kLanes) return read_padded<ReduceOp::Sum, kDtype>(in, 0, count);
    if (span == 16 * kLanes && count >= span) return leaf<16>(in);
    if (span == 4 * kLanes && count >= span) return leaf<4>(in);
    span /= 2;
    return add_pairs(partial_sums(in, count, span), partial_sums(byte_at(in, span * E::kSize), count - span, span));
  }

  /// In lane 0.
  static Floats sum(const void* in, int64_t count) {
    Floats sums = partial_sums(in, count, count <= kLanes ? kLanes : 2 * split(count));
    for (int lanes = kLanes; lanes > 1; lanes /= 2) sums = add_pairs(sums, sums);
    return sums;
  }

  static void rows(void* out, const void* in, int64_t rows, int64_t columns, int64_t pitch, SumOrder order) {
    const int64_t run = order == SumOrder::TreePerRepeat ? 256 / E::kSize : columns;
    for (int64_t r = 0; r < rows; ++r) {
      Floats total = -Floats{};
      int64_t c = 0;
      for (; c + kLanes * run <= columns && columns > 0; c += kLanes * run) {
        const Floats sums = partial_sums(byte_at(in, (r * pitch + c) * E::kSize), kLanes * run, kLanes * run);
        for (int lane = 0; lane < kLanes; ++lane) total = rounded(total + sums[lane]);
      }
      for (; c < columns; c += run) {
        total = rounded(total + sum(byte_at(in, (r * pitch + c) * E::kSize), lesser(run, columns - c)));
      }
      store(byte_at(out, r * E::kSize), E::narrow(total)[0]);
    }
  }
};

/// Calls `visitor` with the `Reduction` of an operation and a dtype.
template <class Visitor>
void visit_reduction(ReduceOp op, Dtype dtype, Visitor visitor) {
  visit<kAll>("a reduction", dtype, [&]<Dtype kDtype>() {
    switch (op) {
      case ReduceOp::Sum:
        return visitor(Reduction<ReduceOp::Sum, without_sign(kDtype)>{});
      case ReduceOp::Max:
        return visitor(Reduction<ReduceOp::Max, kDtype>{});
      case ReduceOp::Min:
        return visitor(Reduction<ReduceOp::Min, kDtype>{});
      case ReduceOp::Product:
        return visitor(Reduction<ReduceOp::Product, without_sign(kDtype)>{});
    }
  });
}

}  // namespace
}  // namespace ascsim::simd::ASCSIM_TARGET

namespace ascsim::simd {
using namespace ASCSIM_TARGET;

template <>
void Routines<kTarget>::reduce_rows(ReduceOp op, Dtype dtype, void* out, const void* in, int64_t rows, int64_t columns,
                                    int64_t pitch, SumOrder order) {
  const auto tree = [=]<Dtype kDtype>() { Tree<kDtype>::rows(out, in, rows, columns, pitch, order); };
  if (op == ReduceOp::Sum && order != SumOrder::PairwiseWide && try_visit<kFloats>(dtype, tree)) return;
  visit_reduction(op, dtype, [=](auto reduction) { reduction.rows(out, in, rows, columns, pitch); });
}

template <>
void Routines<kTarget>::reduce_columns(ReduceOp op, Dtype dtype, void* out, const void* in, int64_t rows,
                                       int64_t columns, int64_t pitch) {
  visit_reduction(op, dtype, [=](auto reduction) { reduction.columns(out, in, rows, columns, pitch); });
}

}  // namespace ascsim::simd
