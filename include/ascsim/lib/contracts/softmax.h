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

#ifdef ASCSIM_TILINGS
// clang-format off
struct SoftMaxTiling {
  ASCSIM_U32(srcM) ASCSIM_U32(srcK) ASCSIM_U32(srcSize) ASCSIM_U32(outMaxM) ASCSIM_U32(outMaxK) ASCSIM_U32(outMaxSize)
  ASCSIM_U32(splitM) ASCSIM_U32(splitK) ASCSIM_U32(splitSize) ASCSIM_U32(reduceM) ASCSIM_U32(reduceK)
  ASCSIM_U32(reduceSize) ASCSIM_U32(rangeM) ASCSIM_U32(tailM) ASCSIM_U32(tailSplitSize) ASCSIM_U32(tailReduceSize)
  ASCSIM_BYTES
};

struct LogSoftMaxTiling {
  ASCSIM_U32(srcM) ASCSIM_U32(srcK) ASCSIM_U32(srcSize) ASCSIM_U32(outMaxM) ASCSIM_U32(outMaxK) ASCSIM_U32(outMaxSize)
  ASCSIM_U32(splitM) ASCSIM_U32(splitK) ASCSIM_U32(splitSize) ASCSIM_U32(reduceM) ASCSIM_U32(reduceK)
  ASCSIM_U32(reduceSize) ASCSIM_U32(rangeM) ASCSIM_U32(tailM) ASCSIM_U32(tailSplitSize) ASCSIM_U32(tailReduceSize)
  ASCSIM_BYTES
};
// clang-format on
#endif  // ASCSIM_TILINGS

#ifdef ASCSIM_HOST_FUNCTIONS
namespace AscendC {
namespace {

SoftmaxFlashProblem softmax_of(const TensorShape& shape, uint32_t type_size, uint32_t statistic_size,
                               bool updates = false, bool is_basic_block = false, bool is_packed = false) {
  const isa::Problem data = matrix(shape, type_size);
  return softmax_problem(data.rows, data.columns, type_size, statistic_size, updates, is_basic_block, is_packed);
}

bool is_softmax(const isa::SoftmaxProblem& p, Call call) {
  const bool has_floats = isa::kFloats.contains(p.dtype) && isa::kFloats.contains(p.statistics);
  return expect(has_floats && p.rows > 0 && p.columns > 0, call, "a softmax takes one or more rows of half or float");
}

template <class Problem>
isa::ScratchSizes softmax_sizes(const isa::Contract<Problem>& contract, const std::type_identity_t<Problem>& p,
                                Call call) {
  return is_softmax(p, call) ? contract.scratch(arch_of(call), p) : isa::ScratchSizes{};
}

/// Every chip is tiled by what one row takes where the steps go through UB.
template <class Problem, class Tiling>
void tile_softmax(const isa::Contract<Problem>& contract, const std::type_identity_t<Problem>& p,
                  uint32_t scratch_bytes, Tiling& tiling, Call call) {
  const ascsim::Arch arch =
      *std::ranges::find_if(ascsim::kArchs, [](ascsim::Arch one) { return has(one, ascsim::cap::kStepsInUb); });
  if (is_softmax(p, call)) tiling = softmax_tiling<Tiling>(p, contract.scratch(arch, p).floor, scratch_bytes);
}

}  // namespace

uint32_t GetSoftMaxMaxTmpSize(const TensorShape& shape, uint32_t type_size, bool /*reuses_source*/, Call call = {}) {
  return narrow(softmax_sizes(isa::kSoftMax, softmax_of(shape, type_size, type_size), call).max);
}

uint32_t GetSoftMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool /*reuses_source*/, Call call = {}) {
  return narrow(softmax_sizes(isa::kSoftMax, softmax_of(shape, type_size, type_size), call).min);
}

void SoftMaxTilingFunc(const TensorShape& shape, uint32_t type_size, uint32_t scratch_bytes, SoftMaxTiling& tiling,
                       Call call = {}) {
  tile_softmax(isa::kSoftMax, softmax_of(shape, type_size, type_size), scratch_bytes, tiling, call);
}

bool IsBasicBlockInSoftMax(const SoftMaxTiling& tiling, uint32_t type_size = 2) {
  return isa::is_basic_block(tiling.splitM, tiling.splitK) && tiling.tailM % 8 == 0 &&
         tiling.splitK * type_size >= isa::kRepeatBytes;
}

uint32_t GetLogSoftMaxMaxTmpSize(const TensorShape& shape, uint32_t type_size, bool /*reuses_source*/, Call call = {}) {
  return narrow(softmax_sizes(kLogSoftMax, softmax_of(shape, type_size, type_size), call).max);
}

