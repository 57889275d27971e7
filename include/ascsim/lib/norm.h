#pragma once

// The library's softmax and norms.

#include "ascsim/lib/math.h"
#include "ascsim/tiling.h"

namespace AscendC {

enum class SoftmaxMode : uint8_t { SOFTMAX_NORMAL };

struct SoftmaxConfig {
  bool isCheckTiling = true;
  uint32_t oriSrcM = 0, oriSrcK = 0;
  SoftmaxMode mode = SoftmaxMode::SOFTMAX_NORMAL;
};
inline constexpr SoftmaxConfig SOFTMAX_DEFAULT_CFG;

struct SoftMaxShapeInfo {
  uint32_t srcM = 0, srcK = 0, oriSrcM = 0, oriSrcK = 0;
};

struct LayerNormConfig {
  bool isNoBeta = false, isNoGamma = false, isOnlyOutput = false, isOutputRstd = true;
};
inline constexpr LayerNormConfig LNCFG_NORM;

struct LayerNormPara {
  uint32_t aLength = 0, rLength = 0, rLengthWithPadding = 0;
};

}  // namespace AscendC

namespace ascsim::ascendc {

/// The shape comes from the call, or else from the tensor, or else from the tiling.
template <bool kIsNz, class T>
isa::NormRows softmax_rows(const AscendC::SoftMaxShapeInfo& given, const LocalTensor<T>& src,
                           const SoftMaxTiling& tiling) {
  static_assert(!kIsNz, "ascsim's softmax takes only row-major data");
  if (given.srcM != 0 && given.srcK != 0) return {given.srcM, given.oriSrcK, given.srcK};
  const AscendC::ShapeInfo info = src.GetShapeInfo();
  if (info.shapeDim == 0 || info.originalShapeDim == 0 || info.shape[info.shapeDim - 1] == 0)
    return {tiling.srcM, tiling.srcK, tiling.srcK};
  const int64_t pitch = info.shape[info.shapeDim - 1];
  return {GetShapeSize(info) / pitch, info.originalShape[info.originalShapeDim - 1], pitch};
}

/// Statistics have the data's dtype, or are float.
template <class S, class T>
concept StatisticOf = std::is_same_v<S, T> || std::is_same_v<S, float>;

}  // namespace ascsim::ascendc

namespace AscendC {

template <class T, bool = false, bool = false, bool kIsNz = false, SoftmaxConfig = SOFTMAX_DEFAULT_CFG,
          asim::StatisticOf<T> S>
void SoftMax(const LocalTensor<T>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max, const LocalTensor<T>& src,
             const LocalTensor<uint8_t>& scratch, const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {},
             asim::Here here = {}) {
  asim::issue(asim::isa::Softmax{asim::kDtype<T>, dst, src, asim::softmax_rows<kIsNz>(shape, src, tiling),
                                 asim::scratch_of(scratch), true, sum, max, !std::is_same_v<S, T>},
              here);
}

template <class T, bool = false, bool = false, bool kIsNz = false, SoftmaxConfig = SOFTMAX_DEFAULT_CFG,
          asim::StatisticOf<T> S>
void SoftMax(const LocalTensor<T>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max, const LocalTensor<T>& src,
             const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {}, asim::Here here = {}) {
  SoftMax<T, false, false, kIsNz>(dst, sum, max, src, asim::stack_tensor(), tiling, shape, here);
}

template <class T, bool = false, bool = false, SoftmaxConfig = SOFTMAX_DEFAULT_CFG>
void SoftMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
             const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {}, asim::Here here = {}) {
  asim::issue(asim::isa::Softmax{asim::kDtype<T>, dst, src, asim::softmax_rows<false>(shape, src, tiling),
                                 asim::scratch_of(scratch)},
              here);
}

template <class T, bool = false, bool = false, SoftmaxConfig = SOFTMAX_DEFAULT_CFG>
void SoftMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, const SoftMaxTiling& tiling,
             const SoftMaxShapeInfo& shape = {}, asim::Here here = {}) {
  SoftMax(dst, src, asim::stack_tensor(), tiling, shape, here);
}

template <class T, bool kContinues = false, bool = false, bool = false, bool kIsNz = false,
          SoftmaxConfig = SOFTMAX_DEFAULT_CFG, asim::StatisticOf<T> S>
void SoftmaxFlashV2(const LocalTensor<T>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,
                    const LocalTensor<T>& src, const LocalTensor<T>& rescale, const LocalTensor<S>& old_sum,
                    const LocalTensor<S>& old_max, const LocalTensor<uint8_t>& scratch, const SoftMaxTiling& tiling,
                    const SoftMaxShapeInfo& shape = {}, asim::Here here = {}) {
  asim::issue(
      asim::isa::SoftmaxStep{asim::kDtype<T>, dst, src, sum, max, asim::softmax_rows<kIsNz>(shape, src, tiling),
                             asim::scratch_of(scratch), !std::is_same_v<S, T>, kContinues, old_sum, old_max, rescale},
      here);
}

template <class T, bool kContinues = false, bool = false, bool = false, bool kIsNz = false,
          SoftmaxConfig = SOFTMAX_DEFAULT_CFG, asim::StatisticOf<T> S>
