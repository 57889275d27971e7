#pragma once

// The norms along rows: `RmsNorm`, `LayerNorm`, `DeepNorm` and `Normalize`.

#include "ascsim/basic/rearrange.h"
#include "ascsim/lib/configs.h"
#include "ascsim/lib/moments.h"

namespace AscendC {

struct LayerNormConfig {
  bool isNoBeta = false, isNoGamma = false, isOnlyOutput = false, isOutputRstd = true;
};
inline constexpr LayerNormConfig LNCFG_NORM;

struct LayerNormPara {
  uint32_t aLength = 0, rLength = 0, rLengthWithPadding = 0;
};

struct NormalizeConfig {
  ReducePattern reducePattern = ReducePattern::AR;
  int32_t aLength = -1;
  bool isNoBeta = false, isNoGamma = false, isOnlyOutput = false;
};
inline constexpr NormalizeConfig NLCFG_NORM;
inline constexpr NormalizeConfig NLCFG_NOBETA{.isNoBeta = true};
inline constexpr NormalizeConfig NLCFG_NOGAMMA{.isNoGamma = true};
inline constexpr NormalizeConfig NLCFG_NOOPT{.isNoBeta = true, .isNoGamma = true};

struct NormalizePara {
  uint32_t aLength = 0, rLength = 0, rLengthWithPadding = 0;
};

}  // namespace AscendC

