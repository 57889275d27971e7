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
