#pragma once

// Reductions and histograms of a register.

#include "ascsim/reg/types.h"

namespace AscendC::Reg {

enum class PairReduce : uint8_t { SUM };
enum class HistogramsBinType : uint8_t { BIN0, BIN1 };
enum class HistogramsType : uint8_t { FREQUENCY, ACCUMULATE };

template <ReduceType kType = ReduceType::SUM, class T = DefaultType, class From = DefaultType,
          MaskMergeMode kMode = MaskMergeMode::ZEROING, class U, class V>
ASCSIM_REG_CALL void Reduce(U& dst, const V& src, const MaskReg& mask, asim::Here here = {}) {
  ASCSIM_TAKES(V, kReduced);
  static_assert(kMode != MaskMergeMode::MERGING, "a reduction does not take MERGING");
  asreg::reduce(static_cast<asim::ReduceOp>(kType), asreg::kDtypeOf<V>, asreg::contents(dst), asreg::contents(src),
                mask, here);
}

template <ReduceType kType = ReduceType::SUM, class T = DefaultType, class From = DefaultType,
          MaskMergeMode kMode = MaskMergeMode::ZEROING, class U, class V>
ASCSIM_REG_CALL void ReduceDataBlock(U& dst, const V& src, const MaskReg& mask, asim::Here here = {}) {
  ASCSIM_TAKES(V, kReducedByBlock);
  static_assert(kMode != MaskMergeMode::MERGING, "a reduction does not take MERGING");
  asreg::reduce_groups(static_cast<asim::ReduceOp>(kType), asreg::kDtypeOf<V>, asim::isa::kBlockBytes, dst.reg[0],
                       src.reg[0], mask, here);
}

template <ReduceType kType, class T, MaskMergeMode kMode, class U>
ASCSIM_REG_CALL void ReduceDataBlock(U& dst, const U& src, const MaskReg& mask, asim::Here here = {}) {
  ReduceDataBlock<kType, T, T, kMode>(dst, src, mask, here);
}

template <PairReduce kType = PairReduce::SUM, class T = DefaultType, MaskMergeMode kMode = MaskMergeMode::ZEROING,
          class U>
ASCSIM_REG_CALL void PairReduceElem(U& dst, const U& src, const MaskReg& mask, asim::Here here = {}) {
  ASCSIM_TAKES(U, kFloats);
  static_assert(kMode != MaskMergeMode::MERGING, "a reduction does not take MERGING");
  asreg::reduce_groups(asim::ReduceOp::Sum, asreg::kDtypeOf<U>, 2 * asreg::kWidthOf<U>, dst.reg[0], src.reg[0], mask,
                       here);
}

template <class T = DefaultType, class Count = DefaultType, HistogramsBinType kBins, HistogramsType kType, class V,
          class U>
ASCSIM_REG_CALL void Histograms(U& dst, const V& src, const MaskReg& mask, asim::Here here = {}) {
  static_assert(asreg::kWidthOf<V> == 1 && asreg::kWidthOf<U> == 2, "Histograms counts uint8_t in uint16_t");
  asreg::histogram(128 * static_cast<int>(kBins), kType == HistogramsType::ACCUMULATE, dst.reg[0], src.reg[0], mask,
                   here);
}

}  // namespace AscendC::Reg
