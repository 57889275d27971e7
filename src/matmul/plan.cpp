#include "matmul/plan.h"

#include <algorithm>
#include <array>

#include "ascendc/runtime.h"
#include "matmul/buffering.h"

namespace ascsim::ascendc::cube {
namespace {

/// More blocks than L1 can hold. It keeps the sizes of a wild tiling from overflowing.
constexpr int64_t kMostBlocks = 1024;

int64_t blocks(int32_t field) { return std::clamp<int64_t>(field, 1, kMostBlocks); }

/// `fields` are the tiling's base, step, step in K, depth and `dbL0` for this operand, and `mxTypePara`.
Plan::Side plan_side(const MatmulTraits& traits, const Operand& operand, const std::array<int32_t, 6>& fields,
                     int64_t base_k, int64_t start) {
  const auto [base, step, k_step, depth, copies, mx_factors] = fields;
  // A block in the middle of a panel must start on a fractal.
  const bool can_group = operand.padded_outers(base) == base;
  const int64_t across = traits.loads_panels && can_group ? blocks(step) : 1;
  const int64_t along_k = traits.loads_panels ? blocks(k_step) : 1;
  Plan::Side side{base, across * base, along_k * base_k};
  int64_t bytes = operand.bytes(side.panel_outers, side.panel_depth);
  if (operand.is_sparse) bytes += bytes / isa::kBytesPerIndexByte;
  const int64_t panels = std::max<int64_t>(blocks(depth) / (across * along_k), 1);
  side.l1 = {start, bytes, operand.is_in_l1() ? 0 : panels};
  side.mx = {side.l1.end()};
  if (operand.is_mx && !operand.mx.is_in_l1()) {
    // Its bytes are the factors along K of A and of B, and then those along M and along N.
    const int32_t own = traits.loads_panels ? mx_factors >> (operand.is_left ? 0 : 8) : 0;
    side.mx_depth = side.panel_depth * blocks(own & 0x7f);
    side.mx_outers = side.panel_outers * blocks(own >> 16 & 0x7f);
    side.mx = {side.l1.end(), mx_scale_bytes(side.mx_outers, side.mx_depth), panels};
  }

  const int64_t room = capacity(operand.is_left ? Memory::L0A : Memory::L0B);
  const int64_t count = copies == 1 ? 1 : l0_copies(operand.bytes(base, base_k), room);
  side.l0 = {0, room / count, count};
  return side;
}

}  // namespace

Plan::Plan(const MatmulTraits& traits, const TCubeTiling& t, const Operand& left, const Operand& right)
    : a(plan_side(traits, left, {t.baseM, t.stepM, t.stepKa, t.depthA1, t.dbL0A, t.mxTypePara}, t.baseK, 0)),
      b(plan_side(traits, right, {t.baseN, t.stepN, t.stepKb, t.depthB1, t.dbL0B, t.mxTypePara}, t.baseK, a.mx.end())),
      base_k(t.baseK) {
  const int64_t rows = round_up(left.padded_outers(t.baseM), 16), columns = round_up(right.padded_outers(t.baseN), 16);
  bias = {b.mx.end(), round_up(isa::bytes_of(columns, traits.bias.dtype), 64), t.isBias != 0 ? 1 : 0};
  scales = {bias.end(), 8 * columns, can_scale(traits) ? 1 : 0};
  const int64_t room = capacity(Memory::L0C), bytes = std::max(4 * rows * columns, traits.shared_l0c_bytes);
  const int64_t count = traits.shared_l0c_bytes > 0 ? std::max<int64_t>(room / bytes, 1)
                        : t.dbL0C == 2              ? l0_copies(bytes, room)
                                                    : 1;
  l0c = {0, bytes, traits.c.memory == Memory::L0C ? 0 : count};
}

bool must_scale(const MatmulTraits& traits) {
  const bool is_only_rounded = is_float(traits.a.dtype) && is_float(traits.c.dtype) && !is_narrow_float(traits.c.dtype);
  return traits.c.dtype != sum_dtype(traits) && !is_only_rounded;
}

bool can_scale(const MatmulTraits& traits) {
  return must_scale(traits) || (is_float(traits.a.dtype) && has(identity().arch, cap::kScaledFloatResults));
}

}  // namespace ascsim::ascendc::cube
