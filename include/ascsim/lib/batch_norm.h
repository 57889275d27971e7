#pragma once

// `BatchNorm` and `GroupNorm`.

#include "ascsim/lib/moments.h"

namespace ascsim::ascendc {

/// The statistics are along the batch, whose members are the rows. Unlike PyTorch's, gamma and beta are by row too.
template <class T>
void batch_norm(bool is_basic_block, const LocalTensor<T>& dst, const LocalTensor<T>& mean,
                const LocalTensor<T>& variance, const LocalTensor<T>& src, const LocalTensor<T>& gamma,
                const LocalTensor<T>& beta, SharedTmpBuffer scratch, T epsilon, const BatchNormTiling& t, Here here) {
  const isa::NormRows shape{t.originalBLength, t.meanVarSize, t.meanVarSize};
  const Rows<T> in = rows_of(src, shape), out = rows_of(dst, shape);
  const auto steps = [&](Routine& call) {
    isa::require_multiple("S * H", in.columns, isa::block_elements(kDtype<T>));
    if (is_basic_block) check_basic_block(shape);
    const RowStatistics statistics(call, in.count);
    const RowValues gammas = statistics.allocate(), betas = statistics.allocate();
    const auto means = temporary<float>(call, in.columns), variances = temporary<float>(call, in.columns),
               room = temporary<float>(call, in.columns);
    const int64_t at_once = statistics.rows_that_fit(in.pitch, 1);
    const auto wide = temporary<float>(call, at_once * in.pitch);
    const auto centred = [&](int64_t first, int64_t count) {
      const Rows<float> x = as_floats(in.slice(first, count), wide);
      combine_rows(VectorOp::Sub, x.in(wide), x, x.columns, means, 1, 0);
      return x.in(wide);
    };
    const auto average = [&](const LocalTensor<float>& averages, const auto& terms) {
      fill_with(averages, 0.0F, in.columns);
      for_each_piece(in.count, at_once,
                     [&](int64_t first, int64_t count) { add_columns(averages, terms(first, count), room); });
      fill_with(room, static_cast<float>(in.count), in.columns);
      compute(VectorOp::Div, averages, averages, room, in.columns);
    };
    average(means, [&](int64_t first, int64_t count) { return as_floats(in.slice(first, count), wide); });
    average(variances, [&](int64_t first, int64_t count) {
      const Rows<float> y = centred(first, count);
      return compute(VectorOp::Mul, y, y, y), y;
    });
    convert(mean, means, in.columns);
    convert(variance, variances, in.columns);
    fill_with(room, 1.0F, in.columns);
    invert_deviations(variances, variances, epsilon, room, in.columns);

    for_each_piece(in.count, kBatchRows, [&](int64_t first, int64_t rows) {
      statistics.load(gamma, RowStatistics::Layout::Packed, first, gammas.slice(0, rows));
      statistics.load(beta, RowStatistics::Layout::Packed, first, betas.slice(0, rows));
      for_each_piece(rows, at_once, [&](int64_t row, int64_t count) {
        const Rows<float> y = centred(first + row, count), results = floats_for(out.slice(first + row, count), wide);
        apply_by_column(VectorOp::Mul, y, variances);
        apply_by_row(VectorOp::Mul, y, y, gammas.slice(row, count));
        apply_by_row(VectorOp::Add, results, y, betas.slice(row, count));
        store_results(out.slice(first + row, count), results);
      });
    });
  };
  routine(kBatchNorm, {{kDtype<T>, in.count, in.columns}, is_basic_block}, scratch,
          {source(src, in.size()), weights(gamma, in.count), weights(beta, in.count), result(dst, in.size()),
           result(mean, in.columns), result(variance, in.columns)},
          here, steps);
}

/// Each channel is padded to whole blocks. A row here is one group of one image.
template <class T>
void group_norm(bool reuses_source, const LocalTensor<T>& dst, const LocalTensor<T>& mean,
                const LocalTensor<T>& variance, const LocalTensor<T>& src, const LocalTensor<T>& gamma,
                const LocalTensor<T>& beta, SharedTmpBuffer scratch, T epsilon, const GroupNormTiling& t, Here here) {
  const int64_t depth = t.d, pitch = depth * t.hwAlignSize;
  const Rows<T> in{src, int64_t{t.n} * t.g, pitch, pitch}, out = in.in(dst);
  const auto steps = [&](Routine& call) {
    isa::check_rows({t.c, t.hw, t.hwAlignSize}, kDtype<T>);
    const auto channels = [&](const Rows<float>& groups) {
      return Rows<float>{groups.data, groups.count * depth, t.hw, t.hwAlignSize};
    };
    const auto by_channel = [&](const LocalTensor<T>& values) {
      const RowValues blocks{temporary<float>(call, t.c * isa::kBlockFloats), t.c, 1, isa::kBlockFloats};
      Routine briefly = call;
      spread(blocks.data, as_floats(values, t.c, temporary<float>(briefly, t.c)), t.c);
      return blocks;
    };
    const RowValues gammas = by_channel(gamma), betas = by_channel(beta);
    // The sum of each channel fills a block, so that those of a group make a row. Each then counts eight times.
    const int64_t sums_pitch = depth * isa::kBlockFloats;
    const RowMoments moments(call, in.count, sums_pitch * t.hw, epsilon);
    const int64_t at_once = moments.statistics.rows_that_fit((kIsNarrow<T> ? 2 : 1) * pitch + 2 * sums_pitch, 1);
    const auto spare = temporary<float>(call, at_once * pitch),
               wide = temporary<float>(call, kIsNarrow<T> ? at_once * pitch : 0);
    const auto packed = temporary<float>(call, at_once * depth), blocks = temporary<float>(call, at_once * sums_pitch);
    const auto add = [&](const RowValues& sums, const Rows<float>& groups) {
      reduce_each_row(ReduceOp::Sum, packed, channels(groups));
      spread(blocks, packed, groups.count * depth);
      moments.statistics.reduce(ReduceOp::Sum, sums, {blocks, groups.count, sums_pitch, sums_pitch});
    };
    for_each_piece(in.count, kBatchRows, [&](int64_t first, int64_t rows) {
      for_each_piece(rows, at_once, [&](int64_t row, int64_t count) {
        const Rows<float> y = floats_for(out.slice(first + row, count), wide);
        moments.standardise(y, as_floats(in.slice(first + row, count), wide), spare, row, add);
        for (int64_t at = 0; at < count; ++at) {
          const Rows<float> group = channels(y.slice(at, 1));
          const int64_t channel = (first + row + at) % t.g * depth;
          apply_by_row(VectorOp::Mul, group, group, gammas.slice(channel, depth));
          apply_by_row(VectorOp::Add, group, group, betas.slice(channel, depth));
        }
        store_results(out.slice(first + row, count), y);
      });
      moments.store(mean, moments.means, first, rows);
      moments.store(variance, moments.variances, first, rows);
    });
  };
  routine(kGroupNorm, {{kDtype<T>, in.count, pitch, reuses_source}}, scratch,
          {source(src, in.size()), weights(gamma, t.c), weights(beta, t.c), result(dst, in.size()),
           result(mean, in.count), result(variance, in.count)},
          here, steps);
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <class T, bool = false, bool kIsBasicBlock = false>
void BatchNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean, const LocalTensor<T>& variance,
               const LocalTensor<T>& src, const LocalTensor<T>& gamma, const LocalTensor<T>& beta,
               const LocalTensor<uint8_t>& scratch, std::type_identity_t<T> epsilon, const BatchNormTiling& tiling,
               asim::Here here = {}) {
  asim::batch_norm(kIsBasicBlock, dst, mean, variance, src, gamma, beta, &scratch, epsilon, tiling, here);
}

template <class T, bool = false, bool kIsBasicBlock = false>
void BatchNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean, const LocalTensor<T>& variance,
               const LocalTensor<T>& src, const LocalTensor<T>& gamma, const LocalTensor<T>& beta,
               std::type_identity_t<T> epsilon, const BatchNormTiling& tiling, asim::Here here = {}) {
  asim::batch_norm(kIsBasicBlock, dst, mean, variance, src, gamma, beta, nullptr, epsilon, tiling, here);
}

template <class T, bool kReusesSource = false>
void GroupNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean, const LocalTensor<T>& variance,
               const LocalTensor<T>& src, const LocalTensor<T>& gamma, const LocalTensor<T>& beta,
               const LocalTensor<uint8_t>& scratch, std::type_identity_t<T> epsilon, const GroupNormTiling& tiling,
               asim::Here here = {}) {
  asim::group_norm(kReusesSource, dst, mean, variance, src, gamma, beta, &scratch, epsilon, tiling, here);
}

template <class T, bool kReusesSource = false>
void GroupNorm(const LocalTensor<T>& dst, const LocalTensor<T>& mean, const LocalTensor<T>& variance,
               const LocalTensor<T>& src, const LocalTensor<T>& gamma, const LocalTensor<T>& beta,
               std::type_identity_t<T> epsilon, const GroupNormTiling& tiling, asim::Here here = {}) {
  asim::group_norm(kReusesSource, dst, mean, variance, src, gamma, beta, nullptr, epsilon, tiling, here);
}

}  // namespace AscendC
