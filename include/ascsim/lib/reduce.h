#pragma once

// Reductions of a matrix along one axis.

#include "ascsim/lib/configs.h"
#include "ascsim/lib/contracts/reduce.h"
#include "ascsim/lib/rows.h"

namespace AscendC {

struct SumParams {
  uint32_t outter = 1, inner = 0, n = 0;
};

struct MeanParams {
  uint32_t outter = 1, inner = 0, n = 0;
};

namespace Pattern::Reduce {
struct AR {};
struct RA {};
}  // namespace Pattern::Reduce

}  // namespace AscendC

namespace ascsim::ascendc {

/// dst[row] = the sum of that row, added in a tree of pairs that rounds each sum to `T`.
template <class T>
void sum_in_pairs(const LocalTensor<T>& dst, const Rows<T>& src, const isa::Scratch& scratch = {}) {
  issue(isa::Reduce2d{.op = ReduceOp::Sum,
                      .dtype = kDtype<T>,
                      .dst = dst,
                      .src = src.data,
                      .rows = src.count,
                      .columns = src.columns,
                      .scratch = scratch,
                      .pitch = src.pitch,
                      .rounds_each_sum = true},
        {});
}

template <class T>
void sum(const LocalTensor<T>& dst, const LocalTensor<T>& src, SharedTmpBuffer scratch, const AscendC::SumParams& p,
         Here here) {
  constexpr int64_t kLanes = isa::repeat_elements(kDtype<T>);
  require_range("SumParams::n", p.n, 1, p.inner, here);
  const Rows<T> in{src, p.outter, p.n, p.inner};
  routine(kSum, {kDtype<T>, p.outter, p.n}, scratch, {source(src, in.size()), result(dst, p.outter)}, here,
          [&](Routine& call) {
            sum_in_pairs(dst, in, call.take_scratch());
            if (p.n <= kLanes) call.skip_last_barrier();
          });
  if (has(kArch, cap::kLibraryInRegisters) || p.n <= kLanes) return;
  // The vendor's routine leaves the element count of its last step in the mask.
  int64_t count = p.n;
  while (count > kLanes) count = ceil_div(count, kLanes);
  modes().mask_low = count;
  modes().mask_high = 0;
}

/// The rows are added in `Wide`, and each sum is divided in float32.
template <class Wide, class T>
void mean(const LocalTensor<T>& dst, const LocalTensor<T>& src, SharedTmpBuffer scratch, const AscendC::MeanParams& p,
          Here here) {
  static_assert(std::is_same_v<Wide, T> || std::is_same_v<Wide, float>, "accType is the data's type, or float");
  require_range("MeanParams::n", p.n, 1, p.inner, here);
  const Rows<T> in{src, p.outter, p.n, p.inner};
  const auto steps = [&](Routine& call) {
    constexpr bool kWidens = !std::is_same_v<Wide, T>;
    const RowStatistics statistics(call, in.count);
    const RowValues means = statistics.allocate(), lengths = statistics.allocate();
    const auto sums = temporary<Wide>(call, means.count);
    const int64_t at_once = statistics.rows_that_fit(in.pitch, kWidens ? 1 : 0);
    const auto wide = temporary<Wide>(call, kWidens ? at_once * in.pitch : 0);
    AscendC::Duplicate(lengths.data, static_cast<float>(p.n), lengths.size());
    for_each_piece(in.count, kBatchRows, [&](int64_t first, int64_t rows) {
      for_each_piece(rows, at_once, [&](int64_t row, int64_t count) {
        const Rows<T> part = in.slice(first + row, count);
        if constexpr (kWidens) convert(wide, part.data, part.size());
        sum_in_pairs(sums, part.in(kWidens ? wide : part.data.template ReinterpretCast<Wide>()));
        end_step();
        statistics.load(sums, RowStatistics::Layout::Packed, 0, means.slice(row, count));
      });
      AscendC::Div(means.data, means.data, lengths.data, means.slice(0, rows).size());
      end_step();
      statistics.store(dst, RowStatistics::Layout::Packed, first, means.slice(0, rows));
    });
  };
  routine(kMean, {{kDtype<T>, p.outter, p.n}, kDtype<Wide>}, scratch, {source(src, in.size()), result(dst, p.outter)},
          here, steps);
}

/// A2 reduces no integers, so it converts them.
template <class Half = half>
void reduce_bytes(Routine& call, isa::Reduce2d step, const LocalTensor<uint8_t>& dst, const LocalTensor<uint8_t>& src,
                  int64_t size, int64_t results) {
  if (step.rows > 1 && pitch(step) % isa::kBlockBytes != 0) require(cap::kUnalignedRowReduction, {});
  const auto values = temporary<Half>(call, size), reduced = temporary<Half>(call, results);
  convert(values, src, size);
  step.pitch = round_up(step.columns, isa::kBlockBytes);
  step.dtype = kDtype<Half>;
  step.dst = reduced.address();
  step.src = values.address();
  issue(step, {}), end_step();
  convert(dst, reduced, results);
}

/// `finish` is given the number of results, and the number of elements in each.
template <class Pattern, class T>
void reduce_2d(const isa::Contract<isa::AxisProblem>& contract, ReduceOp op, bool reuses_source,
               const LocalTensor<T>& dst, const LocalTensor<T>& src, SharedTmpBuffer scratch, const uint32_t shape[],
               bool is_padded, Here here, const auto& finish) {
  constexpr bool kLastAxis = std::is_same_v<Pattern, AscendC::Pattern::Reduce::AR>;
  static_assert(kLastAxis || std::is_same_v<Pattern, AscendC::Pattern::Reduce::RA>, "the pattern is AR or RA");
  isa::Reduce2d step{op, kDtype<T>, dst, src, shape[0], shape[1], kLastAxis, is_padded};
  // A chip that can take packed rows always does, whatever `srcInnerPad` says.
  if (has(kArch, cap::kUnalignedRowReduction) && step.rows > 1 && pitch(step) != step.columns)
    step.rows_are_padded = false;
  const int64_t size = (step.rows - 1) * pitch(step) + step.columns, results = shape[kLastAxis ? 0 : 1];
  routine(contract, {{kDtype<T>, step.rows, step.columns, reuses_source}, kLastAxis}, scratch,
          {source(src, size), result(dst, results)}, here, [&](Routine& call) {
            if constexpr (std::is_same_v<T, uint8_t>) {
              if (!has(kArch, cap::kLibraryInRegisters)) return reduce_bytes(call, step, dst, src, size, results);
            }
            step.scratch = call.take_scratch();
            step.reuses_source = call.take_source();
            issue(step, here);
            finish(results, shape[kLastAxis ? 1 : 0]);
          });
}

template <class Pattern, class T>
void reduce_2d(ReduceOp op, bool reuses_source, const LocalTensor<T>& dst, const LocalTensor<T>& src,
               SharedTmpBuffer scratch, const uint32_t shape[], bool is_padded, Here here) {
  reduce_2d<Pattern>(isa::contract_of(op), op, reuses_source, dst, src, scratch, shape, is_padded, here,
                     [](int64_t, int64_t) {});
}

template <class Pattern, class T>
void reduce_mean(bool reuses_source, const LocalTensor<T>& dst, const LocalTensor<T>& src, SharedTmpBuffer scratch,
                 const uint32_t shape[], bool is_padded, Here here) {
  reduce_2d<Pattern>(kReduceMean, ReduceOp::Sum, reuses_source, dst, src, scratch, shape, is_padded, here,
                     [&](int64_t results, int64_t length) {
                       end_step();
                       AscendC::Muls(dst, dst, T(1.0F / static_cast<float>(length)), results);
                     });
}

/// The elements are 0 or 1.
template <class Pattern, class T>
void reduce_truth(ReduceOp op, bool reuses_source, const LocalTensor<T>& dst, const LocalTensor<T>& src,
                  SharedTmpBuffer scratch, const uint32_t shape[], bool is_padded, Here here) {
  reduce_2d<Pattern>(op == ReduceOp::Max ? kReduceAny : kReduceAll, op, reuses_source, dst, src, scratch, shape,
                     is_padded, here, [](int64_t, int64_t) {});
}

/// The sum saturates.
template <class T>
void xor_sum(bool reuses_source, const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b,
             SharedTmpBuffer scratch, int64_t count, Here here) {
  const auto steps = [&](Routine& call) {
    const auto bits = temporary<T>(call, kPiece);
    const auto wide = temporary<float>(call, kPiece), sum = temporary<float>(call, 1), part = temporary<float>(call, 1);
    fill_with(sum, 0.0F, 1);
    for_each_piece(count, kPiece, [&](int64_t first, int64_t size) {
      compute(VectorOp::Xor, bits, a[first], b[first], size);
      convert(wide, bits, size);
      reduce_each_row(ReduceOp::Sum, part, Rows<float>{wide, 1, size, kPiece});
      compute(VectorOp::Add, sum, sum, part, 1);
    });
    convert(dst, sum, 1);
  };
  routine(kReduceXorSum, {kDtype<T>, 1, count, reuses_source}, scratch,
          {source(a, count), reusable_source(b, count), result(dst, 1)}, here, steps);
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <class T, int32_t = -1, bool = false, bool = false>
void Sum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
         const SumParams& params, asim::Here here = {}) {
  asim::sum(dst, src, &scratch, params, here);
}

template <class T, int32_t = -1, bool = false, bool = false>
void Sum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const SumParams& params, asim::Here here = {}) {
  asim::sum(dst, src, nullptr, params, here);
}