void SoftmaxFlashV2(const LocalTensor<T>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,
                    const LocalTensor<T>& src, const LocalTensor<T>& rescale, const LocalTensor<S>& old_sum,
                    const LocalTensor<S>& old_max, const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {},
                    asim::Here here = {}) {
  SoftmaxFlashV2<T, kContinues, false, false, kIsNz>(dst, sum, max, src, rescale, old_sum, old_max,
                                                     asim::stack_tensor(), tiling, shape, here);
}

/// Fills each row whose maximum has the bits `from` with `to`, and says whether there was one.
template <class T, class S, bool kIsNz = false, uint8_t kIsDense = 0>
bool AdjustSoftMaxRes(const LocalTensor<T>& result, const LocalTensor<S>& max, uint32_t from, T to,
                      const SoftMaxShapeInfo& shape, asim::Here here = {}) {
  static_assert(!kIsNz, "ascsim's softmax takes only row-major data");
  bool has_found = false;
  for (uint32_t row = 0; row < shape.srcM; ++row) {
    if (asim::bits_of(max.GetValue(kIsDense != 0 ? row : row * 32 / sizeof(S), here)) != from) continue;
    Duplicate(result[row * shape.srcK], to, shape.srcK, {}, 1, 8, here);
    has_found = true;
  }
  return has_found;
}

template <class T, bool = false>
void RmsNorm(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& gamma,
             const LocalTensor<uint8_t>& scratch, std::type_identity_t<T> epsilon, const RmsNormTiling& t,
             asim::Here here = {}) {
  asim::issue(asim::isa::RmsNorm{asim::kDtype<T>,
                                 dst,
                                 src,
                                 gamma,
                                 {int64_t{t.bLength} * t.sLength, t.originalHLength, t.hLength},
                                 asim::bits_of(epsilon),
                                 asim::scratch_of(scratch)},
              here);
}

template <class T, bool = false>
void RmsNorm(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& gamma,
             std::type_identity_t<T> epsilon, const RmsNormTiling& tiling, asim::Here here = {}) {
  RmsNorm(dst, src, gamma, asim::stack_tensor(), epsilon, tiling, here);
}

template <class T, bool = false>
void LayerNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean, const LocalTensor<T>& variance,
               const LocalTensor<T>& src, const LocalTensor<T>& gamma, const LocalTensor<T>& beta,
               const LocalTensor<uint8_t>& scratch, std::type_identity_t<T> epsilon, const LayerNormTiling& t,
               asim::Here here = {}) {
  asim::issue(asim::isa::LayerNorm{asim::kDtype<T>,
                                   dst,
                                   mean,
                                   variance,
                                   src,
                                   gamma,
                                   beta,
                                   {int64_t{t.bLength} * t.sLength, t.originalHLength, t.hLength},
                                   asim::bits_of<float>(epsilon),
                                   false,
                                   asim::scratch_of(scratch),
                                   true},
              here);
}

template <class T, bool = false>
void LayerNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean, const LocalTensor<T>& variance,
               const LocalTensor<T>& src, const LocalTensor<T>& gamma, const LocalTensor<T>& beta,
               std::type_identity_t<T> epsilon, const LayerNormTiling& tiling, asim::Here here = {}) {
  LayerNorm(dst, mean, variance, src, gamma, beta, asim::stack_tensor(), epsilon, tiling, here);
}

template <class U, class T, bool = false, LayerNormConfig kConfig = LNCFG_NORM>
void LayerNorm(const LocalTensor<T>& dst, const LocalTensor<float>& mean, const LocalTensor<float>& spread,
               const LocalTensor<T>& src, const LocalTensor<U>& gamma, const LocalTensor<U>& beta, float epsilon,
               const LocalTensor<uint8_t>& scratch, const LayerNormPara& p, const LayerNormSeparateTiling& /*tiling*/,
               asim::Here here = {}) {
  static_assert(std::is_same_v<T, U> && !kConfig.isNoBeta && !kConfig.isNoGamma && !kConfig.isOnlyOutput,
                "ascsim's LayerNorm takes gamma and beta of the data's dtype, and gives all three results");
  asim::issue(asim::isa::LayerNorm{asim::kDtype<T>,
                                   dst,
                                   mean,
                                   spread,
                                   src,
                                   gamma,
                                   beta,
                                   {p.aLength, p.rLength, p.rLengthWithPadding},
                                   asim::bits_of(epsilon),
                                   kConfig.isOutputRstd,
                                   asim::scratch_of(scratch)},
              here);
}

template <class U, class T, bool = false, LayerNormConfig kConfig = LNCFG_NORM>
void LayerNorm(const LocalTensor<T>& dst, const LocalTensor<float>& mean, const LocalTensor<float>& spread,
               const LocalTensor<T>& src, const LocalTensor<U>& gamma, const LocalTensor<U>& beta, float epsilon,
               const LayerNormPara& shape, const LayerNormSeparateTiling& tiling, asim::Here here = {}) {
  LayerNorm<U, T, false, kConfig>(dst, mean, spread, src, gamma, beta, epsilon, asim::stack_tensor(), shape, tiling,
                                  here);
}

}  // namespace AscendC
