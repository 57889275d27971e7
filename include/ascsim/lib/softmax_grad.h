#pragma once

// `SoftmaxGrad` and `SoftmaxGradFront`.

#include "ascsim/lib/softmax_call.h"

namespace ascsim::ascendc {

/// (grad - sum(grad * src)) * src along rows. The front stops at the sums, and fills one block with each.
template <bool kIsNz, class T>
void softmax_grad(const isa::Contract<SoftmaxGradProblem>& contract, const SoftmaxCall& call, bool is_front,
                  const LocalTensor<T>& dst, const LocalTensor<T>& grad, const LocalTensor<T>& src) {
  const isa::NormRows shape = call.shape(src);
  const auto steps = [&](Routine& running) {
    call.check(shape, kDtype<T>);
    const Rows<T> grads = in_rows<kIsNz>(running, rows_of(grad, shape));
    const auto differentiate = [&](const Rows<T>& out, const Rows<T>& in) {
      const RowStatistics statistics(running, in.count);
      const RowValues room = statistics.allocate();
      const int64_t at_once = statistics.rows_that_fit(in.pitch, kIsNarrow<T> ? 3 : 1), size = at_once * in.pitch;
      const auto spare = temporary<float>(running, size);
      const auto wide = temporary<float>(running, kIsNarrow<T> ? size : 0),
                 wide_grads = temporary<float>(running, kIsNarrow<T> ? size : 0);
      for_each_piece(in.count, at_once, [&](int64_t first, int64_t count) {
        const Rows<float> x = as_floats(in.slice(first, count), wide),
                          g = as_floats(grads.slice(first, count), wide_grads);
        const RowValues sums = room.slice(0, count);
        compute(VectorOp::Mul, x.in(spare), g, x);
        statistics.reduce(ReduceOp::Sum, sums, x.in(spare));
        if (is_front) return statistics.store(dst, RowStatistics::Layout::Blocks, first, sums);
        const Rows<float> y = floats_for(out.slice(first, count), wide);
        apply_by_row(VectorOp::Sub, x.in(spare), g, sums);
        compute(VectorOp::Mul, y, x.in(spare), x);
        store_results(out.slice(first, count), y);
      });
    };
    if (is_front) return differentiate({}, in_rows<kIsNz>(running, rows_of(src, shape)));
    with_rows<kIsNz>(running, rows_of(dst, shape), rows_of(src, shape), differentiate);
  };
  const int64_t size = shape.rows * shape.padded_columns();
  routine(contract, {call.problem(kDtype<T>, kDtype<T>, shape), is_front}, call.scratch,
          {source(src, size), source(grad, size),
           result(dst, is_front ? shape.rows * isa::block_elements(kDtype<T>) : size)},
          call.here, steps);
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <class T, bool = false, bool kIsNz = false>
void SoftmaxGrad(const LocalTensor<T>& dst, const LocalTensor<T>& grad, const LocalTensor<T>& src,
                 const LocalTensor<uint8_t>& scratch, const SoftMaxTiling& tiling, bool is_front = false,
                 const SoftMaxShapeInfo& shape = {}, asim::Here here = {}) {
  asim::softmax_grad<kIsNz>(asim::kSoftmaxGrad, {false, false, {}, tiling, shape, &scratch, here}, is_front, dst, grad,
                            src);
}

template <class T, bool = false, bool kIsNz = false>
void SoftmaxGrad(const LocalTensor<T>& dst, const LocalTensor<T>& grad, const LocalTensor<T>& src,
                 const SoftMaxTiling& tiling, bool is_front = false, const SoftMaxShapeInfo& shape = {},
                 asim::Here here = {}) {
  asim::softmax_grad<kIsNz>(asim::kSoftmaxGrad, {false, false, {}, tiling, shape, nullptr, here}, is_front, dst, grad,
                            src);
}

template <class T, bool kIsBasicBlock = false, bool kIsNz = false>
void SoftmaxGradFront(const LocalTensor<T>& dst, const LocalTensor<T>& grad, const LocalTensor<T>& src,
                      const LocalTensor<uint8_t>& scratch, const SoftMaxTiling& tiling,
                      const SoftMaxShapeInfo& shape = {}, asim::Here here = {}) {
  asim::softmax_grad<kIsNz>(asim::kSoftmaxGradFront, {false, kIsBasicBlock, {}, tiling, shape, &scratch, here}, true,
                            dst, grad, src);
}

template <class T, bool kIsBasicBlock = false, bool kIsNz = false>
void SoftmaxGradFront(const LocalTensor<T>& dst, const LocalTensor<T>& grad, const LocalTensor<T>& src,
                      const SoftMaxTiling& tiling, const SoftMaxShapeInfo& shape = {}, asim::Here here = {}) {
  asim::softmax_grad<kIsNz>(asim::kSoftmaxGradFront, {false, kIsBasicBlock, {}, tiling, shape, nullptr, here}, true,
                            dst, grad, src);
}

}  // namespace AscendC
