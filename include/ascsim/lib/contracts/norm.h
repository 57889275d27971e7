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

#ifdef ASCSIM_TILINGS
// clang-format off
struct RmsNormTiling {
  ASCSIM_U32(bLength) ASCSIM_U32(sLength) ASCSIM_U32(hLength) ASCSIM_U32(originalHLength)
  ASCSIM_FIELD(float, reciprocalOfHLength) ASCSIM_U32(mainBshLength) ASCSIM_U32(mainBsLength)
  ASCSIM_U32(mainBsLengthAlign) ASCSIM_U32(loopRound) ASCSIM_U32(inputTailPos) ASCSIM_U32(tailBshLength)
  ASCSIM_U32(tailBsLength) ASCSIM_BYTES
};

struct LayerNormTiling {
  ASCSIM_U32(bLength) ASCSIM_U32(sLength) ASCSIM_U32(hLength) ASCSIM_U32(originalHLength) ASCSIM_U32(inputXSize)
  ASCSIM_U32(meanVarSize) ASCSIM_U32(numberOfTmpBuf) ASCSIM_U32(meanTmpTensorPos) ASCSIM_U32(meanTmpTensorSize)
  ASCSIM_U32(varianceTmpTensorPos) ASCSIM_U32(varianceTmpTensorSize) ASCSIM_U32(tmpBufSize) ASCSIM_U32(oneTmpSize)
  ASCSIM_U32(firstTmpStartPos) ASCSIM_U32(secondTmpStartPos) ASCSIM_U32(thirdTmpStartPos) ASCSIM_U32(loopRound)
  ASCSIM_U32(inputRoundSize) ASCSIM_U32(inputTailSize) ASCSIM_U32(inputTailPos) ASCSIM_U32(meanVarRoundSize)
  ASCSIM_U32(meanVarTailSize) ASCSIM_U32(meanVarTailPos) ASCSIM_U32(bshCurLength) ASCSIM_U32(bsCurLength)
  ASCSIM_FIELD(float, lastDimValueBack) ASCSIM_BYTES
};

struct LayerNormSeparateTiling {
  ASCSIM_U32(aLength) ASCSIM_U32(rLength) ASCSIM_U32(halfAddRepeatTimes) ASCSIM_U32(rHeadLength)
  ASCSIM_FIELD(float, k2Rec) ASCSIM_FIELD(float, k2RRec) ASCSIM_U32(inputXSize) ASCSIM_U32(meanVarSize)
  ASCSIM_U32(numberOfTmpBuf) ASCSIM_U32(varianceTmpTensorPos) ASCSIM_U32(varianceTmpTensorSize) ASCSIM_U32(tmpBufSize)
  ASCSIM_U32(oneTmpSize) ASCSIM_U32(firstTmpStartPos) ASCSIM_U32(secondTmpStartPos) ASCSIM_U32(thirdTmpStartPos)
  ASCSIM_U32(loopRound) ASCSIM_U32(inputRoundSize) ASCSIM_U32(inputTailSize) ASCSIM_U32(inputTailPos)
  ASCSIM_U32(meanVarRoundSize) ASCSIM_U32(meanVarTailSize) ASCSIM_U32(meanVarTailPos) ASCSIM_U32(arCurLength)
  ASCSIM_U32(aCurLength) ASCSIM_FIELD(float, rValueBack) ASCSIM_BYTES
};

