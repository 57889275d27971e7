#pragma once

#include "ascsim/detail/isa/vector/sort_records.h"
#include "ascsim/lib/configs.h"
#include "ascsim/lib/contracts/common.h"

namespace ascsim::ascendc {

struct SortProblem : isa::Problem {
  bool is_full_sort = true;
};

inline constexpr isa::Contract<SortProblem> kSort{
    .name = "Sort",
    .dtypes = isa::kFloats,
    .scratch = [](Arch, const SortProblem& p) -> isa::ScratchSizes {
      // Only merging the groups of 32 takes a second copy of the records.
      return {p.is_full_sort && p.columns > 32 ? p.columns * isa::kRecordBytes : 0};
    },
    .in_place = isa::InPlace::Fails};

inline constexpr isa::Contract<> kExtract{
    .name = "Extract", .dtypes = isa::kFloats, .scratch = isa::no_scratch, .in_place = isa::InPlace::Allowed};

struct ConfiguredSortProblem : isa::Problem {
  AscendC::SortConfig config;
  int64_t index_width = 4;
};

inline constexpr isa::Contract<ConfiguredSortProblem> kMergeSort{
    .name = "Sort",
    .dtypes = {{}, isa::kFloats},
    .scratch = [](Arch, const ConfiguredSortProblem& p) -> isa::ScratchSizes {
      return {p.columns * isa::kRecordBytes};
    },
    .in_place = isa::InPlace::Fails};

inline constexpr isa::Contract<ConfiguredSortProblem> kRadixSort{
    .name = "Sort",
    .dtypes = {{}, vector_dtypes::kAll},
    .scratch = [](Arch, const ConfiguredSortProblem& p) -> isa::ScratchSizes {
      const int64_t count = round_up(p.columns, 32);
      const bool makes_indices = p.config.hasDstIndex && !p.config.hasSrcIndex;
      if (p.width() == 1) return {512 + count * (makes_indices ? 5 : 7)};
      const int64_t values = 512 + count * (7 + (p.reuses_source ? 0 : p.width()));
      const int64_t index = makes_indices ? 4 : p.config.hasSrcIndex && !p.reuses_source ? p.index_width : 0;
      return {values + count * index};
    },
    .in_place = isa::InPlace::Fails,
    .reuse_clobbers_source = vector_dtypes::kAll};

struct TopKProblem : isa::Problem {
  bool is_small = false, has_indices = false, is_largest = true;
  int64_t k = 0;
};

inline constexpr isa::Contract<TopKProblem> kTopK{
    .name = "TopK",
    .dtypes = isa::kFloats,
    .scratch = [](Arch arch, const TopKProblem& p) -> isa::ScratchSizes {
      const int64_t made_index = p.has_indices ? 0 : 4, size = p.rows * p.columns;
      if (!p.is_small) return {(2 * isa::kRecordBytes + made_index) * p.columns};
      const int64_t records = (isa::kRecordBytes + made_index) * size;
      return {has(arch, cap::kLibraryInRegisters) ? records : records + 64 + (p.is_largest ? 0 : 4 * size)};
    },
    .in_place = isa::InPlace::Fails,
    .reuse_clobbers_source = {Dtype::F32}};

/// The size is an estimate that gives the vendor's published figures, so none is demanded.
inline constexpr isa::Contract<TopKProblem> kRadixTopK{
    .name = "TopK",
    .dtypes = {{}, vector_dtypes::kAll},
    .scratch = [](Arch, const TopKProblem& p) -> isa::ScratchSizes {
      const int64_t per_value = 2 * p.width() + (p.has_indices ? 0 : 4);
      return {.min = 1024 + per_value * p.columns + (11 + p.width()) * round_up(p.k, 32), .floor = 0};
    },
    .in_place = isa::InPlace::Fails,
    .reuse_clobbers_source = {Dtype::F32}};

}  // namespace ascsim::ascendc

