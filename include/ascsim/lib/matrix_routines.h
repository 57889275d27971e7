#pragma once

// The library's routines on matrices. Each comes with and without a `sharedTmpBuffer`.

#include "ascsim/lib/math.h"
#include "ascsim/tiling.h"

namespace AscendC {

enum class CumSumAlgorithm : uint8_t { CUMSUM_ALGORITHM_LINEBYLINE, CUMSUM_ALGORITHM_SKLANSKY };

struct CumSumConfig {
  bool isLastAxis = true, isReuseSource = false, outputLastRow = false;
  CumSumAlgorithm algorithm = CumSumAlgorithm::CUMSUM_ALGORITHM_LINEBYLINE;
};
inline constexpr CumSumConfig defaultCumSumConfig{true, false, true};

struct CumSumInfo {
  uint32_t outter = 0, inner = 0;
};

struct SumParams {
  uint32_t outter = 1, inner = 0, n = 0;
};

namespace Pattern::Reduce {
struct AR {};
struct RA {};
}  // namespace Pattern::Reduce

struct BroadcastTiling {
  uint32_t rank = 0;
};

}  // namespace AscendC

namespace ascsim::ascendc {

template <class T>
void cumsum(AscendC::CumSumConfig config, const LocalTensor<T>& dst, const LocalTensor<T>& last,
            const LocalTensor<T>& src, isa::Scratch scratch, const AscendC::CumSumInfo& info, Here here) {
  using Edge = isa::CumSum::Edge;
  if (identity().is_cube) return;
  require_range("CumSumInfo::outter", info.outter, 1, 1 << 19, here);
  require_range("CumSumInfo::inner", info.inner, 1, 1 << 19, here);
  const int64_t elements = int64_t{info.outter} * info.inner;
  for (const LocalTensor<T>* tensor : {&src, &dst}) {
    if (tensor->GetSize() >= elements) continue;
    fail(here, "buffer-overrun",
         tensor == &src ? "CumSum: srcTensor has {} elements, but needs {}"
                        : "CumSum: dstTensor has {} elements, but needs {}",
         "give it outter * inner elements", tensor->GetSize(), elements);
  }
  const Edge edge = !config.outputLastRow                           ? Edge::None
                    : config.isLastAxis && !cumsum_gives_last_row() ? Edge::LastColumn
                                                                    : Edge::LastRow;
  const char* difference =
      "on the last axis, the published page puts the last column in lastRowTensor, but the vendor's library puts the "
      "last row there; ASCSIM_CUMSUM_LAST=row chooses the library's way";
  const int64_t edge_size = edge == Edge::None ? 0 : edge == Edge::LastRow ? info.inner : info.outter;
  if (last.GetSize() < edge_size) {
    fail(here, "buffer-overrun", "CumSum: lastRowTensor has {} elements, but needs {}",
         config.isLastAxis ? difference : "give it inner elements", last.GetSize(), edge_size);
  }
  if (edge == Edge::LastColumn)
    remark(here, false, "cumsum-last-row", "lastRowTensor may differ on the chip", difference);
  const bool sklansky = config.algorithm == AscendC::CumSumAlgorithm::CUMSUM_ALGORITHM_SKLANSKY;
  issue(isa::CumSum{kDtype<T>, dst, src, info.outter, info.inner, config.isLastAxis, sklansky, scratch, edge, last},
        here);
}

template <class Pattern, bool kReusesSource, class T>
void reduce_2d(ReduceOp op, const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>* scratch,
               const uint32_t shape[], bool is_padded, Here here) {
  constexpr bool kLastAxis = std::is_same_v<Pattern, AscendC::Pattern::Reduce::AR>;
  static_assert(kLastAxis || std::is_same_v<Pattern, AscendC::Pattern::Reduce::RA>, "the pattern is AR or RA");
  issue(isa::Reduce2d{op, kDtype<T>, dst, src, shape[0], shape[1], kLastAxis, is_padded, scratch_or_stack(scratch), 0,
                      kReusesSource},
        here);
}

template <class Pattern, bool kReusesSource, class T>
void reduce_mean(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>* scratch,
                 const uint32_t shape[], bool is_padded, Here here) {
  const int axis = std::is_same_v<Pattern, AscendC::Pattern::Reduce::AR> ? 1 : 0;
  reduce_2d<Pattern, kReusesSource>(ReduceOp::Sum, dst, src, scratch, shape, is_padded, here);
  pipe_barrier(isa::Pipe::V, here);
  AscendC::Muls(dst, dst, 1.0F / static_cast<float>(shape[axis]), shape[1 - axis], {}, {}, here);
}

/// Any broadcast whose stretched axes lie together.
template <class T>
void broadcast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t to[], const uint32_t from[],
               int64_t rank, isa::Scratch scratch, Here here) {
  isa::Broadcast spread{kDtype<T>, dst, src, 1, 1, 1, scratch};
  for (int64_t axis = 0; axis < rank; ++axis) {
    const bool stretches = from[axis] != to[axis];
    if (stretches && from[axis] != 1)
      fail(here, "field-overflow", "Broadcast: an axis of {} cannot become {}", "stretch only axes of 1", from[axis],
           to[axis]);
    if (stretches && spread.inner != 1)
      fail(here, "unsupported", "Broadcast: ascsim stretches only adjacent axes", "stretch one axis at a time");
    int64_t& size = stretches ? spread.copies : spread.copies == 1 ? spread.outer : spread.inner;
    require_range("a dimension of the result", size *= to[axis], 0, INT32_MAX, here);
  }
  issue(spread, here);
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <class T, CumSumConfig kConfig = defaultCumSumConfig>
void CumSum(const LocalTensor<T>& dst, const LocalTensor<T>& last, const LocalTensor<T>& src,
            const LocalTensor<uint8_t>& scratch, const CumSumInfo& info, asim::Here here = {}) {
  asim::cumsum(kConfig, dst, last, src, asim::scratch_of(scratch), info, here);
}

template <class T, CumSumConfig kConfig = defaultCumSumConfig>
void CumSum(const LocalTensor<T>& dst, const LocalTensor<T>& last, const LocalTensor<T>& src, const CumSumInfo& info,
            asim::Here here = {}) {
  asim::cumsum(kConfig, dst, last, src, asim::stack_space(asim::Memory::UB), info, here);
}

// Reductions

template <class T, int32_t = -1, bool = false, bool = false>
void Sum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, const SumParams& p,
         asim::Here here = {}) {
  asim::require_range("SumParams::inner", p.inner, 1, INT32_MAX, here);
  asim::issue(asim::isa::Reduce2d{asim::ReduceOp::Sum, asim::kDtype<T>, dst, src, p.outter, p.n, true, false,
                                  asim::scratch_of(scratch), p.inner},
              here);
}

