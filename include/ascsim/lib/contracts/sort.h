#pragma once

#include "ascsim/detail/isa/vector/sort_records.h"
#include "ascsim/lib/contracts/host.h"

namespace AscendC {

enum class SortType : uint8_t { RADIX_SORT, MERGE_SORT };

/// Only the host reads `hasSrcIndex` and `hasDstIndex`.
struct SortConfig {
  SortType type = SortType::RADIX_SORT;
  bool isDescend = false, hasSrcIndex = false, hasDstIndex = false;
};

enum class TopKMode : uint8_t { TOPK_NORMAL, TOPK_NSMALL };
enum class TopKAlgo : uint8_t { RADIX_SELECT, MERGE_SORT };
enum class TopKOrder : uint8_t { UNSET, LARGEST, SMALLEST };

/// The results are always sorted here, which `sorted = false` allows too.
struct TopKConfig {
  TopKAlgo algo = TopKAlgo::MERGE_SORT;
  TopKOrder order = TopKOrder::UNSET;
  bool sorted = true;
};
inline constexpr TopKConfig defaultTopKConfig;

struct TopKInfo {
  int32_t outter = 1, inner = 0, n = 0;
};

namespace tiling {

/// It has the vendor's size and first fields. The others are for the vendor's algorithm.
struct TopkTiling {
  int32_t tmpLocalSize = 0, allDataSize = 0;
  uint32_t unused[26] = {};
};

}  // namespace tiling
}  // namespace AscendC

using AscendC::tiling::TopkTiling;

namespace optiling {
using ::TopkTiling;
}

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

/// The vendor's scratch size is not known, so none is demanded.
inline constexpr isa::Contract<TopKProblem> kRadixTopK{
    .name = "TopK",
    .dtypes = {{}, vector_dtypes::kAll},
    .scratch = [](Arch, const TopKProblem&) -> isa::ScratchSizes { return {}; },
    .in_place = isa::InPlace::Fails,
    .reuse_clobbers_source = {Dtype::F32}};

}  // namespace ascsim::ascendc

namespace AscendC {

inline uint32_t GetConcatTmpSize(const asim::Platform& /*platform*/, uint32_t /*count*/, uint32_t /*type_size*/) {
  return 0;
}

/// The function is not told how the sort is called, so it answers for a merge of any length.
inline uint32_t GetSortTmpSize(const asim::Platform& /*platform*/, uint32_t count, uint32_t type_size) {
  return static_cast<uint32_t>(
      asim::kMergeSort.scratch(asim::host_arch(), {{asim::dtype_of_size(type_size), 1, count}, {}}).min);
}

inline bool GetTopKMaxMinTmpSize(const asim::Platform& /*platform*/, int32_t columns, int32_t rows,
                                 bool /*reuses_source*/, bool has_indices, TopKMode mode, bool is_largest,
                                 uint32_t type_size, uint32_t& max, uint32_t& min) {
  const asim::TopKProblem problem{
      {asim::dtype_of_size(type_size), rows, columns}, mode == TopKMode::TOPK_NSMALL, has_indices, is_largest};
  asim::answer(asim::kTopK.scratch(asim::host_arch(), problem), max, min);
  return true;
}

inline bool TopKTilingFunc(const asim::Platform& platform, int32_t columns, int32_t rows, int32_t /*k*/,
                           uint32_t type_size, bool has_indices, TopKMode mode, bool is_largest, TopkTiling& tiling) {
  if (type_size != 2 && type_size != 4) return false;
  uint32_t max = 0, min = 0;
  GetTopKMaxMinTmpSize(platform, columns, rows, false, has_indices, mode, is_largest, type_size, max, min);
  tiling = {static_cast<int32_t>(min / type_size), rows * columns};
  return true;
}

inline void GetSortMaxMinTmpSize(asim::HostShape shape, asim::HostDtype values, asim::HostDtype indices,
                                 bool reuses_source, const SortConfig& config, uint32_t& max, uint32_t& min) {
  const auto& contract = config.type == SortType::MERGE_SORT ? asim::kMergeSort : asim::kRadixSort;
  const asim::ConfiguredSortProblem problem{
      {values.dtype, 1, shape.elements(), reuses_source}, config, byte_width(indices.dtype)};
  asim::answer(contract.scratch(asim::host_arch(), problem), max, min);
}

}  // namespace AscendC
