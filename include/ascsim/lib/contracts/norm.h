#pragma once

#include "ascsim/detail/isa/library/rms_norm.h"
#include "ascsim/lib/contracts/common.h"

namespace ascsim::ascendc {

struct LayerNormProblem : isa::Problem {
  bool gives_rstd = true;
  Dtype weights = dtype;

  /// One float for each row.
  constexpr int64_t statistic_bytes() const { return round_up(isa::kFloatBytes * rows, isa::kBlockBytes); }
};

/// The form that gives means and variances of the data's dtype.
inline constexpr isa::Contract<LayerNormProblem> kLayerNorm{
    .name = "LayerNorm",
    .dtypes = isa::kFloats,
    .scratch = [](Arch, const LayerNormProblem& p) -> isa::ScratchSizes {
      const int64_t copies = p.dtype == Dtype::F32 && p.reuses_source ? 2 : 3;
      const auto bytes_for = [&](int64_t rows) {
        return copies * round_up(isa::kFloatBytes * rows * p.columns, isa::kBlockBytes) + 2 * p.statistic_bytes();
      };
      return {bytes_for(1), bytes_for(p.rows)};
    },
    .in_place = isa::InPlace::Allowed,
    .reuse_clobbers_source = {Dtype::F32}};

inline constexpr isa::Contract<LayerNormProblem> kDeepNorm{
    "DeepNorm", isa::kFloats, kLayerNorm.scratch, isa::InPlace::Forbidden, {Dtype::F32}};
inline constexpr int64_t kMaxDeepNormColumns = 2040;

inline constexpr isa::Contract<LayerNormProblem> kNormalize{
    .name = "Normalize",
    .dtypes = kFloatsAndBf16On950,
    .scratch = [](Arch arch, const LayerNormProblem& p) -> isa::ScratchSizes {
      if (has(arch, cap::kLibraryInRegisters)) return {};
      const int64_t row = 2 * isa::kFloatBytes * round_up(p.columns, isa::block_elements(p.dtype));
      return {.min = std::max(p.weights == Dtype::F32 ? row : 2 * row, p.statistic_bytes()),
              .max = (1 + round_up(p.rows, isa::kBlockFloats)) * row,
              .floor = row};
    },
    .in_place = isa::InPlace::Forbidden};

/// On A2 it keeps the variances, and gives the rest of its scratch to `Normalize`.
inline constexpr isa::Contract<LayerNormProblem> kLayerNormWithRstd{
    .name = "LayerNorm",
    .dtypes = kFloatsAndBf16On950,
    .scratch = [](Arch arch, const LayerNormProblem& p) -> isa::ScratchSizes {
      if (has(arch, cap::kLibraryInRegisters)) {
        const int64_t partials = round_up(ceil_div(p.columns, isa::kRepeatFloats), 128);
        return {isa::kFloatBytes * (partials + p.rows * (p.gives_rstd ? 1 : 2))};
      }
      const isa::ScratchSizes rest = kNormalize.scratch(arch, p);
      const int64_t variances = p.statistic_bytes();
      return {.min = variances + rest.min, .max = variances + rest.max, .floor = variances + rest.floor};
    },
    .in_place = isa::InPlace::Forbidden};

/// A row is one group of one image, with the padding of its channels.
inline constexpr isa::Contract<LayerNormProblem> kGroupNorm{
    "GroupNorm", isa::kFloats, kLayerNorm.scratch, isa::InPlace::Allowed, {Dtype::F32}};

/// The rows are the batch.
struct BatchNormProblem : isa::Problem {
  bool is_basic_block = false;
};

inline constexpr isa::Contract<BatchNormProblem> kBatchNorm{
    .name = "BatchNorm",
    .dtypes = isa::kFloats,
    .scratch = [](Arch, const BatchNormProblem& p) -> isa::ScratchSizes {
      const auto bytes_for = [&](int64_t columns) { return isa::kFloatBytes * (3 * p.rows * columns + 2 * p.columns); };
      return {bytes_for(p.is_basic_block ? isa::kRepeatFloats : isa::kBlockFloats), bytes_for(p.columns)};
    },
    .in_place = isa::InPlace::Allowed};

struct LayerNormGradProblem : isa::Problem {
  int64_t sequence = 1;  ///< The rows of one batch.
};

inline constexpr isa::Contract<LayerNormGradProblem> kLayerNormGrad{
    .name = "LayerNormGrad",
    .dtypes = isa::kFloats,
    .scratch = [](Arch arch, const LayerNormGradProblem& p) -> isa::ScratchSizes {
      const bool reuses = p.dtype == Dtype::F32 && p.reuses_source;
      const int64_t floats = isa::kFloatBytes * p.columns;
      if (has(arch, cap::kLibraryInRegisters)) return reuses ? isa::ScratchSizes{} : advised(2 * floats, 2 * floats);
      const int64_t row = (p.dtype != Dtype::F32 ? 9 : reuses ? 4 : 6) * p.columns * p.width();
      return {.min = p.sequence * row, .max = p.rows * row, .floor = row};
    },
    .in_place = isa::InPlace::Allowed,
    .reuse_clobbers_source = {Dtype::F32}};

inline constexpr isa::Contract<> kLayerNormGradBeta{
    .name = "LayerNormGradBeta",
    .dtypes = isa::kFloats,
    .scratch = [](Arch arch, const isa::Problem& p) -> isa::ScratchSizes {
      const int64_t row = (p.dtype != Dtype::F32 ? 4 : p.reuses_source ? 1 : 2) * isa::kFloatBytes * p.columns;
      return {.min = row, .max = p.rows * row, .floor = has(arch, cap::kLibraryInRegisters) ? 0 : row};
    },
    .in_place = isa::InPlace::Allowed,
    .reuse_clobbers_source = {Dtype::F32}};

inline constexpr isa::Contract<> kWelfordUpdate{
    .name = "WelfordUpdate",
    .dtypes = kFloatsAndBf16On950,
    .scratch = [](Arch arch, const isa::Problem& p) -> isa::ScratchSizes {
      if (has(arch, cap::kLibraryInRegisters)) return {};
      const int64_t piece = (p.dtype != Dtype::F32 ? 3 : p.reuses_source ? 1 : 2) * isa::kRepeatBytes;
      return in_pieces(piece, piece * ceil_div(p.rows * p.columns, isa::kRepeatFloats));
    },
    .in_place = isa::InPlace::Forbidden,
    .reuse_clobbers_source = {Dtype::F32}};

inline constexpr isa::Contract<> kWelfordFinalize{
    .name = "WelfordFinalize",
    .dtypes = DtypeSet{Dtype::F32},
    .scratch = [](Arch arch, const isa::Problem& p) -> isa::ScratchSizes {
      if (has(arch, cap::kLibraryInRegisters)) return advised(3 * isa::kRepeatBytes, 3 * isa::kRepeatBytes);
      const auto bytes_for = [](int64_t count) { return 2 * (isa::kRepeatBytes + isa::kFloatBytes * count); };
      return {.min = bytes_for(isa::kRepeatFloats),
              .max = bytes_for(std::max(p.rows * p.columns, isa::kRepeatFloats)),
              .floor = bytes_for(std::min(p.rows * p.columns, isa::kBlockFloats))};
    },
    .in_place = isa::InPlace::Forbidden};

}  // namespace ascsim::ascendc
