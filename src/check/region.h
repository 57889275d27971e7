#pragma once

#include <array>
#include <optional>

#include "base/function_ref.h"
#include "isa/footprint.h"

namespace ascsim::check {

/// The bytes from `low` up to, but not including, `high`.
struct Span {
  int64_t low = 0, high = 0;

  bool meets(Span other) const { return low < other.high && other.low < high; }
  bool holds(Span other) const { return low <= other.low && other.high <= high; }
  bool operator==(const Span&) const = default;
};

/// A strided set of bytes in a normal form: its runs rise and do not touch, and each axis steps over all the inner
/// ones.
struct Region {
  static constexpr int kMaxRank = 3;

  Span hull;
  int64_t bytes = 0;  ///< Of a run.
  int rank = 0;
  std::array<isa::Axis, kMaxRank> axes{};  ///< Innermost first.

  static Region of(Span span) { return {span, span.high - span.low}; }

  int64_t runs() const { return axes[0].count * axes[1].count * axes[2].count; }
  Span run(int64_t index) const;

  void for_each_run(const auto& visit) const {
    if (rank == 0) return void(visit(hull));
    for (int64_t outer = 0; outer < axes[2].count; ++outer) {
      for (int64_t middle = 0; middle < axes[1].count; ++middle) {
        int64_t low = hull.low + outer * axes[2].stride + middle * axes[1].stride;
        for (int64_t inner = 0; inner < axes[0].count; ++inner, low += axes[0].stride) visit(Span{low, low + bytes});
      }
    }
  }

  /// Takes in `next` if the two make one region, as the steps of a loop do.
  bool append(const Region& next);

  bool operator==(const Region& other) const {
    return hull == other.hull && bytes == other.bytes && rank == other.rank && (rank == 0 || has_axes_of(other, rank));
  }
  /// Whether the innermost axes, so many of them, are the same.
  bool has_axes_of(const Region& other, int count) const;
};

/// The regions that make up an access, moved by `shift`: one, unless its axes interleave.
void for_each_region(const isa::Access& access, int64_t shift, FunctionRef<void(const Region&)> visit);

/// Some bytes that both have, if there are any.
std::optional<Span> shared_bytes(const Region& a, const Region& b);

}  // namespace ascsim::check