namespace ascsim::ascendc {

template <class T>
void rms_norm(bool is_basic_block, const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& gamma,
              SharedTmpBuffer scratch, T epsilon, const RmsNormTiling& t, Here here) {
  const isa::NormRows shape{int64_t{t.bLength} * t.sLength, t.originalHLength, t.hLength};
  const int64_t pitch = shape.padded_columns(), size = shape.rows * pitch;
  routine(isa::kRmsNorm, {{kDtype<T>, shape.rows, pitch}, std::min<int64_t>(t.mainBsLength, shape.rows)}, scratch,
          {source(src, size), weights(gamma, pitch), result(dst, size)}, here, [&](Routine& call) {
            isa::check_rows(shape, kDtype<T>);
            if (is_basic_block) check_basic_block(shape);
            check_tiled_rows(int64_t{t.mainBsLength} * t.loopRound + t.tailBsLength, shape.rows);
            issue(isa::RmsNorm{kDtype<T>, dst, src, gamma, shape, bits_of(epsilon), call.take_scratch()}, here);
          });
}

/// y = y * gamma + beta, with those that the config has. `room` holds one row.
template <class Weight>
void apply_weights(const auto& config, const Rows<float>& y, const LocalTensor<Weight>& gamma,
                   const LocalTensor<Weight>& beta, const LocalTensor<float>& room) {
  if (!config.isNoGamma) apply_by_column(VectorOp::Mul, y, as_floats(gamma, y.columns, room));
  if (!config.isNoBeta) apply_by_column(VectorOp::Add, y, as_floats(beta, y.columns, room));
}

/// `spread` gets 1 / sqrt(variance + epsilon) of each row, or its variance. With a `sublayer`, the rows are
/// alpha * src + sublayer.
template <class T, class Weight, class Statistic>
void layer_norm(const isa::Contract<LayerNormProblem>& contract, AscendC::LayerNormConfig config, bool reuses_source,
                const LocalTensor<T>& dst, const LocalTensor<Statistic>& mean, const LocalTensor<Statistic>& spread,
                const LocalTensor<T>& src, const LocalTensor<Weight>& gamma, const LocalTensor<Weight>& beta,
                float epsilon, const isa::NormRows& shape, SharedTmpBuffer scratch, Here here,
                const LocalTensor<T>* sublayer = nullptr, float alpha = 1) {
  const Rows<T> in = rows_of(src, shape), out = rows_of(dst, shape);
  const auto steps = [&](Routine& call) {
    if (!config.isOutputRstd && &contract == &kLayerNormWithRstd) require(cap::kLayerNormVariance, here);
    isa::check_rows(shape, kDtype<T>);
    const RowMoments moments(call, in.count, in.columns, epsilon);
    const int64_t at_once = moments.statistics.rows_that_fit(in.pitch, kIsNarrow<T> ? 2 : 1);
    const auto spare = temporary<float>(call, at_once * in.pitch);
    const auto wide = temporary<float>(call, kIsNarrow<T> ? at_once * in.pitch : 0);
    const auto add = [&](const RowValues& sums, const Rows<float>& rows) {
      moments.statistics.reduce(ReduceOp::Sum, sums, rows);
    };
    for_each_piece(in.count, kBatchRows, [&](int64_t first, int64_t rows) {
      for_each_piece(rows, at_once, [&](int64_t row, int64_t count) {
        const Rows<float> x = as_floats(in.slice(first + row, count), wide),
                          y = floats_for(out.slice(first + row, count), wide);
        if (sublayer != nullptr) {
          convert(spare, in.in(*sublayer).slice(first + row, count).data, x.size());
          compute(VectorOp::MulAddDst, x.in(spare), x, alpha);
        }
        moments.standardise(y, sublayer != nullptr ? x.in(spare) : x, spare, row, add);
        apply_weights(config, y, gamma, beta, spare);
        store_results(out.slice(first + row, count), y);
      });
      moments.store(mean, moments.means, first, rows);
      moments.store(spread, config.isOutputRstd ? moments.rstds : moments.variances, first, rows);
    });
  };
  routine(contract, {{kDtype<T>, in.count, in.columns, reuses_source}, config.isOutputRstd}, scratch,
          {source(src, in.size()), source(sublayer != nullptr ? *sublayer : src, sublayer != nullptr ? in.size() : 0),
           weights(gamma, config.isNoGamma ? 0 : in.columns), weights(beta, config.isNoBeta ? 0 : in.columns),
           result(dst, in.size()), result(mean, in.count), result(spread, in.count)},
          here, steps);
}

template <class T>
void layer_norm(bool reuses_source, const LocalTensor<T>& dst, const LocalTensor<T>& mean,
                const LocalTensor<T>& variance, const LocalTensor<T>& src, const LocalTensor<T>& gamma,
                const LocalTensor<T>& beta, T epsilon, const LayerNormTiling& t, SharedTmpBuffer scratch, Here here) {
  layer_norm(kLayerNorm, {.isOutputRstd = false}, reuses_source, dst, mean, variance, src, gamma, beta, epsilon,
             {int64_t{t.bLength} * t.sLength, t.originalHLength, t.hLength}, scratch, here);
}

template <AscendC::LayerNormConfig kConfig, class T, class U>
void layer_norm(const LocalTensor<T>& dst, const LocalTensor<float>& mean, const LocalTensor<float>& spread,
                const LocalTensor<T>& src, const LocalTensor<U>& gamma, const LocalTensor<U>& beta, float epsilon,
                const AscendC::LayerNormPara& p, SharedTmpBuffer scratch, Here here) {
  static_assert(std::is_same_v<U, T> || std::is_same_v<U, float>, "gamma and beta have the data's type, or are float");
  static_assert(!kConfig.isOnlyOutput, "the vendor's LayerNorm does not support isOnlyOutput");
  layer_norm(kLayerNormWithRstd, kConfig, false, dst, mean, spread, src, gamma, beta, epsilon,
             {p.aLength, p.rLength, p.rLengthWithPadding}, scratch, here);
}

/// The vendor calls the second statistic rstd, but it is the variance.
template <class T>
void deep_norm(bool reuses_source, bool is_basic_block, const LocalTensor<T>& dst, const LocalTensor<T>& mean,
               const LocalTensor<T>& variance, const LocalTensor<T>& src, const LocalTensor<T>& sublayer,
               const LocalTensor<T>& beta, const LocalTensor<T>& gamma, SharedTmpBuffer scratch, T alpha, T epsilon,
               const DeepNormTiling& t, Here here) {
  const isa::NormRows shape{int64_t{t.bLength} * t.sLength, t.originalHLength, t.hLength};
  require_range("the length of DeepNorm's rows", t.hLength, 0, kMaxDeepNormColumns, here);
  if (is_basic_block) check_basic_block(shape, here);
  isa::Contract<LayerNormProblem> contract = kDeepNorm;
  if (reuses_source) contract.in_place = isa::InPlace::Allowed;
  layer_norm(contract, {.isOutputRstd = false}, reuses_source, dst, mean, variance, src, gamma, beta, epsilon, shape,
             scratch, here, &sublayer, alpha);
}

/// The second half of `LayerNorm`, with the moments given.
template <AscendC::NormalizeConfig kConfig, class T, class U>
void normalize(const LocalTensor<T>& dst, const LocalTensor<float>& rstd, const LocalTensor<float>& mean,
               const LocalTensor<float>& variance, const LocalTensor<T>& src, const LocalTensor<U>& gamma,
               const LocalTensor<U>& beta, SharedTmpBuffer scratch, float epsilon, const AscendC::NormalizePara& p,
               Here here) {
  static_assert(std::is_same_v<U, T> || std::is_same_v<U, float>, "gamma and beta have the data's type, or are float");
  static_assert(kConfig.reducePattern == AscendC::ReducePattern::AR && !kConfig.isOnlyOutput,
                "the vendor's Normalize supports only the pattern AR, and not isOnlyOutput");
  const isa::NormRows shape{p.aLength, p.rLength, p.rLengthWithPadding};
  const Rows<T> in = rows_of(src, shape), out = rows_of(dst, shape);
  const auto steps = [&](Routine& call) {
    isa::check_rows(shape, kDtype<T>);
    if (kConfig.aLength != -1)
      isa::FieldChecker::number("NormalizePara::aLength", p.aLength, kConfig.aLength, kConfig.aLength);
    // On the 950, the statistics of a single row may lie anywhere. Gather and Scatter reach them.
    const bool is_anywhere = kConfig.aLength == 1 && has(kArch, cap::kLibraryInRegisters);
    const auto zero = temporary<uint32_t>(call, 1);
    if (is_anywhere) fill_with(zero, 0, 1);
    const auto skew = [](const LocalTensor<float>& tensor) { return tensor.address().offset % isa::kBlockBytes; };
    const auto aligned = [&](const LocalTensor<float>& tensor) {
      if (!is_anywhere) return tensor;
      const auto copy = temporary<float>(call, 1);
      vector::gather(strided(copy), tensor.address() + -skew(tensor), skew(tensor) + isa::kFloatBytes, zero.address(),
                     skew(tensor), by_count(1), {});
      end_step();
      return copy;
    };
    const auto means = aligned(mean), variances = aligned(variance),
               rstds = is_anywhere ? temporary<float>(call, 1) : rstd;

    const RowMoments moments(call, in.count, in.columns, epsilon);
    const auto room = temporary<float>(call, kIsNarrow<U> ? in.columns : 0);
    const int64_t at_once = moments.statistics.rows_that_fit(in.pitch, kIsNarrow<T> ? 1 : 0);
    const auto wide = temporary<float>(call, kIsNarrow<T> ? at_once * in.pitch : 0);
    for_each_piece(in.count, kBatchRows, [&](int64_t first, int64_t rows) {
      moments.load(means, variances, first, rows);
      for_each_piece(rows, at_once, [&](int64_t row, int64_t count) {
        const Rows<float> y = floats_for(out.slice(first + row, count), wide);
        apply_by_row(VectorOp::Sub, y, as_floats(in.slice(first + row, count), wide), moments.means.slice(row, count));
        apply_by_row(VectorOp::Mul, y, y, moments.rstds.slice(row, count));
        apply_weights(kConfig, y, gamma, beta, room);
        store_results(out.slice(first + row, count), y);
      });
      moments.store(rstds, moments.rstds, first, rows);
    });
    if (!is_anywhere) return;
    vector::scatter(rstd.address() + -skew(rstd), skew(rstd) + isa::kFloatBytes, strided(rstds), zero.address(),
                    skew(rstd), by_count(1), {});
  };
  routine(kNormalize, {{kDtype<T>, in.count, in.columns}, true, kDtype<U>}, scratch,
          {source(src, in.size()), source(mean, in.count), source(variance, in.count),
           weights(gamma, kConfig.isNoGamma ? 0 : in.columns), weights(beta, kConfig.isNoBeta ? 0 : in.columns),
           result(dst, in.size()), result(rstd, in.count)},
          here, steps);
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <class T, bool kIsBasicBlock = false>
void RmsNorm(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& gamma,
             const LocalTensor<uint8_t>& scratch, std::type_identity_t<T> epsilon, const RmsNormTiling& tiling,
             asim::Here here = {}) {
  asim::rms_norm(kIsBasicBlock, dst, src, gamma, &scratch, epsilon, tiling, here);
}

template <class T, bool kIsBasicBlock = false>
void RmsNorm(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<T>& gamma,
             std::type_identity_t<T> epsilon, const RmsNormTiling& tiling, asim::Here here = {}) {
  asim::rms_norm(kIsBasicBlock, dst, src, gamma, nullptr, epsilon, tiling, here);
}

template <class T, bool kReusesSource = false>
void LayerNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean, const LocalTensor<T>& variance,
               const LocalTensor<T>& src, const LocalTensor<T>& gamma, const LocalTensor<T>& beta,
               const LocalTensor<uint8_t>& scratch, std::type_identity_t<T> epsilon, const LayerNormTiling& tiling,
               asim::Here here = {}) {
  asim::layer_norm(kReusesSource, dst, mean, variance, src, gamma, beta, epsilon, tiling, &scratch, here);
}

template <class T, bool kReusesSource = false>
void LayerNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean, const LocalTensor<T>& variance,
               const LocalTensor<T>& src, const LocalTensor<T>& gamma, const LocalTensor<T>& beta,
               std::type_identity_t<T> epsilon, const LayerNormTiling& tiling, asim::Here here = {}) {
  asim::layer_norm(kReusesSource, dst, mean, variance, src, gamma, beta, epsilon, tiling, nullptr, here);
}

