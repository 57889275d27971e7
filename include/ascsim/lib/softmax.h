#pragma once

// `SoftMax`, `SimpleSoftMax` and `AdjustSoftMaxRes`.

#include "ascsim/lib/softmax_call.h"

namespace ascsim::ascendc {

/// `sum` and `max` are both null, or both given.
template <bool kIsNz, class T, class S = T>
void softmax(SoftmaxCall call, const LocalTensor<T>& dst, const LocalTensor<T>& src,
             const LocalTensor<S>* sum = nullptr, const LocalTensor<S>* max = nullptr) {
  if (has(kArch, cap::kLibraryInRegisters)) call.config = {};
  const isa::NormRows shape = call.shape(src);
  const int64_t size = shape.rows * shape.padded_columns();
  const int64_t values = sum != nullptr ? shape.rows * isa::block_elements(kDtype<S>) : 0;
  const LocalTensor<S> sums = sum != nullptr ? *sum : LocalTensor<S>(), maxima = max != nullptr ? *max : sums;
  routine(isa::kSoftMax, call.problem(kDtype<T>, kDtype<S>, shape), call.scratch,
          {source(src, size), result(dst, size), result(sums, values), result(maxima, values)}, call.here,
          [&](Routine& running) {
            call.check(shape, kDtype<T>);
            with_rows<kIsNz>(running, rows_of(dst, shape), rows_of(src, shape),
                             [&](const Rows<T>& out, const Rows<T>& in) {
                               issue(isa::Softmax{kDtype<T>, out.data, in.data, shape, running.take_scratch(),
                                                  sum != nullptr, sums, maxima, !std::is_same_v<S, T>},
                                     call.here);
                             });
          });
}

/// exp(x - max) / sum, with the statistics given.
template <bool kIsNz, class T, class S>
void simple_softmax(SoftmaxCall call, const LocalTensor<T>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,
                    const LocalTensor<T>& src) {
  if (has(kArch, cap::kLibraryInRegisters)) call.config = {};
  const isa::NormRows shape = call.shape(src);
  const auto steps = [&](Routine& running) {
    call.check(shape, kDtype<T>);
    with_rows<kIsNz>(running, rows_of(dst, shape), rows_of(src, shape), [&](const Rows<T>& out, const Rows<T>& in) {
      const RowStatistics statistics(running, in.count);
      const RowValues room = statistics.allocate();
      const int64_t at_once = statistics.rows_that_fit(in.pitch, kIsNarrow<T> ? 1 : 0);
      const auto wide = temporary<float>(running, kIsNarrow<T> ? at_once * in.pitch : 0);
      for_each_piece(in.count, at_once, [&](int64_t first, int64_t count) {
        const auto given = [&](const LocalTensor<S>& values) {
          return statistics.load(values, RowStatistics::Layout::Blocks, first, room.slice(0, count));
        };
        const Rows<float> x = as_floats(in.slice(first, count), wide), y = floats_for(out.slice(first, count), wide);
        apply_by_row(VectorOp::Sub, y, x, given(max));
        compute(VectorOp::Exp, y, y);
        apply_by_row(VectorOp::Div, y, y, given(sum));
        store_results(out.slice(first, count), y);
      });
    });
  };
  const int64_t size = shape.rows * shape.padded_columns(), values = shape.rows * isa::block_elements(kDtype<S>);
  routine(kSimpleSoftMax, call.problem(kDtype<T>, kDtype<S>, shape), call.scratch,
          {source(src, size), source(sum, values), source(max, values), result(dst, size)}, call.here, steps);
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <class T, bool = false, bool kIsBasicBlock = false, bool kIsNz = false,
          SoftmaxConfig kConfig = SOFTMAX_DEFAULT_CFG, asim::StatisticOf<T> S>
void SoftMax(const LocalTensor<T>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max, const LocalTensor<T>& src,
             const LocalTensor<uint8_t>& scratch, const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {},
             asim::Here here = {}) {
  asim::softmax<kIsNz>({false, kIsBasicBlock, kConfig, tiling, shape, &scratch, here}, dst, src, &sum, &max);
}

template <class T, bool = false, bool kIsBasicBlock = false, bool kIsNz = false,
          SoftmaxConfig kConfig = SOFTMAX_DEFAULT_CFG, asim::StatisticOf<T> S>
void SoftMax(const LocalTensor<T>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max, const LocalTensor<T>& src,
             const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {}, asim::Here here = {}) {
  asim::softmax<kIsNz>({false, kIsBasicBlock, kConfig, tiling, shape, nullptr, here}, dst, src, &sum, &max);
}

template <class T, bool kReusesSource = false, bool kIsBasicBlock = false, SoftmaxConfig kConfig = SOFTMAX_DEFAULT_CFG>
void SoftMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
             const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {}, asim::Here here = {}) {
  asim::softmax<false>({kReusesSource, kIsBasicBlock, kConfig, tiling, shape, &scratch, here}, dst, src);
}

template <class T, bool kReusesSource = false, bool kIsBasicBlock = false, SoftmaxConfig kConfig = SOFTMAX_DEFAULT_CFG>
void SoftMax(const LocalTensor<T>& dst, const LocalTensor<T>& src, const SoftMaxTiling& tiling,
             const SoftMaxShapeInfo& shape = {}, asim::Here here = {}) {
  asim::softmax<false>({kReusesSource, kIsBasicBlock, kConfig, tiling, shape, nullptr, here}, dst, src);
}

template <class T, bool = false, bool kIsBasicBlock = false, bool kIsNz = false,
          SoftmaxConfig kConfig = SOFTMAX_DEFAULT_CFG, asim::StatisticOf<T> S>
void SimpleSoftMax(const LocalTensor<T>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,
                   const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, const SoftMaxTiling& tiling,
                   const SoftMaxShapeInfo& shape = {}, asim::Here here = {}) {
  asim::simple_softmax<kIsNz>({false, kIsBasicBlock, kConfig, tiling, shape, &scratch, here}, dst, sum, max, src);
}

template <class T, bool = false, bool kIsBasicBlock = false, bool kIsNz = false,
          SoftmaxConfig kConfig = SOFTMAX_DEFAULT_CFG, asim::StatisticOf<T> S>
void SimpleSoftMax(const LocalTensor<T>& dst, const LocalTensor<S>& sum, const LocalTensor<S>& max,
                   const LocalTensor<T>& src, const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {},
                   asim::Here here = {}) {
  asim::simple_softmax<kIsNz>({false, kIsBasicBlock, kConfig, tiling, shape, nullptr, here}, dst, sum, max, src);
}

/// Fills each row whose maximum has the bits `from` with `to`, and says whether there was one.
template <class T, class S, bool kIsNz = false, uint8_t kIsPacked = 0>
bool AdjustSoftMaxRes(const LocalTensor<T>& values, const LocalTensor<S>& max, uint32_t from,
                      std::type_identity_t<T> to, const SoftMaxShapeInfo& shape, asim::Here here = {}) {
  static_assert(asim::isa::kFloats.contains(asim::kDtype<S>), "the maxima are half or float");
  const int64_t stride = kIsPacked != 0 ? 1 : asim::isa::block_elements(asim::kDtype<S>);
  bool has_found = false;
  asim::routine(asim::kAdjustSoftMaxRes, {asim::kDtype<T>, shape.srcM, shape.srcK}, nullptr,
                {asim::source(max, shape.srcM * stride), asim::result(values, int64_t{shape.srcM} * shape.srcK)}, here,
                [&](asim::Routine&) {
                  asim::order_pipes(asim::isa::Pipe::V, asim::isa::Pipe::S, {});
                  for (uint32_t row = 0; row < shape.srcM; ++row) {
                    if (asim::bits_of(max.GetValue(row * stride)) != from) continue;
                    const int64_t width = kIsNz ? asim::kFractalSide : shape.srcK;
                    for (int64_t column = 0; column < shape.srcK; column += width)
                      Duplicate(values[column * shape.srcM + row * width], to, width);
                    has_found = true;
                  }
                  asim::order_pipes(asim::isa::Pipe::S, asim::isa::Pipe::V, {});
                });
  return has_found;
}

}  // namespace AscendC