struct DeepNormTiling {
  ASCSIM_U32(bLength) ASCSIM_U32(sLength) ASCSIM_U32(hLength) ASCSIM_U32(originalHLength) ASCSIM_U32(inputXSize)
  ASCSIM_U32(meanVarSize) ASCSIM_U32(numberOfTmpBuf) ASCSIM_U32(meanTmpTensorPos) ASCSIM_U32(meanTmpTensorSize)
  ASCSIM_U32(varianceTmpTensorPos) ASCSIM_U32(varianceTmpTensorSize) ASCSIM_U32(tmpBufSize) ASCSIM_U32(oneTmpSize)
  ASCSIM_U32(firstTmpStartPos) ASCSIM_U32(secondTmpStartPos) ASCSIM_U32(thirdTmpStartPos) ASCSIM_U32(loopRound)
  ASCSIM_U32(inputRoundSize) ASCSIM_U32(inputTailSize) ASCSIM_U32(inputTailPos) ASCSIM_U32(meanVarRoundSize)
  ASCSIM_U32(meanVarTailSize) ASCSIM_U32(meanVarTailPos) ASCSIM_U32(bshCurLength) ASCSIM_U32(bsCurLength)
  ASCSIM_FIELD(float, lastDimValueBack) ASCSIM_BYTES
};

struct BatchNormTiling {
  ASCSIM_U32(originalBLength) ASCSIM_U32(meanVarSize) ASCSIM_U32(meanTmpTensorPos) ASCSIM_U32(varianceTmpTensorPos)
  ASCSIM_U32(tmpBufSize) ASCSIM_U32(oneTmpSize) ASCSIM_U32(firstTmpStartPos) ASCSIM_U32(secondTmpStartPos)
  ASCSIM_U32(thirdTmpStartPos) ASCSIM_U32(loopRound) ASCSIM_U32(inputTailSize) ASCSIM_U32(inputTailPos)
  ASCSIM_U32(meanVarTailSize) ASCSIM_U32(meanVarTailPos) ASCSIM_U32(bshCurLength) ASCSIM_U32(shCurLength)
  ASCSIM_FIELD(float, firstDimValueBack) ASCSIM_U32(castHalfRepStride) ASCSIM_U32(shCurLengthBlockNum)
  ASCSIM_U32(castHalfOutRepStride) ASCSIM_BYTES
};

struct GroupNormTiling {
  ASCSIM_U32(n) ASCSIM_U32(c) ASCSIM_U32(hw) ASCSIM_U32(g) ASCSIM_U32(d) ASCSIM_U32(hwAlignSize)
  ASCSIM_U32(dhwAlignSize) ASCSIM_U32(inputXSize) ASCSIM_U32(meanVarSize) ASCSIM_U32(numberOfTmpBuf)
  ASCSIM_U32(meanTmpTensorPos) ASCSIM_U32(meanTmpTensorSize) ASCSIM_U32(varianceTmpTensorPos)
  ASCSIM_U32(varianceTmpTensorSize) ASCSIM_U32(tmpBufSize) ASCSIM_U32(oneTmpSize) ASCSIM_U32(firstTmpStartPos)
  ASCSIM_U32(secondTmpStartPos) ASCSIM_U32(thirdTmpStartPos) ASCSIM_U32(loopRound) ASCSIM_U32(inputRoundSize)
  ASCSIM_U32(inputTailSize) ASCSIM_U32(inputTailPos) ASCSIM_U32(meanVarRoundSize) ASCSIM_U32(meanVarTailSize)
  ASCSIM_U32(meanVarTailPos) ASCSIM_U32(bshCurLength) ASCSIM_U32(bsCurLength) ASCSIM_FIELD(float, factor)
  ASCSIM_FIELD(bool, smallShape) ASCSIM_BYTES
};