#ifdef ASCSIM_TILINGS
// clang-format off
struct TopkTiling {
  ASCSIM_I32(tmpLocalSize) ASCSIM_I32(allDataSize) ASCSIM_I32(innerDataSize) ASCSIM_U32(sortRepeat)
  ASCSIM_I32(mrgSortRepeat) ASCSIM_I32(kAlignFourBytes) ASCSIM_I32(kAlignTwoBytes) ASCSIM_I32(maskOffset)
  ASCSIM_I32(maskVreducev2FourBytes) ASCSIM_I32(maskVreducev2TwoBytes) ASCSIM_I32(mrgSortSrc1offset)
  ASCSIM_I32(mrgSortSrc2offset) ASCSIM_I32(mrgSortSrc3offset) ASCSIM_I32(mrgSortTwoQueueSrc1Offset)
  ASCSIM_I32(mrgFourQueueTailPara1) ASCSIM_I32(mrgFourQueueTailPara2) ASCSIM_I32(srcIndexOffset)
  ASCSIM_U32(copyUbToUbBlockCount) ASCSIM_I32(topkMrgSrc1MaskSizeOffset) ASCSIM_I32(topkNSmallSrcIndexOffset)
  ASCSIM_U32(vreduceValMask0) ASCSIM_U32(vreduceValMask1) ASCSIM_U32(vreduceIdxMask0) ASCSIM_U32(vreduceIdxMask1)
  ASCSIM_U16(vreducehalfValMask0) ASCSIM_U16(vreducehalfValMask1) ASCSIM_U16(vreducehalfValMask2)
  ASCSIM_U16(vreducehalfValMask3) ASCSIM_U16(vreducehalfValMask4) ASCSIM_U16(vreducehalfValMask5)
  ASCSIM_U16(vreducehalfValMask6) ASCSIM_U16(vreducehalfValMask7) ASCSIM_BYTES
};
// clang-format on
#endif  // ASCSIM_TILINGS

#ifdef ASCSIM_HOST_FUNCTIONS
namespace AscendC {

uint32_t GetConcatTmpSize(const Platform& /*platform*/, uint32_t /*count*/, uint32_t /*type_size*/) { return 0; }

// The function is not told how the sort is called, so it answers for a merge of any length.
uint32_t GetSortTmpSize(const Platform& platform, uint32_t count, uint32_t type_size) {
  return narrow(kMergeSort.scratch(arch_of(platform), {{dtype_of_size(type_size), 1, count}, {}}).min);
}

void GetSortMaxMinTmpSize(const TensorShape& shape, TensorDataType values, TensorDataType indices, bool reuses_source,
                          const SortConfig& config, uint32_t& max, uint32_t& min, Call call = {}) {
  const auto& contract = config.type == SortType::MERGE_SORT ? kMergeSort : kRadixSort;
  const ConfiguredSortProblem problem{
      {dtype_of(values), 1, shape.GetShapeSize(), reuses_source}, config, byte_width(dtype_of(indices))};
  answer(contract.scratch(arch_of(call), problem), max, min);
}

bool GetTopKMaxMinTmpSize(const Platform& platform, int32_t columns, int32_t rows, bool /*reuses_source*/,
                          bool has_indices, TopKMode mode, bool is_largest, uint32_t type_size, uint32_t& max,
                          uint32_t& min) {
  const TopKProblem problem{
      {dtype_of_size(type_size), rows, columns}, mode == TopKMode::TOPK_NSMALL, has_indices, is_largest};
  answer(kTopK.scratch(arch_of(platform), problem), max, min);
  return true;
}

bool GetTopKMaxMinTmpSize(int32_t columns, int32_t rows, int32_t k, bool /*reuses_source*/, bool has_indices,
                          TopKMode mode, bool is_largest, TensorDataType dtype, const TopKConfig& config, uint32_t& max,
                          uint32_t& min, Call call = {}) {
  if (!expect(config.algo == TopKAlgo::RADIX_SELECT, call, "this size function of TopK takes only RADIX_SELECT"))
    return false;
  const TopKProblem problem{
      {dtype_of(dtype), rows, columns}, mode == TopKMode::TOPK_NSMALL, has_indices, is_largest, k};
  answer(kRadixTopK.scratch(arch_of(call), problem), max, min);
  return true;
}

bool TopKTilingFunc(const Platform& platform, int32_t columns, int32_t rows, int32_t /*k*/, uint32_t type_size,
                    bool has_indices, TopKMode mode, bool is_largest, TopkTiling& tiling) {
  if (type_size == 0) return false;
  uint32_t max = 0, min = 0;
  GetTopKMaxMinTmpSize(platform, columns, rows, false, has_indices, mode, is_largest, type_size, max, min);
  tiling = {.tmpLocalSize = static_cast<int32_t>(min / type_size), .allDataSize = rows * columns};
  return true;
}

}  // namespace AscendC
#endif  // ASCSIM_HOST_FUNCTIONS