template <class T, class Wide = T, bool = false, bool = false, int32_t = -1>
void Mean(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
          const MeanParams& params, asim::Here here = {}) {
  asim::mean<Wide>(dst, src, &scratch, params, here);
}

template <class T, class Wide = T, bool = false, bool = false, int32_t = -1>
void Mean(const LocalTensor<T>& dst, const LocalTensor<T>& src, const MeanParams& params, asim::Here here = {}) {
  asim::mean<Wide>(dst, src, nullptr, params, here);
}

template <class T, class Axes, bool kReusesSource = false>
void ReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
               const uint32_t shape[], bool is_padded, asim::Here here = {}) {
  asim::reduce_2d<Axes>(asim::ReduceOp::Sum, kReusesSource, dst, src, &scratch, shape, is_padded, here);
}

template <class T, class Axes, bool kReusesSource = false>
void ReduceSum(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t shape[], bool is_padded,
               asim::Here here = {}) {
  asim::reduce_2d<Axes>(asim::ReduceOp::Sum, kReusesSource, dst, src, nullptr, shape, is_padded, here);
}

template <class T, class Axes, bool kReusesSource = false>
void ReduceMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
               const uint32_t shape[], bool is_padded, asim::Here here = {}) {
  asim::reduce_2d<Axes>(asim::ReduceOp::Max, kReusesSource, dst, src, &scratch, shape, is_padded, here);
}

