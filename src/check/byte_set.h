#pragma once

#include <array>
#include <optional>

#include "base/function_ref.h"
#include "isa/footprint.h"

namespace ascsim::check {

/// The bytes from `low` up to, but not including, `high`.
struct ByteRange {
  int64_t low = 0, high = 0;

  bool overlaps(ByteRange other) const { return low < other.high && other.low < high; }
  bool contains(ByteRange other) const { return low <= other.low && other.high <= high; }
  bool operator==(const ByteRange&) const = default;
};

/// A strided set of bytes in a normal form: its runs are in rising order and do not touch, and the stride of each axis
/// is at least the extent of the inner axes.
struct ByteSet {
  static constexpr int kMaxRank = 3;

  ByteRange hull;     ///< From its first byte to its last.
  int64_t bytes = 0;  ///< The length of each run.
  int rank = 0;
  std::array<isa::Axis, kMaxRank> axes{};  ///< Innermost first.

  static ByteSet of(ByteRange range) { return {range, range.high - range.low}; }

  int64_t runs() const { return axes[0].count * axes[1].count * axes[2].count; }
  ByteRange run(int64_t index) const;

  void for_each_run(const auto& visit) const {
    if (rank == 0) return void(visit(hull));
    for (int64_t outer = 0; outer < axes[2].count; ++outer) {
      for (int64_t middle = 0; middle < axes[1].count; ++middle) {
        int64_t low = hull.low + outer * axes[2].stride + middle * axes[1].stride;
        for (int64_t inner = 0; inner < axes[0].count; ++inner, low += axes[0].stride)
          visit(ByteRange{low, low + bytes});
      }
    }
  }

  /// Adds `next` if the union has the normal form, as the accesses of a loop's iterations often do.
  bool append(const ByteSet& next);

  bool operator==(const ByteSet& other) const {
    return hull == other.hull && bytes == other.bytes && rank == other.rank && (rank == 0 || has_axes_of(other, rank));
  }
  /// Whether the `count` innermost axes are the same.
  bool has_axes_of(const ByteSet& other, int count) const;
};

/// Visits the sets that make up an access, moved by `shift`. There is only one, unless its axes interleave.
void for_each_byte_set(const isa::Access& access, int64_t shift, FunctionRef<void(const ByteSet&)> visit);

/// Some bytes that both have, if there are any.
std::optional<ByteRange> shared_bytes(const ByteSet& a, const ByteSet& b);

}  // namespace ascsim::check
