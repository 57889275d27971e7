#pragma once

// The library's `Exp` and `Axpy`. Unlike the basic calls of those names, they compute in float32 whatever the dtype.

#include "ascsim/lib/contracts/math.h"
#include "ascsim/lib/steps.h"

namespace ascsim::ascendc {

/// exp(floor(x)) times the first `terms` terms after 1 of the series for the fraction. With none, it is exp(x).
template <class T>
void taylor_exp(int terms, bool reuses_source, const LocalTensor<T>& dst, const LocalTensor<T>& src,
                SharedTmpBuffer scratch, int64_t count, Here here) {
  isa::Contract<> contract = kTaylorExp;
  if (terms == 0) contract = {kTaylorExp.name, kTaylorExp.dtypes, isa::no_scratch, kTaylorExp.in_place};
  const auto steps = [&](Routine& call) {
    if (terms == 0) return compute(VectorOp::Exp, dst, src, count);
    const auto whole = temporary<float>(call, kPiece), rest = temporary<float>(call, kPiece),
               sum = temporary<float>(call, kPiece);
    for_each_piece(count, kPiece, [&](int64_t first, int64_t size) {
      // Beyond this the result is 0 or infinite, and an infinite x has no fraction.
      constexpr float kLimit = 128;
      compute(VectorOp::Max, rest, as_floats(src[first], size, rest), -kLimit, size);
      compute(VectorOp::Min, rest, rest, kLimit, size);
      compute(VectorOp::Floor, whole, rest, size);
      compute(VectorOp::Sub, rest, rest, whole, size);
      fill_with(sum, 1.0F, size);
      for (int term = terms; term > 0; --term) {
        compute(VectorOp::Mul, sum, sum, rest, size);
        compute(VectorOp::Mul, sum, sum, 1.0F / static_cast<float>(term), size);
        compute(VectorOp::Add, sum, sum, 1.0F, size);
      }
      compute(VectorOp::Exp, whole, whole, size);
      compute(VectorOp::Mul, sum, sum, whole, size);
      convert(dst[first], sum, size);
    });
  };
  routine(contract, {kDtype<T>, 1, count, reuses_source}, scratch, {source(src, count), result(dst, count)}, here,
          steps);
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <class T, uint8_t kTerms, bool kReusesSource = false>
void Exp(const LocalTensor<T>& dst, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch, int64_t count,
         asim::Here here = {}) {
  asim::taylor_exp(kTerms, kReusesSource, dst, src, &scratch, count, here);
}

template <class T, uint8_t kTerms, bool kReusesSource = false>
void Exp(const LocalTensor<T>& dst, const LocalTensor<T>& src, int64_t count, asim::Here here = {}) {
  asim::taylor_exp(kTerms, kReusesSource, dst, src, nullptr, count, here);
}

/// dst += src * scalar.
template <class T, class U, bool = false>
void Axpy(const LocalTensor<T>& dst, const LocalTensor<U>& src, asim::Scalar<U> scalar,
          const LocalTensor<uint8_t>& scratch, int64_t count, asim::Here here = {}) {
  static_assert(asim::kCanAccumulate<T, U>, "src has the dtype of dst, or is half where dst is float");
  const auto steps = [&](asim::Routine& call) {
    const auto product = asim::temporary<float>(call, asim::kPiece), wide = asim::temporary<float>(call, asim::kPiece);
    asim::for_each_piece(count, asim::kPiece, [&](int64_t first, int64_t size) {
      asim::compute(asim::VectorOp::Mul, product, asim::as_floats(src[first], size, product),
                    static_cast<float>(scalar), size);
      asim::compute(asim::VectorOp::Add, product, product, asim::as_floats(dst[first], size, wide), size);
      asim::convert(dst[first], product, size);
    });
  };
  asim::routine(asim::kPreciseAxpy, {asim::kDtype<T>, 1, count}, &scratch,
                {asim::source(src, count), asim::result(dst, count)}, here, steps);
}

}  // namespace AscendC
