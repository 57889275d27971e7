#pragma once

#include "ascsim/detail/isa/library/rms_norm.h"
#include "ascsim/lib/contracts/host.h"

namespace AscendC::tiling {

struct RmsNormTiling {
  uint32_t bLength = 0, sLength = 0, hLength = 0, originalHLength = 0;
  float reciprocalOfHLength = 0;
  uint32_t mainBshLength = 0, mainBsLength = 0, mainBsLengthAlign = 0, loopRound = 0;
  uint32_t inputTailPos = 0, tailBshLength = 0, tailBsLength = 0;
};

// The two tilings of LayerNorm have the vendor's fields. Those that lay out its scratch stay 0 here.

struct LayerNormTiling {
  uint32_t bLength = 0, sLength = 0, hLength = 0, originalHLength = 0, inputXSize = 0, meanVarSize = 0;
  uint32_t numberOfTmpBuf = 0, meanTmpTensorPos = 0, meanTmpTensorSize = 0, varianceTmpTensorPos = 0;
  uint32_t varianceTmpTensorSize = 0, tmpBufSize = 0, oneTmpSize = 0, firstTmpStartPos = 0, secondTmpStartPos = 0;
  uint32_t thirdTmpStartPos = 0, loopRound = 0, inputRoundSize = 0, inputTailSize = 0, inputTailPos = 0;
  uint32_t meanVarRoundSize = 0, meanVarTailSize = 0, meanVarTailPos = 0, bshCurLength = 0, bsCurLength = 0;
  float lastDimValueBack = 0;
};

struct LayerNormSeparateTiling {
  uint32_t aLength = 0, rLength = 0, halfAddRepeatTimes = 0, rHeadLength = 0;
  float k2Rec = 0, k2RRec = 0;
  uint32_t inputXSize = 0, meanVarSize = 0, numberOfTmpBuf = 0, varianceTmpTensorPos = 0, varianceTmpTensorSize = 0;
  uint32_t tmpBufSize = 0, oneTmpSize = 0, firstTmpStartPos = 0, secondTmpStartPos = 0, thirdTmpStartPos = 0;
  uint32_t loopRound = 0, inputRoundSize = 0, inputTailSize = 0, inputTailPos = 0, meanVarRoundSize = 0;
  uint32_t meanVarTailSize = 0, meanVarTailPos = 0, arCurLength = 0, aCurLength = 0;
  float rValueBack = 0;
};

}  // namespace AscendC::tiling

using AscendC::tiling::LayerNormSeparateTiling, AscendC::tiling::LayerNormTiling, AscendC::tiling::RmsNormTiling;

namespace optiling {
using ::LayerNormSeparateTiling, ::LayerNormTiling, ::RmsNormTiling;
}

