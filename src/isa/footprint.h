#pragma once

#include <array>

#include "isa/operand.h"

namespace ascsim::isa {

enum class Role : uint8_t { Read, Write, Update };

struct Axis {
  int64_t count = 1;
  int64_t stride = 0;  ///< In bytes.
};

/// Exactly the bytes of one operand, or of a part of one: runs of `bytes`, repeated along each axis.
struct Access {
  Role role;
  Address start;
  int64_t bytes;
  std::array<Axis, 5> axes{};  ///< Innermost first.
  bool is_filler = false;      ///< A write of values that no program may rely on: scratch or padding.
  bool is_partial = false;     ///< The data choose which of these bytes it touches.

  /// The bytes touched lie in [start + low, start + high).
  struct Extent {
    int64_t low, high;
  };
  constexpr Extent extent() const {
    Extent extent{0, bytes};
#pragma GCC unroll 5
    for (const Axis& axis : axes) {
      const int64_t reach = (axis.count - 1) * axis.stride;
      extent.low += reach < 0 ? reach : 0;
      extent.high += reach < 0 ? 0 : reach;
    }
    return extent;
  }

  /// Calls `visit` with the offset, in its memory or buffer, of each run.
  template <int Level = 4>
  constexpr void for_each_run(const auto& visit, int64_t from = 0) const {
    for (int64_t i = 0; i < axes[Level].count; ++i, from += axes[Level].stride) {
      if constexpr (Level == 0) {
        visit(start.offset + from);
      } else {
        for_each_run<Level - 1>(visit, from);
      }
    }
  }
};

}  // namespace ascsim::isa