template <class U, class T, bool = false, LayerNormConfig kConfig = LNCFG_NORM>
void LayerNorm(const LocalTensor<T>& dst, const LocalTensor<float>& mean, const LocalTensor<float>& spread,
               const LocalTensor<T>& src, const LocalTensor<U>& gamma, const LocalTensor<U>& beta, float epsilon,
               const LocalTensor<uint8_t>& scratch, const LayerNormPara& shape,
               const LayerNormSeparateTiling& /*tiling*/, asim::Here here = {}) {
  asim::layer_norm<kConfig>(dst, mean, spread, src, gamma, beta, epsilon, shape, &scratch, here);
}

template <class U, class T, bool = false, LayerNormConfig kConfig = LNCFG_NORM>
void LayerNorm(const LocalTensor<T>& dst, const LocalTensor<float>& mean, const LocalTensor<float>& spread,
               const LocalTensor<T>& src, const LocalTensor<U>& gamma, const LocalTensor<U>& beta, float epsilon,
               const LayerNormPara& shape, const LayerNormSeparateTiling& /*tiling*/, asim::Here here = {}) {
  asim::layer_norm<kConfig>(dst, mean, spread, src, gamma, beta, epsilon, shape, nullptr, here);
}

template <class T, bool kReusesSource = false, bool kIsBasicBlock = false>
void DeepNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean, const LocalTensor<T>& variance,
              const LocalTensor<T>& src, const LocalTensor<T>& sublayer, const LocalTensor<T>& beta,
              const LocalTensor<T>& gamma, const LocalTensor<uint8_t>& scratch, std::type_identity_t<T> alpha,
              std::type_identity_t<T> epsilon, const DeepNormTiling& tiling, asim::Here here = {}) {
  asim::deep_norm(kReusesSource, kIsBasicBlock, dst, mean, variance, src, sublayer, beta, gamma, &scratch, alpha,
                  epsilon, tiling, here);
}

