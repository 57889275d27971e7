#pragma once

#include "ascsim/detail/isa/library/softmax.h"
#include "ascsim/lib/contracts/host.h"

namespace AscendC {

namespace tiling {

struct SoftMaxTiling {
  uint32_t srcM = 0, srcK = 0, srcSize = 0, outMaxM = 0, outMaxK = 0, outMaxSize = 0;
  uint32_t splitM = 0, splitK = 0, splitSize = 0, reduceM = 0, reduceK = 0, reduceSize = 0;
  uint32_t rangeM = 0, tailM = 0, tailSplitSize = 0, tailReduceSize = 0;
};

}  // namespace tiling

struct SoftMaxShapeInfo {
  uint32_t srcM = 0, srcK = 0, oriSrcM = 0, oriSrcK = 0;
};

}  // namespace AscendC

using AscendC::tiling::SoftMaxTiling;

namespace optiling {
using ::SoftMaxTiling;
}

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
  if (!p.updates) {
    isa::ScratchSizes sizes = isa::softmax_scratch_in_registers(p);
    if (p.takes_basic_path()) sizes.min = sizes.span = isa::softmax_scratch_in_registers(p, 4).min;
    return sizes;
  }
  const int64_t block = isa::block_elements(p.statistics);
  const int64_t floats = p.dtype == Dtype::F32 ? round_up(p.rows, 64) + 2 * p.rows * block
                                               : round_up(2 * p.rows, 128) + p.rows * (2 * block + p.columns) +
                                                     (p.statistics == Dtype::F32 ? p.rows * block : 0);
  const int64_t min = isa::kFloatBytes * floats;
  return {.min = min,
          .max = p.rows <= 2 ? min : p.rows * p.row_bytes(),
          .floor = std::min(min, p.row_bytes()),
          .span = min};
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

inline constexpr isa::Contract<> kAdjustSoftMaxRes{
    .name = "AdjustSoftMaxRes", .dtypes = isa::kFloats, .scratch = isa::no_scratch, .in_place = isa::InPlace::Fails};

/// Splits the rows into groups that fit the scratch.
constexpr SoftMaxTiling softmax_tiling(const isa::SoftmaxProblem& p, int64_t row_bytes, int64_t scratch_bytes) {
  const auto rows = static_cast<uint32_t>(p.rows), columns = static_cast<uint32_t>(p.columns);
  const auto block = static_cast<uint32_t>(isa::block_elements(p.statistics));
  auto split = static_cast<uint32_t>(std::min(p.rows, scratch_bytes / row_bytes));
  if (split < rows && split > 8) split -= split % 8;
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

namespace AscendC {

inline uint32_t GetSoftMaxMinTmpSize(asim::HostShape shape, uint32_t type_size, bool /*reuses_source*/) {
  const auto problem = asim::softmax_problem(shape.rows, shape.columns, type_size, type_size);
  return static_cast<uint32_t>(asim::isa::kSoftMax.scratch(asim::host_arch(), problem).min);
}

inline uint32_t GetSoftMaxMaxTmpSize(asim::HostShape shape, uint32_t type_size, bool /*reuses_source*/) {
  const auto problem = asim::softmax_problem(shape.rows, shape.columns, type_size, type_size);
  return static_cast<uint32_t>(asim::isa::kSoftMax.scratch(asim::host_arch(), problem).max);
}

inline void SoftMaxTilingFunc(asim::HostShape shape, uint32_t type_size, uint32_t scratch_bytes,
                              SoftMaxTiling& tiling) {
  const auto problem = asim::softmax_problem(shape.rows, shape.columns, type_size, type_size);
  tiling = asim::softmax_tiling(problem, asim::isa::kSoftMax.scratch(asim::host_arch(), problem).floor, scratch_bytes);
}

inline uint32_t GetSoftMaxFlashV2MinTmpSize(asim::HostShape shape, uint32_t data_size, uint32_t statistic_size,
                                            bool updates, bool is_basic_block = false, bool is_packed = false) {
  const auto problem =
      asim::softmax_problem(shape.rows, shape.columns, data_size, statistic_size, updates, is_basic_block, is_packed);
  return static_cast<uint32_t>(asim::kSoftmaxFlashV2.scratch(asim::host_arch(), problem).min);
}

inline uint32_t GetSoftMaxFlashV2MaxTmpSize(asim::HostShape shape, uint32_t data_size, uint32_t statistic_size,
                                            bool updates, bool is_basic_block = false, bool is_packed = false) {
  const auto problem =
      asim::softmax_problem(shape.rows, shape.columns, data_size, statistic_size, updates, is_basic_block, is_packed);
  return static_cast<uint32_t>(asim::kSoftmaxFlashV2.scratch(asim::host_arch(), problem).max);
}

inline void SoftMaxFlashV2TilingFunc(asim::HostShape shape, uint32_t data_size, uint32_t statistic_size,
                                     uint32_t scratch_bytes, SoftMaxTiling& tiling, bool updates,
                                     bool is_basic_block = false, bool is_packed = false) {
  const auto problem =
      asim::softmax_problem(shape.rows, shape.columns, data_size, statistic_size, updates, is_basic_block, is_packed);
  tiling = asim::softmax_tiling(problem, problem.row_bytes(), scratch_bytes);
}

/// The form that a kernel calls.
constexpr SoftMaxTiling SoftMaxFlashV2TilingFunc(const SoftMaxShapeInfo& shape, uint32_t data_size,
                                                 uint32_t statistic_size, uint32_t scratch_bytes, bool updates = false,
                                                 bool is_basic_block = false, bool /*is_nz*/ = false,
                                                 bool is_packed = false) {
  const auto problem =
      asim::softmax_problem(shape.srcM, shape.srcK, data_size, statistic_size, updates, is_basic_block, is_packed);
  return asim::softmax_tiling(problem, problem.row_bytes(), scratch_bytes);
}

inline bool IsBasicBlockInSoftMax(const SoftMaxTiling& tiling, uint32_t type_size = 2) {
  return asim::isa::is_basic_block(tiling.splitM, tiling.splitK) && tiling.tailM % 8 == 0 &&
         tiling.splitK * type_size >= asim::isa::kRepeatBytes;
}

}  // namespace AscendC