uint32_t GetLogSoftMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool /*reuses_source*/, Call call = {}) {
  return narrow(softmax_sizes(kLogSoftMax, softmax_of(shape, type_size, type_size), call).min);
}

void LogSoftMaxTilingFunc(const TensorShape& shape, uint32_t type_size, uint32_t scratch_bytes,
                          LogSoftMaxTiling& tiling, Call call = {}) {
  tile_softmax(kLogSoftMax, softmax_of(shape, type_size, type_size), scratch_bytes, tiling, call);
}

uint32_t GetSoftMaxGradMaxTmpSize(const TensorShape& shape, uint32_t type_size, bool is_front, bool /*reuses_source*/,
                                  Call call = {}) {
  return narrow(softmax_sizes(kSoftmaxGrad, {softmax_of(shape, type_size, type_size), is_front}, call).max);
}

uint32_t GetSoftMaxGradMinTmpSize(const TensorShape& shape, uint32_t type_size, bool is_front, bool /*reuses_source*/,
                                  Call call = {}) {
  return narrow(softmax_sizes(kSoftmaxGrad, {softmax_of(shape, type_size, type_size), is_front}, call).min);
}

void SoftMaxGradTilingFunc(const TensorShape& shape, uint32_t type_size, uint32_t scratch_bytes, SoftMaxTiling& tiling,
                           bool is_front = false, Call call = {}) {
  tile_softmax(kSoftmaxGrad, {softmax_of(shape, type_size, type_size), is_front}, scratch_bytes, tiling, call);
}

uint32_t GetSoftMaxFlashMaxTmpSize(const TensorShape& shape, uint32_t type_size, bool updates, bool /*reuses_source*/,
                                   Call call = {}) {
  return narrow(softmax_sizes(kSoftmaxFlash, softmax_of(shape, type_size, type_size, updates), call).max);
}

uint32_t GetSoftMaxFlashMinTmpSize(const TensorShape& shape, uint32_t type_size, bool updates, bool /*reuses_source*/,
                                   Call call = {}) {
  return narrow(softmax_sizes(kSoftmaxFlash, softmax_of(shape, type_size, type_size, updates), call).min);
}

void SoftMaxFlashTilingFunc(const TensorShape& shape, uint32_t type_size, uint32_t scratch_bytes, SoftMaxTiling& tiling,
                            bool updates = false, Call call = {}) {
  tile_softmax(kSoftmaxFlash, softmax_of(shape, type_size, type_size, updates), scratch_bytes, tiling, call);
}

uint32_t GetSoftMaxFlashV2MaxTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t statistic_size,
                                     bool updates, bool is_basic_block = false, bool is_packed = false,
                                     Call call = {}) {
  const auto problem = softmax_of(shape, type_size, statistic_size, updates, is_basic_block, is_packed);
  return narrow(softmax_sizes(kSoftmaxFlashV2, problem, call).max);
}

uint32_t GetSoftMaxFlashV2MinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t statistic_size,
                                     bool updates, bool is_basic_block = false, bool is_packed = false,
                                     Call call = {}) {
  const auto problem = softmax_of(shape, type_size, statistic_size, updates, is_basic_block, is_packed);
  return narrow(softmax_sizes(kSoftmaxFlashV2, problem, call).min);
}

void SoftMaxFlashV2TilingFunc(const TensorShape& shape, uint32_t type_size, uint32_t statistic_size,
                              uint32_t scratch_bytes, SoftMaxTiling& tiling, bool updates, bool is_basic_block = false,
                              bool is_packed = false, Call call = {}) {
  const auto problem = softmax_of(shape, type_size, statistic_size, updates, is_basic_block, is_packed);
  tile_softmax(kSoftmaxFlashV2, problem, scratch_bytes, tiling, call);
}

void GetSoftMaxFlashV3MaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t statistic_size,
                                    uint32_t& max, uint32_t& min, bool updates, bool /*is_basic_block*/ = false,
                                    Call call = {}) {
  answer(softmax_sizes(kSoftmaxFlashV3, softmax_of(shape, type_size, statistic_size, updates), call), max, min);
}

void SoftMaxFlashV3TilingFunc(const TensorShape& shape, uint32_t type_size, uint32_t statistic_size,
                              uint32_t scratch_bytes, SoftMaxTiling& tiling, bool updates,
                              bool /*is_basic_block*/ = false, Call call = {}) {
  tile_softmax(kSoftmaxFlashV3, softmax_of(shape, type_size, statistic_size, updates), scratch_bytes, tiling, call);
}

}  // namespace AscendC
#endif  // ASCSIM_HOST_FUNCTIONS
