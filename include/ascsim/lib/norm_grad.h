#pragma once

// `LayerNormGrad` and `LayerNormGradBeta`.

#include "ascsim/lib/moments.h"

namespace AscendC {

struct LayerNormGradShapeInfo {
  DataFormat dataFormat = DataFormat::ND;
};

}  // namespace AscendC

namespace ascsim::ascendc {

/// With g = dy * gamma and c = x - mean, `normalised` is c * rstd, and
///   dx = g * rstd + c * slope - (rstd * sum(g) + slope * sum(c)) / n, where slope = -rstd^3 * sum(g * c) / n.
template <class T>
void layer_norm_grad(bool reuses_source, const LocalTensor<T>& dx, const LocalTensor<T>& normalised,
                     const LocalTensor<T>& dy, const LocalTensor<T>& src, const LocalTensor<T>& variance,
                     const LocalTensor<T>& mean, const LocalTensor<T>& gamma, SharedTmpBuffer scratch, T epsilon,
                     const LayerNormGradTiling& t, AscendC::DataFormat format, Here here) {
  if (format != AscendC::DataFormat::ND)
    fail(here, "unsupported", "LayerNormGrad takes only the ND format", "pass DataFormat::ND");
  const isa::NormRows shape{int64_t{t.bLength} * t.sLength, t.originalHLength, t.hLength};
  const Rows<T> in = rows_of(src, shape);
  const auto steps = [&](Routine& call) {
    isa::check_rows(shape, kDtype<T>);
    const RowMoments moments(call, in.count, in.columns, epsilon);
    const RowStatistics& statistics = moments.statistics;
    const RowValues slopes = statistics.allocate(), offsets = statistics.allocate(), sums = statistics.allocate();
    const int64_t at_once = statistics.rows_that_fit(in.pitch, 3), size = at_once * in.pitch;
    const auto scaled = temporary<float>(call, size), centred = temporary<float>(call, size),
               spare = temporary<float>(call, size);
    const float minus_share = -1.0F / static_cast<float>(in.columns);
    for_each_piece(in.count, kBatchRows, [&](int64_t first, int64_t rows) {
      moments.load(mean, variance, first, rows);
      for_each_piece(rows, at_once, [&](int64_t row, int64_t count) {
        const auto part = [&](const LocalTensor<T>& tensor) { return in.in(tensor).slice(first + row, count); };
        const Rows<float> g = part(dy).in(scaled), c = g.in(centred), product = g.in(spare);
        const RowValues rstd = moments.rstds.slice(row, count), slope = slopes.slice(0, count);
        const RowValues offset = offsets.slice(0, count), sum = sums.slice(0, count);
        convert(scaled, part(dy).data, g.size());
        apply_by_column(VectorOp::Mul, g, as_floats(gamma, in.columns, spare));
        apply_by_row(VectorOp::Sub, c, as_floats(part(src), centred), moments.means.slice(row, count));
        apply_by_row(VectorOp::Mul, product, c, rstd);
        convert(part(normalised).data, spare, g.size());

        apply_by_row(VectorOp::Mul, g, g, rstd);
        compute(VectorOp::Mul, product, product, g);
        statistics.reduce(ReduceOp::Sum, slope, product);
        compute(VectorOp::Mul, slope, slope, rstd);
        compute(VectorOp::Mul, slope, slope, minus_share);
        statistics.reduce(ReduceOp::Sum, offset, g);
        statistics.reduce(ReduceOp::Sum, sum, c);
        compute(VectorOp::MulAddDst, offset, slope, sum);
        compute(VectorOp::Mul, offset, offset, minus_share);

        apply_by_row(VectorOp::Mul, c, c, slope);
        compute(VectorOp::Add, g, g, c);
        apply_by_row(VectorOp::Add, g, g, offset);
        convert(part(dx).data, scaled, g.size());
      });
    });
  };
  routine(kLayerNormGrad, {{kDtype<T>, in.count, in.pitch, reuses_source}, t.sLength}, scratch,
          {source(src, in.size()), reusable_source(dy, in.size()), source(variance, in.count), source(mean, in.count),
           weights(gamma, in.columns), result(dx, in.size()), result(normalised, in.size())},
          here, steps);
}

/// The sums over all rows of dy * normalised, and of dy.
template <class T>
void layer_norm_weight_grads(bool reuses_source, const LocalTensor<T>& dgamma, const LocalTensor<T>& dbeta,
                             const LocalTensor<T>& normalised, const LocalTensor<T>& dy, SharedTmpBuffer scratch,
                             const LayerNormGradBetaTiling& t, Here here) {
  const isa::NormRows shape{int64_t{t.bLength} * t.sLength, t.hLength, t.hLength};
  const Rows<T> in = rows_of(dy, shape);
  const auto steps = [&](Routine& call) {
    isa::require_multiple("hLength", in.pitch, isa::block_elements(kDtype<T>));
    const auto gammas = temporary<float>(call, in.pitch), betas = temporary<float>(call, in.pitch);
    const int64_t at_once = RowStatistics(call, in.count).rows_that_fit(in.pitch, 2);
    const auto wide = temporary<float>(call, at_once * in.pitch), products = temporary<float>(call, at_once * in.pitch);
    fill_with(gammas, 0.0F, in.pitch);
    fill_with(betas, 0.0F, in.pitch);
    for_each_piece(in.count, at_once, [&](int64_t first, int64_t count) {
      const Rows<float> g = as_floats(in.slice(first, count), wide);
      add_columns(betas, g, products);
      compute(VectorOp::Mul, g.in(products), as_floats(in.in(normalised).slice(first, count), products), g);
      add_columns(gammas, g.in(products), wide);
    });
    convert(dgamma, gammas, in.pitch);
    convert(dbeta, betas, in.pitch);
  };
  routine(kLayerNormGradBeta, {kDtype<T>, in.count, in.pitch, reuses_source}, scratch,
          {source(dy, in.size()), source(normalised, in.size()), result(dgamma, in.pitch), result(dbeta, in.pitch)},
          here, steps);
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <class T, bool kReusesSource = false>
void LayerNormGrad(const LocalTensor<T>& dx, const LocalTensor<T>& normalised, const LocalTensor<T>& dy,
                   const LocalTensor<T>& src, const LocalTensor<T>& variance, const LocalTensor<T>& mean,
                   const LocalTensor<T>& gamma, const LocalTensor<uint8_t>& scratch, std::type_identity_t<T> epsilon,
                   const LayerNormGradTiling& tiling, const LayerNormGradShapeInfo& info = {}, asim::Here here = {}) {
  asim::layer_norm_grad(kReusesSource, dx, normalised, dy, src, variance, mean, gamma, &scratch, epsilon, tiling,
                        info.dataFormat, here);
}

template <class T, bool kReusesSource = false>
void LayerNormGrad(const LocalTensor<T>& dx, const LocalTensor<T>& normalised, const LocalTensor<T>& dy,
                   const LocalTensor<T>& src, const LocalTensor<T>& variance, const LocalTensor<T>& mean,
                   const LocalTensor<T>& gamma, std::type_identity_t<T> epsilon, const LayerNormGradTiling& tiling,
                   const LayerNormGradShapeInfo& info = {}, asim::Here here = {}) {
  asim::layer_norm_grad(kReusesSource, dx, normalised, dy, src, variance, mean, gamma, nullptr, epsilon, tiling,
                        info.dataFormat, here);
}

template <class T, bool kReusesSource = false>
void LayerNormGradBeta(const LocalTensor<T>& dgamma, const LocalTensor<T>& dbeta, const LocalTensor<T>& normalised,
                       const LocalTensor<T>& dy, const LocalTensor<uint8_t>& scratch,
                       const LayerNormGradBetaTiling& tiling, asim::Here here = {}) {
  asim::layer_norm_weight_grads(kReusesSource, dgamma, dbeta, normalised, dy, &scratch, tiling, here);
}

template <class T, bool kReusesSource = false>
void LayerNormGradBeta(const LocalTensor<T>& dgamma, const LocalTensor<T>& dbeta, const LocalTensor<T>& normalised,
                       const LocalTensor<T>& dy, const LayerNormGradBetaTiling& tiling, asim::Here here = {}) {
  asim::layer_norm_weight_grads(kReusesSource, dgamma, dbeta, normalised, dy, nullptr, tiling, here);
}

}  // namespace AscendC
