#pragma once

// `RmsNorm` and `LayerNorm`.

#include "ascsim/lib/contracts/norm.h"
#include "ascsim/lib/rows.h"

namespace AscendC {

struct LayerNormConfig {
  bool isNoBeta = false, isNoGamma = false, isOnlyOutput = false, isOutputRstd = true;
};
inline constexpr LayerNormConfig LNCFG_NORM;

struct LayerNormPara {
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

/// `spread` gets 1 / sqrt(variance + epsilon) of each row, or its variance.
template <class T, class Weight, class Statistic>
void layer_norm(const isa::Contract<LayerNormProblem>& contract, AscendC::LayerNormConfig config, bool reuses_source,
                const LocalTensor<T>& dst, const LocalTensor<Statistic>& mean, const LocalTensor<Statistic>& spread,
                const LocalTensor<T>& src, const LocalTensor<Weight>& gamma, const LocalTensor<Weight>& beta,
                float epsilon, const isa::NormRows& shape, SharedTmpBuffer scratch, Here here) {
  using namespace AscendC;
  const Rows<T> in = rows_of(src, shape), out = rows_of(dst, shape);
  const auto steps = [&](Routine& call) {
    if (!config.isOutputRstd && &contract == &kLayerNormWithRstd) require(cap::kLayerNormVariance, here);
    isa::check_rows(shape, kDtype<T>);
    const RowStatistics statistics(call, in.count);
    const RowValues means = statistics.allocate(), variances = statistics.allocate(), rstds = statistics.allocate();
    const RowValues lengths = statistics.allocate(), ones = statistics.allocate();
    Duplicate(lengths.data, static_cast<float>(in.columns), lengths.size());
    Duplicate(ones.data, 1.0F, ones.size());
    constexpr bool kIsNarrow = !std::is_same_v<T, float>;
    const int64_t at_once = statistics.rows_that_fit(in.pitch, kIsNarrow ? 2 : 1);
    const auto spare = temporary<float>(call, at_once * in.pitch);
    const auto wide = temporary<float>(call, kIsNarrow ? at_once * in.pitch : 0);

    const auto normalise = [&](const Rows<T>& to, const Rows<T>& from, int64_t row) {
      const RowValues average = means.slice(row, from.count), variance = variances.slice(row, from.count);
      const RowValues rstd = rstds.slice(row, from.count);
      const Rows<float> x = from.in(as_floats(from.data, from.size(), wide)), y = floats_for(to, wide);
      statistics.reduce(ReduceOp::Sum, average, x);
      Div(average.data, average.data, lengths.data, average.size());
      end_step();
      apply_by_row(VectorOp::Sub, y, x, average);
      Mul(spare, y.data, y.data, y.size());
      end_step();
      statistics.reduce(ReduceOp::Sum, variance, y.in(spare));
      Div(variance.data, variance.data, lengths.data, variance.size());
      end_step();
      Adds(rstd.data, variance.data, epsilon, rstd.size());
      end_step();
      Sqrt(rstd.data, rstd.data, rstd.size());
      end_step();
      Div(rstd.data, ones.data, rstd.data, rstd.size());
      end_step();
      apply_by_row(VectorOp::Mul, y, y, rstd);
      if (!config.isNoGamma) apply_by_column(VectorOp::Mul, y, as_floats(gamma, y.columns, spare));
      if (!config.isNoBeta) apply_by_column(VectorOp::Add, y, as_floats(beta, y.columns, spare));
      store_results(to, y);
    };

    for_each_piece(in.count, kBatchRows, [&](int64_t first, int64_t rows) {
      for_each_piece(rows, at_once, [&](int64_t row, int64_t count) {
        normalise(out.slice(first + row, count), in.slice(first + row, count), row);
      });
      constexpr auto kPacked = RowStatistics::Layout::Packed;
      statistics.store(mean, kPacked, first, means.slice(0, rows));
      statistics.store(spread, kPacked, first, (config.isOutputRstd ? rstds : variances).slice(0, rows));
    });
  };
  routine(contract, {{kDtype<T>, in.count, in.columns, reuses_source}, config.isOutputRstd}, scratch,
          {source(src, in.size()), weights(gamma, config.isNoGamma ? 0 : in.columns),
           weights(beta, config.isNoBeta ? 0 : in.columns), result(dst, in.size()), result(mean, in.count),
           result(spread, in.count)},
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

}  // namespace AscendC
