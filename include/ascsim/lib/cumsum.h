#pragma once

#include "ascsim/detail/isa/library/cumsum.h"
#include "ascsim/lib/routine.h"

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

}  // namespace AscendC

namespace ascsim::ascendc {

template <class T>
void cumsum(AscendC::CumSumConfig config, const LocalTensor<T>& dst, const LocalTensor<T>& last,
            const LocalTensor<T>& src, SharedTmpBuffer scratch, const AscendC::CumSumInfo& info, Here here) {
  using Edge = isa::CumSum::Edge;
  if (identity().is_cube) return;
  require_range("CumSumInfo::outter", info.outter, 1, isa::kMaxSide, here);
  require_range("CumSumInfo::inner", info.inner, 1, isa::kMaxSide, here);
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
  if (edge == Edge::LastColumn && last.GetSize() < info.inner) {
    remark(here, false, "cumsum-last-row", "lastRowTensor has {} elements, but the vendor's library writes {}",
           difference, last.GetSize(), info.inner);
  }
  const bool sklansky = config.algorithm == AscendC::CumSumAlgorithm::CUMSUM_ALGORITHM_SKLANSKY;
  routine(isa::kCumSum, {{kDtype<T>, info.outter, info.inner}, config.isLastAxis}, scratch,
          {source(src, elements), result(dst, elements), result(last, edge_size)}, here, [&](Routine& call) {
            issue(isa::CumSum{kDtype<T>, dst, src, info.outter, info.inner, config.isLastAxis, sklansky,
                              call.take_scratch(), edge, last},
                  here);
          });
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <class T, CumSumConfig kConfig = defaultCumSumConfig>
void CumSum(const LocalTensor<T>& dst, const LocalTensor<T>& last, const LocalTensor<T>& src,
            const LocalTensor<uint8_t>& scratch, const CumSumInfo& info, asim::Here here = {}) {
  asim::cumsum(kConfig, dst, last, src, &scratch, info, here);
}

template <class T, CumSumConfig kConfig = defaultCumSumConfig>
void CumSum(const LocalTensor<T>& dst, const LocalTensor<T>& last, const LocalTensor<T>& src, const CumSumInfo& info,
            asim::Here here = {}) {
  asim::cumsum(kConfig, dst, last, src, nullptr, info, here);
}

}  // namespace AscendC
