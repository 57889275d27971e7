#pragma once

// How a tiling divides L1 and L0. The host's search and the constant tilings of kernels share it.

#include "base/integer.h"

namespace ascsim::ascendc::cube {

/// The bytes of a part of A or B in fractals. `outer` counts its rows of A, or its columns of B.
constexpr int64_t fractal_bytes(int64_t outer, int64_t depth, int64_t bits, bool k_is_inner) {
  const int64_t c0 = 256 / bits, square = c0 > 16 ? c0 : 16;
  return round_up(outer, k_is_inner ? 16 : square) * round_up(depth, k_is_inner ? c0 : square) * bits / 8;
}

/// The bytes of the MX scales of that part.
constexpr int64_t mx_scale_bytes(int64_t outer, int64_t depth) {
  return round_up(outer, 16) * round_up(depth, 64) / 32;
}

/// `mxTypePara` when each copy brings the scales of just the blocks that it brings.
inline constexpr int32_t kScalesWithTheirBlocks = 0x01010101;

/// One core's product, in base blocks.
struct BlockCounts {
  struct Side {
    int64_t tiles;
    int64_t block_bytes;  ///< 0 for an operand that is already in L1.
  } a, b;
  int64_t k_blocks;
};

/// How one operand is kept in L1.
struct Buffering {
  int64_t step = 1, k_step = 1, copies = 1;

  constexpr int64_t depth() const { return step * k_step * copies; }
};

struct L1Use {
  Buffering a, b;
  bool walks_rows = false;  ///< `iterateOrder`: the tiles of a row come one after another.
  int64_t bytes = 0;
  int64_t traffic = -1;  ///< The bytes that are read from GM; -1 if nothing fits.
};

/// The best use of L1 when the tiles that share a strip of `kept` come one after another. That strip stays in L1 if it
/// can, and so does all of `other`. The step of `kept` is always 1, so the order of tiles is the plain one.
constexpr L1Use walk_strips(BlockCounts::Side kept, BlockCounts::Side other, int64_t k_blocks, int64_t room) {
  const auto use = [&](Buffering of_kept, Buffering of_other) {
    const int64_t kept_reads = of_kept.k_step == k_blocks ? 1 : other.tiles;
    const int64_t other_reads = of_other.step * of_other.k_step == other.tiles * k_blocks ? 1 : kept.tiles;
    const int64_t bytes = of_kept.depth() * kept.block_bytes + of_other.depth() * other.block_bytes;
    const int64_t traffic =
        k_blocks * (kept_reads * kept.tiles * kept.block_bytes + other_reads * other.tiles * other.block_bytes);
    return L1Use{of_kept, of_other, false, bytes, bytes <= room ? traffic : -1};
  };
  const auto streamed = [&](int64_t tiles, int64_t k_step) {
    return Buffering{1, k_step, tiles * k_blocks > k_step ? 2 : 1};
  };
  const Buffering strip{1, k_blocks, kept.tiles > 1 ? 2 : 1};
  L1Use best;
  const auto consider = [&](const L1Use& candidate) {
    if (candidate.traffic >= 0 && (best.traffic < 0 || candidate.traffic < best.traffic)) best = candidate;
  };
  // Longer copies are faster, but the first must end before any work starts. Among equals the first one wins.
  for (int64_t k_step = 4; k_step >= 1; k_step /= 2) {
    if (k_step > 1 && 2 * k_step > k_blocks) continue;
    consider(use(streamed(kept.tiles, k_step), streamed(other.tiles, k_step)));
    consider(use(strip, streamed(other.tiles, k_step)));
  }
  consider(use(strip, {other.tiles, k_blocks, 1}));
  if (best.traffic < 0) consider(use({}, {}));
  return best;
}

/// `order` is the `iterateOrder` to keep to, or -1.
constexpr L1Use choose_l1_use(const BlockCounts& blocks, int64_t room, int order) {
  L1Use by_rows = walk_strips(blocks.a, blocks.b, blocks.k_blocks, room);
  by_rows.walks_rows = true;
  const L1Use swapped = walk_strips(blocks.b, blocks.a, blocks.k_blocks, room);
  const L1Use by_columns{swapped.b, swapped.a, false, swapped.bytes, swapped.traffic};
  if (order >= 0) return order == 1 ? by_rows : by_columns;
  // Only an order that keeps a strip of A is worth leaving the usual one for.
  const bool keeps_a = by_rows.a.k_step == blocks.k_blocks;
  return keeps_a && by_rows.traffic < by_columns.traffic ? by_rows : by_columns;
}

template <class Tiling>
constexpr void write_l1_use(const L1Use& use, Tiling& tiling) {
  tiling.stepM = static_cast<int32_t>(use.a.step);
  tiling.stepN = static_cast<int32_t>(use.b.step);
  tiling.stepKa = static_cast<int32_t>(use.a.k_step);
  tiling.stepKb = static_cast<int32_t>(use.b.k_step);
  tiling.depthA1 = static_cast<int32_t>(use.a.depth());
  tiling.depthB1 = static_cast<int32_t>(use.b.depth());
  tiling.iterateOrder = use.walks_rows ? 1 : 0;
}

/// `dbL0A`, `dbL0B` or `dbL0C`.
constexpr int32_t l0_copies(int64_t block_bytes, int64_t room) { return 2 * block_bytes <= room ? 2 : 1; }

}  // namespace ascsim::ascendc::cube