struct LayerNormGradTiling {
  ASCSIM_U32(stackBufferSize) ASCSIM_U32(bLength) ASCSIM_U32(sLength) ASCSIM_U32(hLength) ASCSIM_U32(originalHLength)
  ASCSIM_U32(oneCalSize) ASCSIM_U32(nohCalSize) ASCSIM_U32(loopNum) ASCSIM_U32(tailSize) ASCSIM_U32(nohTailSize)
  ASCSIM_U32(tmpTensorBSHPos) ASCSIM_U32(tmpTensorBSHSize) ASCSIM_U32(pdVarTensorPos) ASCSIM_U32(pdVarTensorSize)
  ASCSIM_U32(pdMeanTensorPos) ASCSIM_U32(pdMeanTensorSize) ASCSIM_U32(x1TensorPos) ASCSIM_U32(x1TensorSize)
  ASCSIM_U32(x2TensorPos) ASCSIM_U32(x2TensorSize) ASCSIM_U32(x3TensorPos) ASCSIM_U32(x3TensorSize)
  ASCSIM_U32(tmpTensorPos) ASCSIM_U32(tmpTensorSize) ASCSIM_U32(tmpTensor1Pos) ASCSIM_U32(tmpTensor1Size)
  ASCSIM_U32(tmpTensor2Pos) ASCSIM_U32(tmpTensor2Size) ASCSIM_U32(lastDimValueBack) ASCSIM_U32(lastDimValueBackMulTwo)
  ASCSIM_BYTES
};

struct LayerNormGradBetaTiling {
  ASCSIM_U32(stackBufferSize) ASCSIM_U32(bLength) ASCSIM_U32(sLength) ASCSIM_U32(hLength) ASCSIM_U32(originalHLength)
  ASCSIM_U32(bshLength) ASCSIM_U32(bsLength) ASCSIM_U32(oneCalSize) ASCSIM_U32(numberOfTmpBuf) ASCSIM_U32(loopRound)
  ASCSIM_U32(inputTailSize) ASCSIM_U32(inputTailPos) ASCSIM_U32(bsTailSize) ASCSIM_U32(bshCurLength)
  ASCSIM_U32(bsCurLength) ASCSIM_U32(gammaTempTensorPos) ASCSIM_U32(betaTempTensorPos) ASCSIM_U32(inputDyTmpTensorPos)
  ASCSIM_U32(resForGammaTmpTensorPos) ASCSIM_U32(reserved) ASCSIM_BYTES
};
// clang-format on
#endif  // ASCSIM_TILINGS

#ifdef ASCSIM_HOST_FUNCTIONS
#include <bit>

namespace AscendC {
namespace {

/// Of [B, S, H, ...].
isa::Problem tokens(const TensorShape& shape, uint32_t type_size, bool reuses_source) {
  return {dtype_of_size(type_size), shape.GetDim(0) * shape.GetDim(1), shape.GetDim(2), reuses_source};
}

bool has_tokens(const TensorShape& shape, Call call) {
  return expect(has_rank(shape, 3, SIZE_MAX), call, "the shape must be [B, S, H]");
}
bool is_matrix(const TensorShape& shape, Call call) {
  return expect(has_rank(shape, 2, SIZE_MAX), call, "the shape must be [A, R]");
}

template <class Tiling>
Tiling token_tiling(const TensorShape& shape) {
  Tiling tiling;
  tiling.bLength = size_at(shape, 0);
  tiling.sLength = size_at(shape, 1);
  tiling.hLength = size_at(shape, 2);
  tiling.originalHLength = size_at(shape, shape.GetDimNum() > 3 ? 3 : 2);
  return tiling;
}

BatchNormProblem batch_of(const TensorShape& padded, const TensorShape& original, uint32_t type_size,
                          bool is_basic_block) {
  return {{dtype_of_size(type_size), original.GetDim(0), padded.GetDim(1) * padded.GetDim(2)}, is_basic_block};
}

bool has_groups(const TensorShape& shape, uint32_t groups, Call call) {
  return expect(has_rank(shape, 4, 4) && groups != 0 && shape.GetDim(1) % groups == 0, call,
                "GroupNorm takes [N, C, H, W], and a number of groups that divides C");
}

int64_t padded_area(const TensorShape& shape, uint32_t type_size) {
  return ascsim::round_up(shape.GetDim(2) * shape.GetDim(3), isa::block_elements(dtype_of_size(type_size)));
}

}  // namespace

bool GetRmsNormMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t& max, uint32_t& min,
                             bool is_basic_block = false, Call call = {}) {
  const isa::RmsNormProblem problem{matrix(shape, type_size)};
  if (is_basic_block && !isa::is_basic_block(problem.rows, problem.columns)) return false;
  answer(isa::kRmsNorm.scratch(arch_of(call), problem), max, min);
  return true;
}

