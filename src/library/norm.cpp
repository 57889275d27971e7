#include "ascsim/lib/contracts/norm.h"

#include <bit>

#include "library/arguments.h"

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
                             bool is_basic_block, Call call) {
  const isa::RmsNormProblem problem{matrix(shape, type_size)};
  if (is_basic_block && !isa::is_basic_block(problem.rows, problem.columns)) return false;
  answer(isa::kRmsNorm.scratch(arch_of(call), problem), max, min);
  return true;
}

bool GetRmsNormTilingInfo(const TensorShape& padded, const TensorShape& original, uint32_t scratch_bytes,
                          uint32_t type_size, RmsNormTiling& tiling, bool is_basic_block) {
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

void GetLayerNormMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source, uint32_t& max,
                               uint32_t& min, Call call) {
  if (has_tokens(shape, call))
    answer(kLayerNorm.scratch(arch_of(call), {tokens(shape, type_size, reuses_source)}), max, min);
}

void GetLayerNormNDTilingInfo(const TensorShape& shape, uint32_t scratch_bytes, uint32_t /*type_size*/,
                              bool /*reuses_source*/, LayerNormTiling& tiling, Call call) {
  if (!has_tokens(shape, call)) return;
  tiling = token_tiling<LayerNormTiling>(shape);
  tiling.meanVarSize = tiling.bLength * tiling.sLength;
  tiling.inputXSize = tiling.meanVarSize * tiling.hLength;
  tiling.tmpBufSize = scratch_bytes / isa::kFloatBytes;
  tiling.lastDimValueBack = inverse(tiling.originalHLength);
}

void GetLayerNormNDTillingInfo(const TensorShape& shape, uint32_t scratch_bytes, uint32_t type_size, bool reuses_source,
                               LayerNormTiling& tiling, Call call) {
  GetLayerNormNDTilingInfo(shape, scratch_bytes, type_size, reuses_source, tiling, call);
}

void GetLayerNormMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool /*reuses_source*/, bool gives_rstd,
                               bool /*gives_only_output*/, uint32_t& max, uint32_t& min, Call call) {
  const LayerNormProblem problem{{dtype_of_size(type_size), shape.GetDim(0), shape.GetDim(1)}, gives_rstd};
  if (is_matrix(shape, call)) answer(kLayerNormWithRstd.scratch(arch_of(call), problem), max, min);
}

void GetLayerNormNDTilingInfo(const TensorShape& shape, uint32_t scratch_bytes, uint32_t /*type_size*/,
                              bool /*reuses_source*/, bool /*gives_rstd*/, LayerNormSeparateTiling& tiling, Call call) {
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
                               uint32_t& min, Call call) {
  const LayerNormProblem problem{matrix(shape, type_size), gives_rstd, dtype_of_size(weight_size)};
  if (is_matrix(shape, call)) answer(kNormalize.scratch(arch_of(call), problem), max, min);
}

bool GetDeepNormMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source, bool is_basic_block,
                              uint32_t& max, uint32_t& min, Call call) {
  const LayerNormProblem problem{tokens(shape, type_size, reuses_source)};
  if (!has_tokens(shape, call) || (is_basic_block && !isa::is_basic_block(problem.rows, problem.columns))) return false;
  answer(kDeepNorm.scratch(arch_of(call), problem), max, min);
  return true;
}

bool GetDeepNormTilingInfo(const TensorShape& padded, const TensorShape& original, uint32_t scratch_bytes,
                           uint32_t type_size, bool reuses_source, bool is_basic_block, DeepNormTiling& tiling,
                           Call call) {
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
                               bool /*reuses_source*/, uint32_t& max, uint32_t& min, bool is_basic_block, Call call) {
  const BatchNormProblem problem = batch_of(padded, original, type_size, is_basic_block);
  if (!has_tokens(padded, call) || !has_tokens(original, call)) return false;
  if (is_basic_block && !isa::is_basic_block(problem.rows, problem.columns)) return false;
  answer(kBatchNorm.scratch(arch_of(call), problem), max, min);
  return true;
}

bool GetBatchNormNDTilingInfo(const TensorShape& padded, const TensorShape& original, uint32_t scratch_bytes,
                              uint32_t type_size, bool reuses_source, BatchNormTiling& tiling, bool is_basic_block,
                              Call call) {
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
                               uint32_t& max, uint32_t& min, Call call) {
  if (!has_groups(shape, groups, call)) return;
  const int64_t group = shape.GetDim(1) / groups * padded_area(shape, type_size);
  const LayerNormProblem problem{{dtype_of_size(type_size), shape.GetDim(0) * groups, group, reuses_source}};
  answer(kGroupNorm.scratch(arch_of(call), problem), max, min);
}

void GetGroupNormNDTilingInfo(const TensorShape& shape, uint32_t scratch_bytes, uint32_t type_size,
                              bool /*reuses_source*/, uint32_t groups, GroupNormTiling& tiling, Call call) {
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
                                   uint32_t& min, Call call) {
  const LayerNormGradProblem problem{tokens(shape, type_size, reuses_source), shape.GetDim(1)};
  if (has_tokens(shape, call)) answer(kLayerNormGrad.scratch(arch_of(call), problem), max, min);
}

void GetLayerNormGradNDTilingInfo(const TensorShape& shape, uint32_t scratch_bytes, uint32_t /*type_size*/,
                                  bool /*reuses_source*/, LayerNormGradTiling& tiling, Call call) {
  if (!has_tokens(shape, call)) return;
  tiling = token_tiling<LayerNormGradTiling>(shape);
  tiling.stackBufferSize = scratch_bytes;
}

void GetLayerNormGradBetaMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool reuses_source, uint32_t& max,
                                       uint32_t& min, Call call) {
  if (has_tokens(shape, call))
    answer(kLayerNormGradBeta.scratch(arch_of(call), tokens(shape, type_size, reuses_source)), max, min);
}

void GetLayerNormGradBetaNDTilingInfo(const TensorShape& shape, uint32_t scratch_bytes, uint32_t /*type_size*/,
                                      bool /*reuses_source*/, LayerNormGradBetaTiling& tiling, Call call) {
  if (!has_tokens(shape, call)) return;
  tiling = token_tiling<LayerNormGradBetaTiling>(shape);
  tiling.stackBufferSize = scratch_bytes / isa::kFloatBytes;
  tiling.bsLength = tiling.bLength * tiling.sLength;
  tiling.bshLength = tiling.bsLength * tiling.hLength;
}

void GetWelfordUpdateMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, uint32_t /*statistic_size*/,
                                   bool reuses_source, bool /*is_in_place*/, uint32_t& max, uint32_t& min, Call call) {
  answer(kWelfordUpdate.scratch(arch_of(call), matrix(shape, type_size, reuses_source)), max, min);
}

void GetWelfordFinalizeMaxMinTmpSize(const TensorShape& shape, uint32_t type_size, bool /*reuses_source*/,
                                     uint32_t& max, uint32_t& min, Call call) {
  answer(kWelfordFinalize.scratch(arch_of(call), matrix(shape, type_size)), max, min);
}

}  // namespace AscendC
