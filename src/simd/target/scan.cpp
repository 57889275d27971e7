#include "simd/target/element.h"

namespace ascsim::simd::ASCSIM_TARGET {
namespace {

/// A chain of additions cannot be reordered, so the only parallelism is between rows: `kRows` chains run at once.
template <int kRows>
void scan_chains(void* out, const void* in, int64_t count, int64_t pitch, float* carries) {
  float sums[kRows];
  unroll<kRows>([&](int r) { sums[r] = carries[r]; });
  Prefetcher prefetcher = prefetcher_for(count / 4, out);
#pragma GCC unroll 4
  for (int64_t c = 0; c < count; ++c) {
    if (c % 4 == 0) prefetcher.step();
    // Every load comes before every store: rows a multiple of 4 KiB apart would seem to depend on each other.
    unroll<kRows>([&](int r) { sums[r] += load<float>(byte_at(in, (r * pitch + c) * sizeof(float))); });
    unroll<kRows>([&](int r) { store(byte_at(out, (r * pitch + c) * sizeof(float)), sums[r]); });
  }
  unroll<kRows>([&](int r) { carries[r] = sums[r]; });
}

template <Dtype kDtype, int kRows = 4>
void line_by_line_along_rows(void* out, const void* in, int64_t rows, int64_t columns) {
  using E = Element<kDtype>;
  for (; rows >= kRows; rows -= kRows) {
    float carries[kRows];
    for (float& carry : carries) carry = -0.0F;
    if constexpr (kDtype == Dtype::F32) {
      scan_chains<kRows>(out, in, columns, columns, carries);
    } else {
      constexpr int64_t kChunk = 256;
      for (int64_t start = 0; start < columns; start += kChunk) {
        const int64_t size = lesser(kChunk, columns - start);
        float wide[kRows][kChunk];
        const auto for_each_part = [&](auto body) {
          for (int r = 0; r < kRows; ++r) {
            for_each_vector<kLanes>(size, [&](int64_t c, auto n) { body(&wide[r][c], r * columns + start + c, n); });
          }
        };
        for_each_part([&](float* part, int64_t i, auto n) { store(part, E::read(in, i, n)); });
        scan_chains<kRows>(wide, wide, size, kChunk, carries);
        for_each_part([&](float* part, int64_t i, auto n) { E::write(out, i, load<Floats>(part), n); });
      }
    }
    in = byte_at(in, kRows * columns * E::kSize);
    out = byte_at(out, kRows * columns * E::kSize);
  }
  if constexpr (kRows > 1) line_by_line_along_rows<kDtype, kRows / 2>(out, in, rows, columns);
}

/// Strips of `kVectors` vectors go down the matrix with their sums in registers.
template <Dtype kDtype, int kVectors>
void scan_strip(void* out, const void* in, int64_t rows, int64_t columns, int64_t first, auto width) {
  using E = Element<kDtype>;
  Floats sums[kVectors];
  unroll<kVectors>([&](int v) { sums[v] = -Floats{}; });
  for (int64_t i = first; i < rows * columns; i += columns) {
    unroll<kVectors>([&](int v) { sums[v] += E::read(in, i + v * kLanes, width); });
    unroll<kVectors>([&](int v) { E::write(out, i + v * kLanes, sums[v], width); });
  }
}

template <Dtype kDtype>
void line_by_line_down_columns(void* out, const void* in, int64_t rows, int64_t columns) {
  constexpr int kStrip = 4;
  int64_t done = 0;
  for (; done + kStrip * kLanes <= columns; done += kStrip * kLanes) {
    scan_strip<kDtype, kStrip>(out, in, rows, columns, done, Whole{});
  }
  for_each_vector<kLanes>(columns - done,
                          [&](int64_t c, auto n) { scan_strip<kDtype, 1>(out, in, rows, columns, done + c, n); });
}

/// Sklansky's additions in one pass. For each set bit of its index, from the lowest up, an item adds the total of the
/// block just before its own; and once its trailing ones are done, it holds the total of the block that it ends.
class Sklansky {
 public:
  /// `total_of` takes the running sum at the end of an item from the item.
  Floats next(Floats x, auto total_of) {
    const int finished_level = __builtin_ctzll(~index_);
    int level = 0;
    for (; level < finished_level; ++level) x = totals_[level] + x;
    totals_[level] = total_of(x);
    for (uint64_t higher = index_ & (index_ + 1); higher != 0; higher &= higher - 1) {
      x = totals_[__builtin_ctzll(higher)] + x;
    }
    ++index_;
    return x;
  }

 private:
  uint64_t index_ = 0;
  Floats totals_[64];
};

template <int kDistance = 1>
Floats sklansky_in_vector(Floats x) {
  if constexpr (kDistance == kLanes) {
    return x;
  } else {
    const Floats before = shuffle<kLanes>(x, x, [](int i) { return (i & ~(2 * kDistance - 1)) + kDistance - 1; });
    return sklansky_in_vector<2 * kDistance>((kLaneIndices<Ints> & kDistance) != 0 ? before + x : x);
  }
}

template <Dtype kDtype>
void sklansky_along_rows(void* out, const void* in, int64_t rows, int64_t columns) {
  using E = Element<kDtype>;
  const auto last_lane = [](Floats x) { return shuffle<kLanes>(x, x, [](int) { return kLanes - 1; }); };
  for (int64_t r = 0; r < rows; ++r) {
    Sklansky scan;
    for_each_vector<kLanes>(columns, [&](int64_t c, auto n) {
      E::write(out, r * columns + c, scan.next(sklansky_in_vector(E::read(in, r * columns + c, n)), last_lane), n);
    });
  }
}

template <Dtype kDtype>
void sklansky_down_columns(void* out, const void* in, int64_t rows, int64_t columns) {
  using E = Element<kDtype>;
  for_each_vector<kLanes>(columns, [&](int64_t c, auto n) {
    Sklansky scan;
    for (int64_t i = c; i < rows * columns; i += columns) {
      E::write(out, i, scan.next(E::read(in, i, n), [](Floats x) { return x; }), n);
    }
  });
}

}  // namespace
}  // namespace ascsim::simd::ASCSIM_TARGET

namespace ascsim::simd {
using namespace ASCSIM_TARGET;

template <>
void Routines<kTarget>::cumsum(Dtype dtype, void* out, const void* in, int64_t rows, int64_t columns, bool last_axis,
                               ScanOrder order) {
  visit<vector_dtypes::kFloats>("cumsum", dtype, [=]<Dtype kDtype>() {
    if (order == ScanOrder::LineByLine) {
      (last_axis ? line_by_line_along_rows<kDtype> : line_by_line_down_columns<kDtype>)(out, in, rows, columns);
    } else {
      (last_axis ? sklansky_along_rows<kDtype> : sklansky_down_columns<kDtype>)(out, in, rows, columns);
    }
  });
}

}  // namespace ascsim::simd