template <class T, bool kReusesSource = false, bool kIsBasicBlock = false>
void DeepNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean, const LocalTensor<T>& variance,
              const LocalTensor<T>& src, const LocalTensor<T>& sublayer, const LocalTensor<T>& beta,
              const LocalTensor<T>& gamma, std::type_identity_t<T> alpha, std::type_identity_t<T> epsilon,
              const DeepNormTiling& tiling, asim::Here here = {}) {
  asim::deep_norm(kReusesSource, kIsBasicBlock, dst, mean, variance, src, sublayer, beta, gamma, nullptr, alpha,
                  epsilon, tiling, here);
}

template <class U, class T, bool = false, NormalizeConfig kConfig = NLCFG_NORM>
void Normalize(const LocalTensor<T>& dst, const LocalTensor<float>& rstd, const LocalTensor<float>& mean,
               const LocalTensor<float>& variance, const LocalTensor<T>& src, const LocalTensor<U>& gamma,
               const LocalTensor<U>& beta, const LocalTensor<uint8_t>& scratch, float epsilon,
               const NormalizePara& shape, asim::Here here = {}) {
  asim::normalize<kConfig>(dst, rstd, mean, variance, src, gamma, beta, &scratch, epsilon, shape, here);
}

template <class U, class T, bool = false, NormalizeConfig kConfig = NLCFG_NORM>
void Normalize(const LocalTensor<T>& dst, const LocalTensor<float>& rstd, const LocalTensor<float>& mean,
               const LocalTensor<float>& variance, const LocalTensor<T>& src, const LocalTensor<U>& gamma,
               const LocalTensor<U>& beta, float epsilon, const NormalizePara& shape, asim::Here here = {}) {
  asim::normalize<kConfig>(dst, rstd, mean, variance, src, gamma, beta, nullptr, epsilon, shape, here);
}

}  // namespace AscendC
