#pragma once

// What the softmaxes share: their configs, their shapes and the NZ format.

#include "ascsim/lib/contracts/softmax.h"
#include "ascsim/lib/rows.h"
#include "ascsim/lib/strided.h"

namespace AscendC {

enum class SoftmaxMode : uint8_t { SOFTMAX_NORMAL, SOFTMAX_OUTPUT_WITHOUT_BRC };
inline constexpr SoftmaxMode SOFTMAX_NORMAL = SoftmaxMode::SOFTMAX_NORMAL;
inline constexpr SoftmaxMode SOFTMAX_OUTPUT_WITHOUT_BRC = SoftmaxMode::SOFTMAX_OUTPUT_WITHOUT_BRC;

struct SoftmaxConfig {
  bool isCheckTiling = true;
  uint32_t oriSrcM = 0, oriSrcK = 0;
  SoftmaxMode mode = SoftmaxMode::SOFTMAX_NORMAL;
};
inline constexpr SoftmaxConfig SOFTMAX_DEFAULT_CFG;

struct SoftMaxShapeInfo {
  uint32_t srcM = 0, srcK = 0, oriSrcM = 0, oriSrcK = 0;
};

}  // namespace AscendC

namespace ascsim::ascendc {

/// A call's template arguments, tiling and shape.
struct SoftmaxCall {
  bool reuses_source, is_basic_block;
  AscendC::SoftmaxConfig config;
  const SoftMaxTiling& tiling;
  const AscendC::SoftMaxShapeInfo& given;
  SharedTmpBuffer scratch;
  Here here;

  bool has_constant_shape() const { return config.oriSrcM != 0 && config.oriSrcK != 0; }

  /// The shape comes from the config, or else from the call, the tensor or the tiling, in that order.
  template <class T>
  isa::NormRows shape(const LocalTensor<T>& src) const {
    if (has_constant_shape()) {
      const int64_t pitch = round_up(config.oriSrcK, isa::block_elements(kDtype<T>));
      return {config.oriSrcM, config.oriSrcK, std::max<int64_t>(pitch, given.srcK)};
    }
    if (given.srcM != 0 && given.srcK != 0) return {given.srcM, given.oriSrcK, given.srcK};
    const AscendC::ShapeInfo info = src.GetShapeInfo();
    if (info.shapeDim == 0 || info.originalShapeDim == 0 || info.shape[info.shapeDim - 1] == 0)
      return {tiling.srcM, tiling.srcK, tiling.srcK};
    const int64_t pitch = info.shape[info.shapeDim - 1];
    return {static_cast<int64_t>(GetShapeSize(info)) / pitch, info.originalShape[info.originalShapeDim - 1], pitch};
  }

  /// The vendor's routine follows a tiling that was made for its shape. Otherwise it makes its own.
  bool follows_tiling(const isa::NormRows& rows) const { return tiling.srcM == rows.rows && tiling.srcK == rows.pitch; }

  isa::SoftmaxProblem problem(Dtype data, Dtype statistics, const isa::NormRows& rows) const {
    return {{data, rows.rows, rows.padded_columns(), reuses_source},
            statistics,
            is_basic_block,
            follows_tiling(rows) ? std::min<int64_t>(tiling.splitM, rows.rows) : 0};
  }

  void check(const isa::NormRows& rows, Dtype dtype) const {
    isa::check_rows(rows, dtype);
    if (is_basic_block && !has_constant_shape()) check_basic_block(rows);
    if (follows_tiling(rows) && tiling.splitM == 0) check_tiled_rows(0, rows.rows);
    if (config.isCheckTiling || has_constant_shape() || follows_tiling(rows) || has(kArch, cap::kLibraryInRegisters))
      return;
    remark(here, false, "suspect-call", "isCheckTiling is false, so the chip follows a tiling that is for {} x {}",
           "make the tiling for the shape of this call, or leave isCheckTiling true", tiling.srcM, tiling.srcK);
  }
};

/// Statistics have the data's dtype, or are float.
template <class S, class T>
concept StatisticOf = std::is_same_v<S, T> || std::is_same_v<S, float>;

/// The matrix itself, or if it is in the NZ format, a copy of it in rows.
template <bool kIsNz, class T>
Rows<T> in_rows(Routine& call, const Rows<T>& matrix) {
  if constexpr (kIsNz) {
    isa::require_multiple("srcK of the NZ format", matrix.pitch, kFractalSide);
    const auto copy = temporary<T>(call, matrix.size());
    copy_from_nz(call, copy, matrix.data, matrix.count, matrix.pitch);
    return matrix.in(copy);
  } else {
    return matrix;
  }
}

/// Calls `steps(dst, src)` with both in rows. In the NZ format they are one copy, which then goes to `dst`.
template <bool kIsNz, class T>
void with_rows(Routine& call, const Rows<T>& dst, const Rows<T>& src, const auto& steps) {
  const Rows<T> in = in_rows<kIsNz>(call, src);
  steps(kIsNz ? in : dst, in);
  if constexpr (kIsNz) end_step(), copy_to_nz(call, dst.data, in.data, in.count, in.pitch);
}

}  // namespace ascsim::ascendc