bool GetRmsNormTilingInfo(const TensorShape& padded, const TensorShape& original, uint32_t scratch_bytes,
                          uint32_t type_size, RmsNormTiling& tiling, bool is_basic_block = false) {
  const isa::RmsNormProblem problem{matrix(padded, type_size)};
  const isa::Problem data = matrix(original, type_size);
  if (!has_rank(padded, 3, 3) || scratch_bytes < problem.bytes_for(1)) return false;
  if (is_basic_block && !isa::is_basic_block(data.rows, data.columns)) return false;
  const uint32_t rows = narrow(problem.rows), pitch = narrow(problem.columns);
  uint32_t at_once = narrow(std::min(problem.rows, isa::kMax8));
  while (problem.bytes_for(at_once) > scratch_bytes) --at_once;
  tiling = {.bLength = size_at(padded, 0),
            .sLength = size_at(padded, 1),
            .hLength = pitch,
            .originalHLength = narrow(data.columns),
            .reciprocalOfHLength = inverse(data.columns),
            .mainBshLength = at_once * pitch,
            .mainBsLength = at_once,
            .mainBsLengthAlign = narrow(ascsim::round_up(at_once, isa::kBlockFloats)),
            .loopRound = rows / at_once,
            .inputTailPos = (rows - rows % at_once) * pitch,
            .tailBshLength = rows % at_once * pitch,
            .tailBsLength = rows % at_once};
  return true;
}

/// The shape is [B, S, H], and may have the H without padding as a fourth size.
void GetLayerNormMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source, uint32_t& max,
                               uint32_t& min, Call call = {}) {
  if (has_tokens(shape, call))
    answer(kLayerNorm.scratch(arch_of(call), {tokens(shape, type_size, reuses_source)}), max, min);
}

void GetLayerNormNDTilingInfo(const TensorShape& shape, uint32_t scratch_bytes, uint32_t /*type_size*/,
                              bool /*reuses_source*/, LayerNormTiling& tiling, Call call = {}) {
  if (!has_tokens(shape, call)) return;
  tiling = token_tiling<LayerNormTiling>(shape);
  tiling.meanVarSize = tiling.bLength * tiling.sLength;
  tiling.inputXSize = tiling.meanVarSize * tiling.hLength;
  tiling.tmpBufSize = scratch_bytes / isa::kFloatBytes;
  tiling.lastDimValueBack = inverse(tiling.originalHLength);
}

void GetLayerNormNDTillingInfo(const TensorShape& shape, uint32_t scratch_bytes, uint32_t type_size, bool reuses_source,
                               LayerNormTiling& tiling, Call call = {}) {
  GetLayerNormNDTilingInfo(shape, scratch_bytes, type_size, reuses_source, tiling, call);
}

void GetLayerNormMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool /*reuses_source*/, bool gives_rstd,
                               bool /*gives_only_output*/, uint32_t& max, uint32_t& min, Call call = {}) {
  const LayerNormProblem problem{{dtype_of_size(type_size), shape.GetDim(0), shape.GetDim(1)}, gives_rstd};
  if (is_matrix(shape, call)) answer(kLayerNormWithRstd.scratch(arch_of(call), problem), max, min);
}

void GetLayerNormNDTilingInfo(const TensorShape& shape, uint32_t scratch_bytes, uint32_t /*type_size*/,
                              bool /*reuses_source*/, bool /*gives_rstd*/, LayerNormSeparateTiling& tiling,
                              Call call = {}) {
  if (!is_matrix(shape, call)) return;
  const uint32_t rows = size_at(shape, 0), columns = size_at(shape, 1);
  tiling = {.aLength = rows,
            .rLength = columns,
            .rHeadLength = std::bit_floor(columns),
            .inputXSize = rows * columns,
            .meanVarSize = rows,
            .tmpBufSize = narrow(scratch_bytes / isa::kFloatBytes),
            .rValueBack = inverse(columns)};
}