template <class T, int32_t = -1, bool = false, bool = false>
void Sum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const SumParams& params, asim::Here here = {}) {
  Sum(dst, src, asim::stack_tensor(), params, here);
}

template <class T, class Axes, bool kReusesSource = false>
void ReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
               const uint32_t shape[], bool is_padded, asim::Here here = {}) {
  asim::reduce_2d<Axes, kReusesSource>(asim::ReduceOp::Sum, dst, src, &scratch, shape, is_padded, here);
}

template <class T, class Axes, bool kReusesSource = false>
void ReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t shape[], bool is_padded,
               asim::Here here = {}) {
  asim::reduce_2d<Axes, kReusesSource>(asim::ReduceOp::Sum, dst, src, nullptr, shape, is_padded, here);
}

template <class T, class Axes, bool kReusesSource = false>
void ReduceMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
               const uint32_t shape[], bool is_padded, asim::Here here = {}) {
  asim::reduce_2d<Axes, kReusesSource>(asim::ReduceOp::Max, dst, src, &scratch, shape, is_padded, here);
}

template <class T, class Axes, bool kReusesSource = false>
void ReduceMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t shape[], bool is_padded,
               asim::Here here = {}) {
  asim::reduce_2d<Axes, kReusesSource>(asim::ReduceOp::Max, dst, src, nullptr, shape, is_padded, here);
}

template <class T, class Axes, bool kReusesSource = false>
void ReduceMin(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
               const uint32_t shape[], bool is_padded, asim::Here here = {}) {
  asim::reduce_2d<Axes, kReusesSource>(asim::ReduceOp::Min, dst, src, &scratch, shape, is_padded, here);
}

template <class T, class Axes, bool kReusesSource = false>
void ReduceMin(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t shape[], bool is_padded,
               asim::Here here = {}) {
  asim::reduce_2d<Axes, kReusesSource>(asim::ReduceOp::Min, dst, src, nullptr, shape, is_padded, here);
}

template <class T, class Axes, bool kReusesSource = false>
void ReduceProd(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
                const uint32_t shape[], bool is_padded, asim::Here here = {}) {
  asim::reduce_2d<Axes, kReusesSource>(asim::ReduceOp::Product, dst, src, &scratch, shape, is_padded, here);
}

template <class T, class Axes, bool kReusesSource = false>
void ReduceProd(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t shape[], bool is_padded,
                asim::Here here = {}) {
  asim::reduce_2d<Axes, kReusesSource>(asim::ReduceOp::Product, dst, src, nullptr, shape, is_padded, here);
}

template <class T, class Axes, bool kReusesSource = false>
void ReduceMean(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
                const uint32_t shape[], bool is_padded, asim::Here here = {}) {
  asim::reduce_mean<Axes, kReusesSource>(dst, src, &scratch, shape, is_padded, here);
}

template <class T, class Axes, bool kReusesSource = false>
void ReduceMean(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t shape[], bool is_padded,
                asim::Here here = {}) {
  asim::reduce_mean<Axes, kReusesSource>(dst, src, nullptr, shape, is_padded, here);
}

// Broadcasts

template <class T, int32_t kRank, int32_t kAxis, bool = false>
void Broadcast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t to[], const uint32_t from[],
               const LocalTensor<uint8_t>& scratch = asim::stack_tensor(), asim::Here here = {}) {
  asim::broadcast(dst, src, to, from, kRank, asim::scratch_of(scratch), here);
}

template <class T, int32_t kRank, int32_t kAxis, bool = false>
void BroadCast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t to[], const uint32_t from[],
               const LocalTensor<uint8_t>& scratch = asim::stack_tensor(), asim::Here here = {}) {
  asim::broadcast(dst, src, to, from, kRank, asim::scratch_of(scratch), here);
}

template <class T, int kRank = -1>
void GetBroadcastTilingInfo(uint32_t rank, const uint32_t* /*to*/, const uint32_t* /*from*/, bool /*is_padded*/,
                            BroadcastTiling& tiling) {
  tiling.rank = rank;
}

template <class T, int kRank = -1>
void Broadcast(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t* to, const uint32_t* from,
               const BroadcastTiling* tiling, asim::Here here = {}) {
  asim::require_arch(asim::Arch::C310, "broadcasts of any rank", here);
  asim::broadcast(dst, src, to, from, tiling->rank, {}, here);
}

}  // namespace AscendC