template <class T, class Axes, bool kReusesSource = false>
void ReduceMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t shape[], bool is_padded,
               asim::Here here = {}) {
  asim::reduce_2d<Axes>(asim::ReduceOp::Max, kReusesSource, dst, src, nullptr, shape, is_padded, here);
}

template <class T, class Axes, bool kReusesSource = false>
void ReduceMin(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
               const uint32_t shape[], bool is_padded, asim::Here here = {}) {
  asim::reduce_2d<Axes>(asim::ReduceOp::Min, kReusesSource, dst, src, &scratch, shape, is_padded, here);
}

template <class T, class Axes, bool kReusesSource = false>
void ReduceMin(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t shape[], bool is_padded,
               asim::Here here = {}) {
  asim::reduce_2d<Axes>(asim::ReduceOp::Min, kReusesSource, dst, src, nullptr, shape, is_padded, here);
}

template <class T, class Axes, bool kReusesSource = false>
void ReduceProd(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
                const uint32_t shape[], bool is_padded, asim::Here here = {}) {
  asim::reduce_2d<Axes>(asim::ReduceOp::Product, kReusesSource, dst, src, &scratch, shape, is_padded, here);
}

template <class T, class Axes, bool kReusesSource = false>
void ReduceProd(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t shape[], bool is_padded,
                asim::Here here = {}) {
  asim::reduce_2d<Axes>(asim::ReduceOp::Product, kReusesSource, dst, src, nullptr, shape, is_padded, here);
}

template <class T, class Axes, bool kReusesSource = false>
void ReduceMean(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
                const uint32_t shape[], bool is_padded, asim::Here here = {}) {
  asim::reduce_mean<Axes>(kReusesSource, dst, src, &scratch, shape, is_padded, here);
}

template <class T, class Axes, bool kReusesSource = false>
void ReduceMean(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t shape[], bool is_padded,
                asim::Here here = {}) {
  asim::reduce_mean<Axes>(kReusesSource, dst, src, nullptr, shape, is_padded, here);
}

template <class T, class Axes, bool kReusesSource = false>
void ReduceAny(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
               const uint32_t shape[], bool is_padded, asim::Here here = {}) {
  asim::reduce_truth<Axes>(asim::ReduceOp::Max, kReusesSource, dst, src, &scratch, shape, is_padded, here);
}

template <class T, class Axes, bool kReusesSource = false>
void ReduceAny(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t shape[], bool is_padded,
               asim::Here here = {}) {
  asim::reduce_truth<Axes>(asim::ReduceOp::Max, kReusesSource, dst, src, nullptr, shape, is_padded, here);
}

template <class T, class Axes, bool kReusesSource = false>
void ReduceAll(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
               const uint32_t shape[], bool is_padded, asim::Here here = {}) {
  asim::reduce_truth<Axes>(asim::ReduceOp::Min, kReusesSource, dst, src, &scratch, shape, is_padded, here);
}

template <class T, class Axes, bool kReusesSource = false>
void ReduceAll(const LocalTensor<T>& dst, const LocalTensor<T>& src, const uint32_t shape[], bool is_padded,
               asim::Here here = {}) {
  asim::reduce_truth<Axes>(asim::ReduceOp::Min, kReusesSource, dst, src, nullptr, shape, is_padded, here);
}

template <class T, bool kReusesSource = false>
void ReduceXorSum(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b,
                  const LocalTensor<uint8_t>& scratch, int64_t count, asim::Here here = {}) {
  asim::xor_sum(kReusesSource, dst, a, b, &scratch, count, here);
}

template <class T, bool kReusesSource = false>
void ReduceXorSum(const LocalTensor<T>& dst, const LocalTensor<T>& a, const LocalTensor<T>& b, int64_t count,
                  asim::Here here = {}) {
  asim::xor_sum(kReusesSource, dst, a, b, nullptr, count, here);
}

}  // namespace AscendC