namespace ascsim::ascendc {

struct LayerNormProblem : isa::Problem {
  bool gives_rstd = true;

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

inline constexpr isa::Contract<LayerNormProblem> kLayerNormWithRstd{
    .name = "LayerNorm",
    .dtypes = {isa::kFloats, isa::kFloats | DtypeSet{Dtype::BF16}},
    .scratch = [](Arch arch, const LayerNormProblem& p) -> isa::ScratchSizes {
      if (has(arch, cap::kLibraryInRegisters)) {
        const int64_t partials = round_up(ceil_div(p.columns, isa::kRepeatFloats), 128);
        return {isa::kFloatBytes * (partials + p.rows * (p.gives_rstd ? 1 : 2))};
      }
      const int64_t row = 2 * isa::kFloatBytes * round_up(p.columns, isa::block_elements(p.dtype));
      return {row + p.statistic_bytes(), p.rows * row + p.statistic_bytes()};
    },
    .in_place = isa::InPlace::Forbidden};

}  // namespace ascsim::ascendc

namespace AscendC {

inline bool GetRmsNormMaxMinTmpSize(asim::HostShape shape, uint32_t type_size, uint32_t& max, uint32_t& min,
                                    bool is_basic_block = false) {
  if (is_basic_block && !asim::isa::is_basic_block(shape.rows, shape.columns)) return false;
  const asim::isa::RmsNormProblem problem{{asim::dtype_of_size(type_size), shape.rows, shape.columns}};
  asim::answer(asim::isa::kRmsNorm.scratch(asim::host_arch(), problem), max, min);
  return true;
}

inline bool GetRmsNormTilingInfo(asim::HostShape padded, asim::HostShape original, uint32_t scratch_bytes,
                                 uint32_t type_size, RmsNormTiling& tiling, bool is_basic_block = false) {
  const asim::isa::RmsNormProblem problem{{asim::dtype_of_size(type_size), padded.rows, padded.columns}};
  if (padded.rank != 3 || padded.rows <= 0 || padded.columns <= 0 || scratch_bytes < problem.bytes_for(1)) return false;
  if (is_basic_block && !asim::isa::is_basic_block(original.rows, original.columns)) return false;
  const auto rows = static_cast<uint32_t>(padded.rows), pitch = static_cast<uint32_t>(padded.columns);
  auto at_once = static_cast<uint32_t>(std::min(padded.rows, asim::isa::kMax8));
  while (problem.bytes_for(at_once) > scratch_bytes) --at_once;
  tiling = {.bLength = static_cast<uint32_t>(padded.first[0]),
            .sLength = static_cast<uint32_t>(padded.first[1]),
            .hLength = pitch,
            .originalHLength = static_cast<uint32_t>(original.columns),
            .reciprocalOfHLength = 1.0F / static_cast<float>(original.columns),
            .mainBshLength = at_once * pitch,
            .mainBsLength = at_once,
            .mainBsLengthAlign = static_cast<uint32_t>(ascsim::round_up(at_once, asim::isa::kBlockFloats)),
            .loopRound = rows / at_once,
            .inputTailPos = (rows - rows % at_once) * pitch,
            .tailBshLength = rows % at_once * pitch,
            .tailBsLength = rows % at_once};
  return true;
}

/// The shape is [B, S, H], and may have the H without padding as a fourth size.
inline void GetLayerNormMaxMinTmpSize(asim::HostShape shape, uint32_t type_size, bool reuses_source, uint32_t& max,
                                      uint32_t& min) {
  const asim::LayerNormProblem problem{
      {asim::dtype_of_size(type_size), shape.first[0] * shape.first[1], shape.first[2], reuses_source}};
  asim::answer(asim::kLayerNorm.scratch(asim::host_arch(), problem), max, min);
}

inline void GetLayerNormMaxMinTmpSize(asim::HostShape shape, uint32_t type_size, bool /*reuses_source*/,
                                      bool gives_rstd, bool /*gives_only_output*/, uint32_t& max, uint32_t& min) {
  const asim::LayerNormProblem problem{{asim::dtype_of_size(type_size), shape.first[0], shape.first[1]}, gives_rstd};
  asim::answer(asim::kLayerNormWithRstd.scratch(asim::host_arch(), problem), max, min);
}

inline void GetLayerNormNDTilingInfo(asim::HostShape shape, uint32_t /*scratch_bytes*/, uint32_t /*type_size*/,
                                     bool /*reuses_source*/, LayerNormTiling& tiling) {
  const auto size = [&](int axis) { return static_cast<uint32_t>(shape.first[axis]); };
  tiling = {.bLength = size(0),
            .sLength = size(1),
            .hLength = size(2),
            .originalHLength = static_cast<uint32_t>(shape.columns),
            .inputXSize = size(0) * size(1) * size(2),
            .meanVarSize = size(0) * size(1),
            .lastDimValueBack = 1.0F / static_cast<float>(shape.columns)};
}

/// The vendor's older spelling.
inline void GetLayerNormNDTillingInfo(asim::HostShape shape, uint32_t scratch_bytes, uint32_t type_size,
                                      bool reuses_source, LayerNormTiling& tiling) {
  GetLayerNormNDTilingInfo(shape, scratch_bytes, type_size, reuses_source, tiling);
}

inline void GetLayerNormNDTilingInfo(asim::HostShape shape, uint32_t /*scratch_bytes*/, uint32_t /*type_size*/,
                                     bool /*reuses_source*/, bool /*gives_rstd*/, LayerNormSeparateTiling& tiling) {
  const auto rows = static_cast<uint32_t>(shape.first[0]), columns = static_cast<uint32_t>(shape.first[1]);
  tiling = {.aLength = rows,
            .rLength = columns,
            .inputXSize = rows * columns,
            .meanVarSize = rows,
            .rValueBack = 1.0F / static_cast<float>(columns)};
}

}  // namespace AscendC
