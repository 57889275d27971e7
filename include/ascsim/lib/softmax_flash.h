#pragma once

// The softmaxes that carry on from the statistics of earlier columns, and `LogSoftMax`, which has the same steps.

#include "ascsim/lib/softmax_call.h"

namespace AscendC {

struct SoftMaxParams {
  uint32_t srcM = 0, srcK = 0, oriSrcM = 0, oriSrcK = 0, loopCnt = 1, splitMeanCnt = 8;
  float alpha = 0.9375;
};

}  // namespace AscendC

namespace ascsim::ascendc {

/// The statistics of a batch of rows.
struct RunningSoftmax {
  explicit RunningSoftmax(const RowStatistics& statistics)
      : sums(statistics.allocate()),
        maxima(statistics.allocate()),
        own_maxima(statistics.allocate()),
        factors(statistics.allocate()),
        old_sums(statistics.allocate()),
        old_maxima(statistics.allocate()) {}

  RunningSoftmax slice(int64_t first, int64_t rows) const {
    RunningSoftmax part = *this;
    for (RowValues* values :
         {&part.sums, &part.maxima, &part.own_maxima, &part.factors, &part.old_sums, &part.old_maxima})
      *values = values->slice(first, rows);
    return part;
  }

  /// y = exp(x - maxima). An update takes in the old statistics, and `factors` gets exp(old maxima - maxima).
  void exponentiate(const RowStatistics& statistics, const Rows<float>& y, const Rows<float>& x, bool updates) const {
    statistics.reduce(ReduceOp::Max, updates ? own_maxima : maxima, x);
    if (updates) compute(VectorOp::Max, maxima, own_maxima, old_maxima);
    apply_by_row(VectorOp::Sub, y, x, maxima);
    compute(VectorOp::Exp, y, y);
    statistics.reduce(ReduceOp::Sum, sums, y);
    if (!updates) return;
    compute(VectorOp::Sub, factors, old_maxima, maxima);
    compute(VectorOp::Exp, factors, factors);
    compute(VectorOp::MulAddDst, sums, factors, old_sums);
  }

