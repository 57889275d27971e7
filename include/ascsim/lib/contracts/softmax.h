#pragma once

#include "ascsim/detail/isa/library/softmax.h"
#include "ascsim/lib/contracts/common.h"
#include "ascsim/lib/tiling.h"

namespace ascsim::ascendc {

struct SoftmaxFlashProblem : isa::SoftmaxProblem {
  bool updates = false;
  bool has_packed_statistics = false;  ///< `SOFTMAX_OUTPUT_WITHOUT_BRC`.

  constexpr bool takes_basic_path() const { return is_basic_block && columns % isa::kRepeatFloats == 0; }

  /// The scratch of one row on A2: its statistics, one repeat, and the row itself if it must be widened.
  constexpr int64_t row_bytes() const {
    const int64_t block = isa::block_elements(statistics);
    const int64_t widened = dtype == Dtype::F32 ? 0 : columns + (takes_basic_path() ? 0 : block);
    return isa::kFloatBytes * (block + isa::kRepeatFloats + widened);
  }
};

constexpr isa::ScratchSizes softmax_flash_scratch_in_registers(const SoftmaxFlashProblem& p) {
  const int64_t block = isa::block_elements(p.statistics);
  const int64_t floats = p.dtype == Dtype::F32 ? round_up(p.rows, 64) + 2 * p.rows * block
                                               : round_up(2 * p.rows, 128) + p.rows * (2 * block + p.columns) +
                                                     (p.statistics == Dtype::F32 ? p.rows * block : 0);
  const int64_t min = isa::kFloatBytes * floats;
  const int64_t floor = std::min(min, p.row_bytes());
  if (p.updates) return {.min = min, .max = p.rows <= 2 ? min : p.rows * p.row_bytes(), .floor = floor, .span = min};
  isa::ScratchSizes sizes = isa::softmax_scratch_in_registers(p);
  if (p.takes_basic_path()) sizes.min = isa::softmax_scratch_in_registers(p, 4).min;
  // The vendor's example gives its first call, which does not update, only the scratch of one that does.
  sizes.floor = std::min(sizes.floor, floor);
  sizes.span = std::min(sizes.min, min);
  return sizes;
}

constexpr isa::ScratchSizes softmax_flash_scratch(Arch arch, const SoftmaxFlashProblem& p) {
  if (has(arch, cap::kLibraryInRegisters)) return softmax_flash_scratch_in_registers(p);
  const int64_t row = p.row_bytes();
  isa::ScratchSizes sizes{.min = row, .max = p.rows * row, .span = p.planned_rows * row};
  if (p.takes_basic_path()) {
    const int64_t basic_row = row + (p.columns == 1024 ? isa::kRepeatBytes : 0);
    int64_t rows = p.rows;
    while (p.rows % 8 == 0 && rows * p.columns >= 16384) rows /= 2;
    sizes.min = 8 * basic_row;
    sizes.max = rows * basic_row;
  } else if (p.has_packed_statistics) {
    sizes.min = row * std::min(isa::block_elements(p.dtype), p.rows);
  }
  return sizes;
}

inline constexpr isa::Contract<SoftmaxFlashProblem> kSoftmaxFlashV2{.name = "SoftmaxFlashV2",
                                                                    .dtypes = isa::kFloats,
                                                                    .scratch = softmax_flash_scratch,
                                                                    .in_place = isa::InPlace::Allowed};

/// The host has only the functions of `SoftMax` for it, and it needs no room for reductions.
inline constexpr isa::Contract<isa::SoftmaxProblem> kSimpleSoftMax{
    .name = "SimpleSoftMax",
    .dtypes = isa::kFloats,
    .scratch = [](Arch arch, const isa::SoftmaxProblem& p) -> isa::ScratchSizes {
      const isa::ScratchSizes sizes = isa::kSoftMax.scratch(arch, p);
      const bool widens = p.dtype != Dtype::F32 && !has(arch, cap::kLibraryInRegisters);
      return {.min = sizes.min, .max = sizes.max, .floor = widens ? isa::kFloatBytes * p.columns : 0};
    },
    .in_place = isa::InPlace::Allowed};

inline constexpr isa::Contract<SoftmaxFlashProblem> kLogSoftMax{
    .name = "LogSoftMax",
    .dtypes = isa::kFloats,
    .scratch = [](Arch arch, const SoftmaxFlashProblem& p) { return isa::kSoftMax.scratch(arch, p); },
    .in_place = isa::InPlace::Forbidden};

/// For a routine that takes as many rows at a time as its scratch holds, or as its tiling says.
constexpr isa::ScratchSizes scratch_by_row(const isa::SoftmaxProblem& p, int64_t floats) {
  const int64_t row = isa::kFloatBytes * floats;
  return {.min = row, .max = p.rows * row, .span = p.planned_rows * row};
}

inline constexpr isa::Contract<SoftmaxFlashProblem> kSoftmaxFlash{
    .name = "SoftmaxFlash",
    .dtypes = isa::kFloats,
    .scratch = [](Arch arch, const SoftmaxFlashProblem& p) -> isa::ScratchSizes {
      const int64_t block = isa::block_elements(p.statistics);
      isa::ScratchSizes sizes = isa::kSoftMax.scratch(arch, p);
      if (!p.updates) return sizes;
      if (!has(arch, cap::kLibraryInRegisters)) return scratch_by_row(p, 4 * block + 2 * p.columns);
      sizes.min = sizes.span = isa::kFloatBytes * p.rows * (block + p.columns);
      return sizes;
    },
    .in_place = isa::InPlace::Allowed};

inline constexpr isa::Contract<SoftmaxFlashProblem> kSoftmaxFlashV3{
    .name = "SoftmaxFlashV3",
    .dtypes = DtypeSet{Dtype::F16},
    .scratch = [](Arch arch, const SoftmaxFlashProblem& p) -> isa::ScratchSizes {
      if (has(arch, cap::kLibraryInRegisters)) {
        return {isa::kFloatBytes * p.rows * (isa::kRepeatFloats + p.columns + (p.updates ? isa::kBlockFloats : 0))};
      }
      isa::ScratchSizes sizes = scratch_by_row(p, 5 * isa::kBlockFloats + 2 * p.columns + isa::kRepeatFloats);
      // The host asks for two copies of each row, but the vendor's example leaves less room than that.
      sizes.span -= isa::kFloatBytes * p.planned_rows * p.columns;
      return sizes;
    },
    .in_place = isa::InPlace::Allowed};

struct SoftmaxGradProblem : isa::SoftmaxProblem {
  bool is_front = false;  ///< It stops at the sums of the rows.
};

constexpr isa::ScratchSizes softmax_grad_scratch(Arch arch, const SoftmaxGradProblem& p) {
  const int64_t block = isa::block_elements(p.dtype);
  const int64_t floats = p.dtype == Dtype::F32 ? (p.is_front ? 1 : 2) * block + p.columns : 2 * block + 3 * p.columns;
  const isa::ScratchSizes sizes = scratch_by_row(p, floats + isa::kRepeatFloats);
  if (!has(arch, cap::kLibraryInRegisters)) return sizes;
  return advised(isa::kFloatBytes * round_up(p.rows, isa::kBlockFloats), sizes.max);
}

inline constexpr isa::Contract<SoftmaxGradProblem> kSoftmaxGrad{"SoftmaxGrad", isa::kFloats, softmax_grad_scratch,
                                                                isa::InPlace::Allowed};
inline constexpr isa::Contract<SoftmaxGradProblem> kSoftmaxGradFront{"SoftmaxGradFront", isa::kFloats,
                                                                     softmax_grad_scratch, isa::InPlace::Allowed};

inline constexpr isa::Contract<> kAdjustSoftMaxRes{
    .name = "AdjustSoftMaxRes", .dtypes = isa::kFloats, .scratch = isa::no_scratch, .in_place = isa::InPlace::Fails};

/// Splits the rows into groups that fit the scratch. If the shape allows it, they are equal basic blocks.
template <class Tiling = AscendC::tiling::SoftMaxTiling>
constexpr Tiling softmax_tiling(const isa::SoftmaxProblem& p, int64_t row_bytes, int64_t scratch_bytes) {
  const auto rows = static_cast<uint32_t>(p.rows), columns = static_cast<uint32_t>(p.columns);
  const auto block = static_cast<uint32_t>(isa::block_elements(p.statistics));
  auto split = static_cast<uint32_t>(std::min(p.rows, scratch_bytes / row_bytes));
  if (split < rows && split > 8) split -= split % 8;
  if (split >= 8 && isa::is_basic_block(rows, columns)) {
    while (rows % split != 0) split -= 8;
    while (split % 16 == 0 && split * columns >= 16384) split /= 2;
  }
  const uint32_t tail = split == 0 ? 0 : rows % split;
  return {.srcM = rows,
          .srcK = columns,
          .srcSize = rows * columns,
          .outMaxM = rows,
          .outMaxK = block,
          .outMaxSize = rows * block,
          .splitM = split,
          .splitK = columns,
          .splitSize = split * columns,
          .reduceM = split,
          .reduceK = block,
          .reduceSize = split * block,
          .rangeM = split == 0 ? 0 : rows / split,
          .tailM = tail,
          .tailSplitSize = tail * columns,
          .tailReduceSize = tail * block};
}

constexpr SoftmaxFlashProblem softmax_problem(int64_t rows, int64_t columns, uint32_t data_size,
                                              uint32_t statistic_size, bool updates = false,
                                              bool is_basic_block = false, bool is_packed = false) {
  return {
      {{dtype_of_size(data_size), rows, columns}, dtype_of_size(statistic_size), is_basic_block}, updates, is_packed};
}

}  // namespace ascsim::ascendc
