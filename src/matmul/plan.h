#pragma once

#include "matmul/operand.h"

namespace ascsim::ascendc::cube {

/// Equal buffers that follow each other.
struct Ring {
  int64_t start = 0, bytes = 0, count = 0;

  int64_t at(int64_t slot) const { return start + slot * bytes; }
  int64_t end() const { return at(count); }
  bool operator==(const Ring&) const = default;
};

/// The buffers that a tiling asks for. Offsets in L1 and L0C count from the start of `Matmul`'s part.
struct Plan {
  Plan() = default;
  Plan(const MatmulTraits& traits, const TCubeTiling& tiling, const Operand& left, const Operand& right);

  struct Side {
    int64_t base = 0;
    int64_t panel_outers = 0, panel_depth = 0;  ///< What one copy into L1 brings.
    Ring l1, l0;
    int64_t mx_outers = 0, mx_depth = 0;  ///< What one copy of MX scales covers.
    Ring mx;

    bool operator==(const Side&) const = default;
  } a, b;
  int64_t base_k = 0;
  Ring bias, scales, l0c;

  bool operator==(const Plan&) const = default;
};

/// Whether a result of that dtype may go through a scale on this chip, and whether it must.
bool can_scale(const MatmulTraits& traits);
bool must_scale(const MatmulTraits& traits);

constexpr Dtype sum_dtype(const MatmulTraits& traits) { return is_float(traits.a.dtype) ? Dtype::F32 : Dtype::I32; }

}  // namespace ascsim::ascendc::cube