  RowValues sums, maxima, own_maxima, factors, old_sums, old_maxima;
};

/// `SoftmaxFlashV2` gives exp(x - max), and exp(old max - max) in `rescale`. `SoftmaxFlash` divides both by the sum,
/// and `LogSoftMax` then takes the logarithm to base 10. `own_max`, if given, gets the maxima of these columns alone.
template <bool kIsNz, class T, class S>
void softmax_flash(const isa::Contract<SoftmaxFlashProblem>& contract, SoftmaxCall call, bool updates,
                   const LocalTensor<T>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,
                   const LocalTensor<T>& src, const LocalTensor<T>& rescale, const LocalTensor<S>& old_sum,
                   const LocalTensor<S>& old_max, const LocalTensor<S>* own_max = nullptr) {
  using Layout = RowStatistics::Layout;
  const auto layout = call.config.mode == AscendC::SoftmaxMode::SOFTMAX_NORMAL ? Layout::Blocks : Layout::Packed;
  if (own_max != nullptr && layout != Layout::Packed) {
    return remark(call.here, false, "suspect-call",
                  "the SoftmaxFlashV2 that has outReduceMax does nothing in this mode",
                  "set the config's mode to SOFTMAX_OUTPUT_WITHOUT_BRC");
  }
  if (own_max != nullptr) call.config.isCheckTiling = true;  // This form reserves it.
  const isa::NormRows shape = call.shape(src);

  const auto steps = [&](Routine& running) {
    call.check(shape, kDtype<T>);
    with_rows<kIsNz>(running, rows_of(dst, shape), rows_of(src, shape), [&](const Rows<T>& out, const Rows<T>& in) {
      const RowStatistics statistics(running, in.count);
      const RunningSoftmax all(statistics);
      const int64_t at_once = statistics.rows_that_fit(in.pitch, kIsNarrow<T> ? 1 : 0);
      const auto wide = temporary<float>(running, kIsNarrow<T> ? at_once * in.pitch : 0);
      const bool divides = &contract != &kSoftmaxFlashV2;
      for_each_piece(in.count, kBatchRows, [&](int64_t first, int64_t rows) {
        RunningSoftmax batch = all.slice(0, rows);
        if (updates) batch.old_sums = statistics.load(old_sum, layout, first, batch.old_sums);
        if (updates) batch.old_maxima = statistics.load(old_max, layout, first, batch.old_maxima);
        for_each_piece(rows, at_once, [&](int64_t row, int64_t count) {
          const Rows<T> to = out.slice(first + row, count);
          const Rows<float> y = floats_for(to, wide);
          batch.slice(row, count).exponentiate(statistics, y, as_floats(in.slice(first + row, count), wide), updates);
          if (divides) apply_by_row(VectorOp::Div, y, y, batch.sums.slice(row, count));
          if (&contract == &kLogSoftMax) compute(VectorOp::Log10, y, y);
          store_results(to, y);
        });
        if (updates && divides) {
          compute(VectorOp::Mul, batch.factors, batch.factors, batch.old_sums);
          compute(VectorOp::Div, batch.factors, batch.factors, batch.sums);
        }
        if (updates) statistics.store(rescale, layout, first, batch.factors);
        if (updates && own_max != nullptr) statistics.store(*own_max, layout, first, batch.own_maxima);
        statistics.store(sum, layout, first, batch.sums);
        statistics.store(max, layout, first, batch.maxima);
      });
    });
  };
  const int64_t size = shape.rows * shape.padded_columns();
  const int64_t values = shape.rows * RowStatistics::stride<S>(layout), old_values = updates ? values : 0;
  routine(contract, {call.problem(kDtype<T>, kDtype<S>, shape), updates, layout == Layout::Packed}, call.scratch,
          {source(src, size), source(old_sum, old_values), source(old_max, old_values), result(dst, size),
           result(sum, values), result(max, values),
           result(rescale, updates ? shape.rows * RowStatistics::stride<T>(layout) : 0),
           result(own_max != nullptr ? *own_max : max, own_max != nullptr ? old_values : 0)},
          call.here, steps);
}

/// `SoftmaxFlashV3` cuts each row into this many parts.
inline constexpr int64_t kRowParts = 8;

/// The sum that stands for each part of a row. It is not over that part: the routine takes the first 512 columns in
/// runs of 64, and deals out the others in runs of 8. `room` holds 128 floats.
inline void sum_parts(const LocalTensor<float>& sums, const LocalTensor<float>& row, int64_t columns,
                      const LocalTensor<float>& room) {
  constexpr int64_t kRun = isa::kRepeatFloats, kHead = kRowParts * kRun;
  reduce_each_row(ReduceOp::Sum, room, Rows<float>{row, kRun, kRowParts, kRowParts});
  if (columns > kHead) add_columns(room, {row[kHead], (columns - kHead) / kRun, kRun, kRun}, room[kRun]);
  reduce_each_row(ReduceOp::Sum, sums, Rows<float>{room, kRowParts, kRowParts, kRowParts});
}

/// Moves each part of a row by a multiple of its mean's distance from the row's, and keeps the maxima relative to the
/// mean of all the columns so far.
template <class T, class S>
void softmax_flash_v3(bool updates, const LocalTensor<T>& dst, const LocalTensor<S>& mean, const LocalTensor<S>& sum,
                      const LocalTensor<S>& max, const LocalTensor<T>& src, const LocalTensor<T>& rescale,
                      const LocalTensor<S>& old_mean, const LocalTensor<S>& old_sum, const LocalTensor<S>& old_max,
                      SharedTmpBuffer scratch, const SoftMaxTiling& tiling, const AscendC::SoftMaxParams& p,
                      Here here) {
  static_assert(std::is_same_v<S, float>, "the statistics of SoftmaxFlashV3 are float");
  constexpr auto kBlocks = RowStatistics::Layout::Blocks;
  const AscendC::SoftMaxShapeInfo given{p.srcM, p.srcK, p.oriSrcM, p.oriSrcK};
  const SoftmaxCall call{false, false, {}, tiling, given, scratch, here};
  const isa::NormRows shape{p.srcM, p.srcK, p.srcK};
  const Rows<T> in = rows_of(src, shape), out = rows_of(dst, shape);
  const float gain = p.alpha / (1 - p.alpha);

  const auto steps = [&](Routine& running) {
    call.check(shape, kDtype<T>);
    isa::FieldChecker::number("srcK", p.srcK, kRowParts * isa::kRepeatFloats, isa::kMaxSide);
    isa::require_multiple("srcK", p.srcK, isa::kRepeatFloats);
    isa::FieldChecker::number("oriSrcK", p.oriSrcK, p.srcK, p.srcK);
    isa::FieldChecker::number("splitMeanCnt", p.splitMeanCnt, kRowParts, kRowParts);
    if (updates) isa::FieldChecker::number("loopCnt", p.loopCnt, 1, UINT32_MAX);
    const RowStatistics statistics(running, in.count);
    const RunningSoftmax all(statistics);
    const RowValues all_parts = statistics.allocate(), all_means = statistics.allocate(),
                    all_shifts = statistics.allocate();
    const auto room = temporary<float>(running, 2 * isa::kRepeatFloats);
    const int64_t at_once = statistics.rows_that_fit(in.pitch + isa::kRepeatFloats, 1),
                  part_columns = in.pitch / kRowParts;
    const auto wide = temporary<float>(running, at_once * in.pitch),
               moves = temporary<float>(running, at_once * isa::kRepeatFloats);

    for_each_piece(in.count, at_once, [&](int64_t first, int64_t count) {
      const Rows<float> x = as_floats(in.slice(first, count), wide), parts{all_parts.data, count, kRowParts, kRowParts};
      const RowValues means = all_means.slice(0, count), shifts = all_shifts.slice(0, count);
      for (int64_t row = 0; row < count; ++row)
        sum_parts(parts.slice(row, 1).data, x.slice(row, 1).data, x.columns, room);
      compute(VectorOp::Mul, parts, parts, 1.0F / static_cast<float>(part_columns));
      statistics.reduce(ReduceOp::Sum, means, parts);
      compute(VectorOp::Mul, means, means, 1.0F / kRowParts);
      compute(VectorOp::Sub, parts, means, parts);
      compute(VectorOp::Mul, parts, parts, gain);
      spread(moves, parts.data, parts.size());
      const Rows<float> by_part{x.data, parts.size(), part_columns, part_columns};
      apply_by_row(VectorOp::Sub, by_part, by_part, means.in(moves));

      RunningSoftmax piece = all.slice(0, count);
      if (updates) {
        // The old maxima are first made relative to the mean of these columns.
        piece.old_sums = statistics.load(old_sum, kBlocks, first, piece.old_sums);
        compute(VectorOp::Sub, shifts, statistics.load(old_mean, kBlocks, first, shifts), means);
        compute(VectorOp::Mul, piece.old_maxima, shifts, gain);
        compute(VectorOp::Add, piece.old_maxima, piece.old_maxima, statistics.load(old_max, kBlocks, first, shifts));
      }
      piece.exponentiate(statistics, x, x, updates);
      if (updates) {
        compute(VectorOp::Mul, shifts, shifts, static_cast<float>(p.loopCnt - 1) / static_cast<float>(p.loopCnt));
        compute(VectorOp::Add, means, means, shifts);
        compute(VectorOp::MulAddDst, piece.maxima, shifts, -gain);
        statistics.store(rescale, kBlocks, first, piece.factors);
      }
      store_results(out.slice(first, count), x);
      statistics.store(mean, kBlocks, first, means);
      statistics.store(sum, kBlocks, first, piece.sums);
      statistics.store(max, kBlocks, first, piece.maxima);
    });
  };
  const int64_t values = in.count * isa::kBlockFloats, old_values = updates ? values : 0;
  routine(kSoftmaxFlashV3, {call.problem(kDtype<T>, kDtype<S>, shape), updates}, scratch,
          {source(src, in.size()), source(old_mean, old_values), source(old_sum, old_values),
           source(old_max, old_values), result(dst, in.size()), result(mean, values), result(sum, values),
           result(max, values), result(rescale, updates ? in.count * isa::block_elements(kDtype<T>) : 0)},
          here, steps);
}

}  // namespace ascsim::ascendc

