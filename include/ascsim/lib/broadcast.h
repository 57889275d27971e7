#pragma once

#include "ascsim/detail/isa/library/broadcast.h"
#include "ascsim/lib/routine.h"

namespace AscendC {

struct BroadcastTiling {
  uint32_t rank = 0;
};

}  // namespace AscendC

namespace ascsim::ascendc {

inline constexpr int kMaxBroadcastRank = 9;

/// One instruction for each run of adjacent axes that stretch, the innermost first.
class BroadcastPlan {
 public:
  BroadcastPlan(Dtype dtype, const uint32_t to[], const uint32_t from[], int64_t rank, Here here) {
    for (int64_t axis = 0; axis < rank; ++axis) {
      if (from[axis] != to[axis] && from[axis] != 1) {
        fail(here, "field-overflow", "Broadcast: an axis of {} cannot become {}", "stretch only axes of 1", from[axis],
             to[axis]);
      }
      require_range("the size of Broadcast's result", result_elements *= to[axis], 0, isa::kMaxSide / 2, here);
      source_elements *= from[axis];
    }
    int64_t outer = source_elements, inner = 1;
    bool is_in_run = false;
    for (int64_t axis = rank - 1; axis >= 0 && result_elements != 0; inner *= to[axis--]) {
      if (to[axis] == 1) continue;
      if (from[axis] == 1 && !is_in_run) steps[count++] = {.dtype = dtype, .outer = outer, .inner = inner};
      is_in_run = from[axis] == 1;
      is_in_run ? steps[count - 1].copies *= to[axis] : outer /= from[axis];
    }
    if (count == 0) steps[count++] = {.dtype = dtype, .outer = result_elements};
  }

  isa::Broadcast steps[(kMaxBroadcastRank + 1) / 2];
  int count = 0;
  int64_t source_elements = 1, result_elements = 1;
};

/// A2 has one path for each axis of a matrix, and repeats only rows of whole blocks.
inline void check_broadcast_axis(const isa::BroadcastProblem& p, int axis, Here here) {
  if (has(kArch, cap::kBroadcastOfAnyAxis) || p.source_elements == 1 || p.source_elements == p.rows * p.columns) return;
  if (const int stretched = p.stretches_columns ? 1 : 0; axis != stretched) {
    fail(here, "field-overflow", "Broadcast: the shapes stretch axis {}, but the template argument names axis {}",
         "name the axis whose size is 1 in srcShape", stretched, axis);
  }
  if (!p.stretches_columns && p.columns * p.width() % isa::kBlockBytes != 0) {
    fail(here, "misaligned-local", "Broadcast: along axis 0, a row of {} bytes must be a multiple of 32 bytes",
         "pad the row, or use an Ascend 950 chip", p.columns * p.width());
  }
}

template <class T>
void broadcast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t to[], const uint32_t from[],
               int64_t rank, int axis, SharedTmpBuffer scratch, Here here) {
  const BroadcastPlan plan(kDtype<T>, to, from, rank, here);
  const isa::BroadcastProblem problem = problem_of(plan.steps[0]);
  // Repeating the whole source leaves it where it is, so that is harmless in place.
  const bool keeps_source = dst.address().offset == src.address().offset && plan.count == 1 &&
                            (plan.steps[0].outer == 1 || plan.steps[0].copies == 1);
  isa::Contract<isa::BroadcastProblem> contract = isa::kBroadcast;
  if (keeps_source) contract.in_place = isa::InPlace::Forbidden;
  routine(contract, problem, scratch, {source(src, plan.source_elements), result(dst, plan.result_elements)}, here,
          [&](Routine& call) {
            check_broadcast_axis(problem, axis, here);
            isa::Address input = src;
            if (keeps_source) {
              input = temporary<T>(call, plan.source_elements);
              issue(isa::Broadcast{kDtype<T>, input, src, 1, 1, plan.source_elements}, here), end_step();
            }
            for (int index = 0; index < plan.count; ++index) {
              isa::Broadcast step = plan.steps[index];
              const bool is_last = index + 1 == plan.count;
              step.src = input;
              step.dst = input = is_last ? dst : temporary<T>(call, step.outer * step.copies * step.inner);
              step.scratch = call.take_scratch();
              issue(step, here);
              if (!is_last) end_step();
            }
          });
}

/// The template arguments are checked when it runs, since kernels also name forms in branches that they never take.
template <class T>
void broadcast_matrix(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t to[], const uint32_t from[],
                      int rank, int axis, SharedTmpBuffer scratch, Here here) {
  require_range("Broadcast's dim", rank, 1, 2, here);
  require_range("Broadcast's axis", axis, 0, 1, here);
  broadcast(dst, src, to, from, rank, axis, scratch, here);
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <class T, int32_t kRank, int32_t kAxis, bool = false>
void Broadcast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t to[], const uint32_t from[],
               const LocalTensor<uint8_t>& scratch, asim::Here here = {}) {
  asim::broadcast_matrix(dst, src, to, from, kRank, kAxis, &scratch, here);
}

template <class T, int32_t kRank, int32_t kAxis, bool = false>
void Broadcast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t to[], const uint32_t from[],
               asim::Here here = {}) {
  asim::broadcast_matrix(dst, src, to, from, kRank, kAxis, nullptr, here);
}

// The older spelling.

template <class T, int32_t kRank, int32_t kAxis, bool = false>
void BroadCast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t to[], const uint32_t from[],
               const LocalTensor<uint8_t>& scratch, asim::Here here = {}) {
  Broadcast<T, kRank, kAxis>(dst, src, to, from, scratch, here);
}

template <class T, int32_t kRank, int32_t kAxis, bool = false>
void BroadCast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t to[], const uint32_t from[],
               asim::Here here = {}) {
  Broadcast<T, kRank, kAxis>(dst, src, to, from, here);
}

// Any rank and any axes.

template <class T, int kRank = -1, uint32_t* = nullptr, uint32_t* = nullptr>
void GetBroadcastTilingInfo(uint32_t rank, const uint32_t* /*to*/, const uint32_t* /*from*/, bool is_padded,
                            BroadcastTiling& tiling, asim::Here here = {}) {
  asim::require(asim::cap::kBroadcastOfAnyAxis, here);
  asim::require_range("the rank", rank, kRank > 0 ? kRank : 1, kRank > 0 ? kRank : asim::kMaxBroadcastRank, here);
  if (is_padded) asim::fail(here, "unsupported", "Broadcast takes only packed rows", "pass srcInnerPad = false");
  tiling.rank = rank;
}

template <class T, int kRank = -1, uint32_t* = nullptr, uint32_t* = nullptr, bool kIsPadded = false>
void Broadcast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t* to, const uint32_t* from,
               const BroadcastTiling* tiling, asim::Here here = {}) {
  static_assert(!kIsPadded, "Broadcast takes only packed rows");
  asim::require(asim::cap::kBroadcastOfAnyAxis, here);
  asim::require_range("the tiling's rank", tiling->rank, 1, asim::kMaxBroadcastRank, here);
  asim::broadcast(dst, src, to, from, tiling->rank, 0, nullptr, here);
}

}  // namespace AscendC