void GetNormalizeMaxMinTmpSize(const TensorShape& shape, uint32_t weight_size, uint32_t type_size,
                               bool /*reuses_source*/, bool gives_rstd, bool /*gives_only_output*/, uint32_t& max,
                               uint32_t& min, Call call = {}) {
  const LayerNormProblem problem{matrix(shape, type_size), gives_rstd, dtype_of_size(weight_size)};
  if (is_matrix(shape, call)) answer(kNormalize.scratch(arch_of(call), problem), max, min);
}

bool GetDeepNormMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source, bool is_basic_block,
                              uint32_t& max, uint32_t& min, Call call = {}) {
  const LayerNormProblem problem{tokens(shape, type_size, reuses_source)};
  if (!has_tokens(shape, call) || (is_basic_block && !isa::is_basic_block(problem.rows, problem.columns))) return false;
  answer(kDeepNorm.scratch(arch_of(call), problem), max, min);
  return true;
}

bool GetDeepNormTilingInfo(const TensorShape& padded, const TensorShape& original, uint32_t scratch_bytes,
                           uint32_t type_size, bool reuses_source, bool is_basic_block, DeepNormTiling& tiling,
                           Call call = {}) {
  uint32_t max = 0, min = 0;
  if (!GetDeepNormMaxMinTmpSize(padded, type_size, reuses_source, is_basic_block, max, min, call)) return false;
  const uint32_t pitch = size_at(padded, 2), columns = size_at(original, 2);
  const bool has_same_rows = padded.GetDim(0) == original.GetDim(0) && padded.GetDim(1) == original.GetDim(1);
  const bool fits = pitch * type_size % isa::kBlockBytes == 0 && pitch <= kMaxDeepNormColumns && scratch_bytes >= min;
  if (!has_same_rows || !fits || columns == 0 || columns > pitch || (is_basic_block && columns != pitch)) return false;
  tiling = token_tiling<DeepNormTiling>(padded);
  tiling.originalHLength = columns;
  tiling.meanVarSize = tiling.bLength * tiling.sLength;
  tiling.inputXSize = tiling.meanVarSize * pitch;
  tiling.tmpBufSize = scratch_bytes / isa::kFloatBytes;
  tiling.lastDimValueBack = inverse(columns);
  return true;
}

bool GetBatchNormMaxMinTmpSize(const TensorShape& padded, const TensorShape& original, uint32_t type_size,
                               bool /*reuses_source*/, uint32_t& max, uint32_t& min, bool is_basic_block = false,
                               Call call = {}) {
  const BatchNormProblem problem = batch_of(padded, original, type_size, is_basic_block);
  if (!has_tokens(padded, call) || !has_tokens(original, call)) return false;
  if (is_basic_block && !isa::is_basic_block(problem.rows, problem.columns)) return false;
  answer(kBatchNorm.scratch(arch_of(call), problem), max, min);
  return true;
}

bool GetBatchNormNDTilingInfo(const TensorShape& padded, const TensorShape& original, uint32_t scratch_bytes,
                              uint32_t type_size, bool reuses_source, BatchNormTiling& tiling,
                              bool is_basic_block = false, Call call = {}) {
  uint32_t max = 0, min = 0;
  if (!GetBatchNormMaxMinTmpSize(padded, original, type_size, reuses_source, max, min, is_basic_block, call) ||
      scratch_bytes < min) {
    return false;
  }
  const BatchNormProblem problem = batch_of(padded, original, type_size, is_basic_block);
  tiling = {.originalBLength = narrow(problem.rows),
            .meanVarSize = narrow(problem.columns),
            .tmpBufSize = narrow(scratch_bytes / isa::kFloatBytes),
            .firstDimValueBack = inverse(problem.rows)};
  return true;
}

void GetGroupNormMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source, uint32_t groups,
                               uint32_t& max, uint32_t& min, Call call = {}) {
  if (!has_groups(shape, groups, call)) return;
  const int64_t group = shape.GetDim(1) / groups * padded_area(shape, type_size);
  const LayerNormProblem problem{{dtype_of_size(type_size), shape.GetDim(0) * groups, group, reuses_source}};
  answer(kGroupNorm.scratch(arch_of(call), problem), max, min);
}

void GetGroupNormNDTilingInfo(const TensorShape& shape, uint32_t scratch_bytes, uint32_t type_size,
                              bool /*reuses_source*/, uint32_t groups, GroupNormTiling& tiling, Call call = {}) {
  if (!has_groups(shape, groups, call)) return;
  const uint32_t images = size_at(shape, 0), channels = size_at(shape, 1), area = size_at(shape, 2) * size_at(shape, 3);
  const uint32_t pitch = narrow(padded_area(shape, type_size)), depth = channels / groups;
  tiling = {.n = images,
            .c = channels,
            .hw = area,
            .g = groups,
            .d = depth,
            .hwAlignSize = pitch,
            .dhwAlignSize = depth * pitch,
            .inputXSize = images * channels * pitch,
            .meanVarSize = images * groups,
            .tmpBufSize = narrow(scratch_bytes / isa::kFloatBytes),
            .factor = inverse(depth * area)};
}

void GetLayerNormGradMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source, uint32_t& max,
                                   uint32_t& min, Call call = {}) {
  const LayerNormGradProblem problem{tokens(shape, type_size, reuses_source), shape.GetDim(1)};
  if (has_tokens(shape, call)) answer(kLayerNormGrad.scratch(arch_of(call), problem), max, min);
}

void GetLayerNormGradNDTilingInfo(const TensorShape& shape, uint32_t scratch_bytes, uint32_t /*type_size*/,
                                  bool /*reuses_source*/, LayerNormGradTiling& tiling, Call call = {}) {
  if (!has_tokens(shape, call)) return;
  tiling = token_tiling<LayerNormGradTiling>(shape);
  tiling.stackBufferSize = scratch_bytes;
}

void GetLayerNormGradBetaMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source, uint32_t& max,
                                       uint32_t& min, Call call = {}) {
  if (has_tokens(shape, call))
    answer(kLayerNormGradBeta.scratch(arch_of(call), tokens(shape, type_size, reuses_source)), max, min);
}

void GetLayerNormGradBetaNDTilingInfo(const TensorShape& shape, uint32_t scratch_bytes, uint32_t /*type_size*/,
                                      bool /*reuses_source*/, LayerNormGradBetaTiling& tiling, Call call = {}) {
  if (!has_tokens(shape, call)) return;
  tiling = token_tiling<LayerNormGradBetaTiling>(shape);
  tiling.stackBufferSize = scratch_bytes / isa::kFloatBytes;
  tiling.bsLength = tiling.bLength * tiling.sLength;
  tiling.bshLength = tiling.bsLength * tiling.hLength;
}

void GetWelfordUpdateMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t /*statistic_size*/,
                                   bool reuses_source, bool /*is_in_place*/, uint32_t& max, uint32_t& min,
                                   Call call = {}) {
  answer(kWelfordUpdate.scratch(arch_of(call), matrix(shape, type_size, reuses_source)), max, min);
}

void GetWelfordFinalizeMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool /*reuses_source*/,
                                     uint32_t& max, uint32_t& min, Call call = {}) {
  answer(kWelfordFinalize.scratch(arch_of(call), matrix(shape, type_size)), max, min);
}

}  // namespace AscendC
#endif  // ASCSIM_HOST_FUNCTIONS