namespace AscendC {

/// The form that a kernel calls.
constexpr SoftMaxTiling SoftMaxFlashV2TilingFunc(const SoftMaxShapeInfo& shape, uint32_t data_size,
                                                 uint32_t statistic_size, uint32_t scratch_bytes, bool updates = false,
                                                 bool is_basic_block = false, bool /*is_nz*/ = false,
                                                 bool is_packed = false) {
  const auto problem =
      asim::softmax_problem(shape.srcM, shape.srcK, data_size, statistic_size, updates, is_basic_block, is_packed);
  return asim::softmax_tiling(problem, problem.row_bytes(), scratch_bytes);
}

/// No page has this one, but attention kernels call it.
constexpr SoftMaxTiling SoftMaxFlashV2TilingFuncImpl(uint32_t rows, uint32_t columns, uint32_t data_size,
                                                     uint32_t statistic_size, uint32_t scratch_floats,
                                                     bool updates = false, bool is_basic_block = false) {
  return SoftMaxFlashV2TilingFunc({rows, columns, rows, columns}, data_size, statistic_size, 4 * scratch_floats,
                                  updates, is_basic_block);
}

template <class T, bool kUpdates = false, bool = false, bool kIsBasicBlock = false, bool kIsNz = false,
          SoftmaxConfig kConfig = SOFTMAX_DEFAULT_CFG, asim::StatisticOf<T> S>
void SoftmaxFlashV2(const LocalTensor<T>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,
                    const LocalTensor<T>& src, const LocalTensor<T>& rescale, const LocalTensor<S>& old_sum,
                    const LocalTensor<S>& old_max, const LocalTensor<uint8_t>& scratch, const SoftMaxTiling& tiling,
                    const SoftMaxShapeInfo& shape = {}, asim::Here here = {}) {
  asim::softmax_flash<kIsNz>(asim::kSoftmaxFlashV2, {false, kIsBasicBlock, kConfig, tiling, shape, &scratch, here},
                             kUpdates, dst, sum, max, src, rescale, old_sum, old_max);
}

template <class T, bool kUpdates = false, bool = false, bool kIsBasicBlock = false, bool kIsNz = false,
          SoftmaxConfig kConfig = SOFTMAX_DEFAULT_CFG, asim::StatisticOf<T> S>
void SoftmaxFlashV2(const LocalTensor<T>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,
                    const LocalTensor<T>& src, const LocalTensor<T>& rescale, const LocalTensor<S>& old_sum,
                    const LocalTensor<S>& old_max, const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {},
                    asim::Here here = {}) {
  asim::softmax_flash<kIsNz>(asim::kSoftmaxFlashV2, {false, kIsBasicBlock, kConfig, tiling, shape, nullptr, here},
                             kUpdates, dst, sum, max, src, rescale, old_sum, old_max);
}

template <class T, bool kUpdates = false, bool = false, bool kIsBasicBlock = false, bool kIsNz = false,
          SoftmaxConfig kConfig = SOFTMAX_DEFAULT_CFG>
void SoftmaxFlashV2(const LocalTensor<T>& dst, const LocalTensor<T>& own_max, const LocalTensor<T>& sum,
                    const LocalTensor<T>& max, const LocalTensor<T>& src, const LocalTensor<T>& rescale,
                    const LocalTensor<T>& old_sum, const LocalTensor<T>& old_max, const LocalTensor<uint8_t>& scratch,
                    const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {}, asim::Here here = {}) {
  asim::softmax_flash<kIsNz>(asim::kSoftmaxFlashV2, {false, kIsBasicBlock, kConfig, tiling, shape, &scratch, here},
                             kUpdates, dst, sum, max, src, rescale, old_sum, old_max, &own_max);
}

template <class T, bool kUpdates = false, bool = false, bool kIsBasicBlock = false, bool kIsNz = false,
          SoftmaxConfig kConfig = SOFTMAX_DEFAULT_CFG>
void SoftmaxFlashV2(const LocalTensor<T>& dst, const LocalTensor<T>& own_max, const LocalTensor<T>& sum,
                    const LocalTensor<T>& max, const LocalTensor<T>& src, const LocalTensor<T>& rescale,
                    const LocalTensor<T>& old_sum, const LocalTensor<T>& old_max, const SoftMaxTiling& tiling,
                    const SoftMaxShapeInfo& shape = {}, asim::Here here = {}) {
  asim::softmax_flash<kIsNz>(asim::kSoftmaxFlashV2, {false, kIsBasicBlock, kConfig, tiling, shape, nullptr, here},
                             kUpdates, dst, sum, max, src, rescale, old_sum, old_max, &own_max);
}

template <class T, bool = false, bool kIsBasicBlock = false, asim::StatisticOf<T> S>
void SoftmaxFlash(const LocalTensor<T>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,
                  const LocalTensor<T>& src, const LocalTensor<T>& rescale, const LocalTensor<S>& old_sum,
                  const LocalTensor<S>& old_max, const LocalTensor<uint8_t>& scratch, const SoftMaxTiling& tiling,
                  bool updates = false, const SoftMaxShapeInfo& shape = {}, asim::Here here = {}) {
  asim::softmax_flash<false>(asim::kSoftmaxFlash, {false, kIsBasicBlock, {}, tiling, shape, &scratch, here}, updates,
                             dst, sum, max, src, rescale, old_sum, old_max);
}

template <class T, bool = false, bool kIsBasicBlock = false, asim::StatisticOf<T> S>
void SoftmaxFlash(const LocalTensor<T>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,
                  const LocalTensor<T>& src, const LocalTensor<T>& rescale, const LocalTensor<S>& old_sum,
                  const LocalTensor<S>& old_max, const SoftMaxTiling& tiling, bool updates = false,
                  const SoftMaxShapeInfo& shape = {}, asim::Here here = {}) {
  asim::softmax_flash<false>(asim::kSoftmaxFlash, {false, kIsBasicBlock, {}, tiling, shape, nullptr, here}, updates,
                             dst, sum, max, src, rescale, old_sum, old_max);
}

template <class T, class S, bool kUpdates = false, bool = false, bool = false, bool = false,
          SoftmaxConfig = SOFTMAX_DEFAULT_CFG>
void SoftmaxFlashV3(const LocalTensor<T>& dst, const LocalTensor<S>& mean, const LocalTensor<S>& sum,
                    const LocalTensor<S>& max, const LocalTensor<T>& src, const LocalTensor<T>& rescale,
                    const LocalTensor<S>& old_mean, const LocalTensor<S>& old_sum, const LocalTensor<S>& old_max,
                    const LocalTensor<uint8_t>& scratch, const SoftMaxTiling& tiling, const SoftMaxParams& params,
                    asim::Here here = {}) {
  asim::softmax_flash_v3(kUpdates, dst, mean, sum, max, src, rescale, old_mean, old_sum, old_max, &scratch, tiling,
                         params, here);
}

template <class T, class S, bool kUpdates = false, bool = false, bool = false, bool = false,
          SoftmaxConfig = SOFTMAX_DEFAULT_CFG>
void SoftmaxFlashV3(const LocalTensor<T>& dst, const LocalTensor<S>& mean, const LocalTensor<S>& sum,
                    const LocalTensor<S>& max, const LocalTensor<T>& src, const LocalTensor<T>& rescale,
                    const LocalTensor<S>& old_mean, const LocalTensor<S>& old_sum, const LocalTensor<S>& old_max,
                    const SoftMaxTiling& tiling, const SoftMaxParams& params, asim::Here here = {}) {
  asim::softmax_flash_v3(kUpdates, dst, mean, sum, max, src, rescale, old_mean, old_sum, old_max, nullptr, tiling,
                         params, here);
}

/// Unlike PyTorch's, it takes the logarithm to base 10.
template <class T, bool = false, bool kIsNz = false>
void LogSoftMax(const LocalTensor<T>& dst, const LocalTensor<T>& sum, const LocalTensor<T>& max,
                const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, const LogSoftMaxTiling& tiling,
                const SoftMaxShapeInfo& shape = {}, asim::Here here = {}) {
  const SoftMaxTiling plan{.srcM = tiling.srcM, .srcK = tiling.srcK, .splitM = tiling.splitM};
  asim::softmax_flash<kIsNz>(asim::kLogSoftMax, {false, false, {}, plan, shape, &scratch, here}, false, dst, sum, max,
                             src, dst, sum, max);
}

}  // namespace AscendC
