#pragma once

// Welford's running mean and variance of a long row. Each lane follows one column of the row's pieces.

#include "ascsim/lib/contracts/norm.h"
#include "ascsim/lib/rows.h"

namespace AscendC {

struct WelfordUpdateConfig {
  bool isInplace = false;  ///< The lanes from `abComputeLength` on keep their old values.
};
inline constexpr WelfordUpdateConfig WFUPDATE_DEFAULT_CFG;

struct WelfordUpdateParam {
  uint32_t rnLength, abLength, abComputeLength;
  float nRec;
};

struct WelfordFinalizeConfig {
  bool isCorrection = false;
};
inline constexpr WelfordFinalizeConfig WFFINALIZE_DEFAULT_CFG;

struct WelfordFinalizePara {
  uint32_t rnLength, abLength, headCount, headCountLength, tailCount, tailCountLength;
  float abRec, rRec, rRecWithCorrection = 0;
};

}  // namespace AscendC

namespace ascsim::ascendc {

/// `squares` are the sums of squared distances from the mean, which the vendor calls variances.
template <class T, class U>
void welford_update(bool reuses_source, bool keeps_rest, const LocalTensor<U>& mean, const LocalTensor<U>& squares,
                    const LocalTensor<U>& old_mean, const LocalTensor<U>& old_squares, const LocalTensor<T>& src,
                    SharedTmpBuffer scratch, const AscendC::WelfordUpdateParam& p, Here here) {
  static_assert(std::is_same_v<U, float>, "the statistics of WelfordUpdate are float");
  const int64_t count = p.abComputeLength, lanes = keeps_rest ? p.abLength : count;
  const auto steps = [&](Routine& call) {
    isa::FieldChecker::number("rnLength", p.rnLength, 1, 1);
    isa::require_multiple("abLength", p.abLength, isa::block_elements(kDtype<T>));
    isa::FieldChecker::number("abComputeLength", count, 1, p.abLength);
    if (lanes > count) convert(mean, old_mean, lanes), convert(squares, old_squares, lanes);
    const auto wide = temporary<float>(call, kPiece), distance = temporary<float>(call, kPiece),
               step = temporary<float>(call, kPiece);
    for_each_piece(count, kPiece, [&](int64_t first, int64_t size) {
      const auto x = as_floats(src[first], size, wide);
      compute(VectorOp::Sub, distance, x, old_mean[first], size);
      compute(VectorOp::Mul, step, distance, p.nRec, size);
      compute(VectorOp::Add, mean[first], old_mean[first], step, size);
      compute(VectorOp::Sub, step, x, mean[first], size);
      compute(VectorOp::Mul, step, step, distance, size);
      compute(VectorOp::Add, squares[first], old_squares[first], step, size);
    });
  };
  isa::Contract<> contract = kWelfordUpdate;
  if (keeps_rest) contract.in_place = isa::InPlace::Allowed;
  routine(contract, {kDtype<T>, 1, p.abLength, reuses_source}, scratch,
          {source(src, count), source(old_mean, lanes), source(old_squares, lanes), result(mean, lanes),
           result(squares, lanes)},
          here, steps);
}

/// Joins the lanes into one mean and one variance. Without `counts`, the parameters say how many values each has seen.
template <AscendC::WelfordFinalizeConfig kConfig>
void welford_finalize(const LocalTensor<float>& mean, const LocalTensor<float>& variance,
                      const LocalTensor<float>& means, const LocalTensor<float>& squares,
                      const LocalTensor<int32_t>* counts, SharedTmpBuffer scratch,
                      const AscendC::WelfordFinalizePara& p, Here here) {
  const int64_t lanes = p.abLength;
  const auto steps = [&](Routine& call) {
    if (kConfig.isCorrection) require(cap::kLayerNormVariance, here);
    isa::require_multiple("abLength", lanes, isa::kBlockFloats);
    const bool is_even = counts == nullptr && p.tailCountLength == 0;
    const Rows<float> seen{temporary<float>(call, lanes), 1, lanes, lanes},
        terms = seen.in(temporary<float>(call, lanes));
    if (counts != nullptr) {
      convert(seen.data, *counts, lanes);
    } else if (is_even) {
      fill_with(seen.data, static_cast<float>(p.rnLength), lanes);
    } else {
      isa::FieldChecker::number("headCountLength + tailCountLength", int64_t{p.headCountLength} + p.tailCountLength,
                                lanes, lanes);
      if (!has(kArch, cap::kLibraryInRegisters)) isa::FieldChecker::number("tailCount", p.tailCount, 1, UINT32_MAX);
      fill_with(seen.data, static_cast<float>(p.tailCount), lanes);
      fill_with(seen.data, static_cast<float>(p.headCount), p.headCountLength);
    }
    const RowStatistics statistics(call, 1);
    const RowValues average = statistics.allocate(), total = statistics.allocate();
    if (!is_even) compute(VectorOp::Mul, terms, seen.in(means), seen);
    statistics.reduce(ReduceOp::Sum, average, is_even ? seen.in(means) : terms);
    compute(VectorOp::Mul, average, average, is_even ? p.abRec : p.rRec);
    apply_by_row(VectorOp::Sub, terms, seen.in(means), average);
    compute(VectorOp::Mul, terms, terms, terms);
    compute(VectorOp::FusedMulAdd, terms, seen, seen.in(squares));
    statistics.reduce(ReduceOp::Sum, total, terms);
    compute(VectorOp::Mul, variance, total.data, kConfig.isCorrection ? p.rRecWithCorrection : p.rRec, 1);
    convert(mean, average.data, 1);
  };
  routine(kWelfordFinalize, {Dtype::F32, 1, lanes}, scratch,
          {source(means, lanes), source(squares, lanes),
           source(counts != nullptr ? *counts : LocalTensor<int32_t>(), counts != nullptr ? lanes : 0), result(mean, 1),
           result(variance, 1)},
          here, steps);
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <class T, class U, bool kReusesSource = false, WelfordUpdateConfig kConfig = WFUPDATE_DEFAULT_CFG>
void WelfordUpdate(const LocalTensor<U>& mean, const LocalTensor<U>& squares, const LocalTensor<U>& old_mean,
                   const LocalTensor<U>& old_squares, const LocalTensor<T>& src, const LocalTensor<uint8_t>& scratch,
                   const WelfordUpdateParam& params, asim::Here here = {}) {
  asim::welford_update(kReusesSource, kConfig.isInplace, mean, squares, old_mean, old_squares, src, &scratch, params,
                       here);
}

template <class T, class U, bool kReusesSource = false, WelfordUpdateConfig kConfig = WFUPDATE_DEFAULT_CFG>
void WelfordUpdate(const LocalTensor<U>& mean, const LocalTensor<U>& squares, const LocalTensor<U>& old_mean,
                   const LocalTensor<U>& old_squares, const LocalTensor<T>& src, const WelfordUpdateParam& params,
                   asim::Here here = {}) {
  asim::welford_update(kReusesSource, kConfig.isInplace, mean, squares, old_mean, old_squares, src, nullptr, params,
                       here);
}

template <bool = false, WelfordFinalizeConfig kConfig = WFFINALIZE_DEFAULT_CFG>
void WelfordFinalize(const LocalTensor<float>& mean, const LocalTensor<float>& variance,
                     const LocalTensor<float>& means, const LocalTensor<float>& squares,
                     const LocalTensor<uint8_t>& scratch, const WelfordFinalizePara& params, asim::Here here = {}) {
  asim::welford_finalize<kConfig>(mean, variance, means, squares, nullptr, &scratch, params, here);
}

template <bool = false, WelfordFinalizeConfig kConfig = WFFINALIZE_DEFAULT_CFG>
void WelfordFinalize(const LocalTensor<float>& mean, const LocalTensor<float>& variance,
                     const LocalTensor<float>& means, const LocalTensor<float>& squares,
                     const WelfordFinalizePara& params, asim::Here here = {}) {
  asim::welford_finalize<kConfig>(mean, variance, means, squares, nullptr, nullptr, params, here);
}

template <bool = false, WelfordFinalizeConfig kConfig = WFFINALIZE_DEFAULT_CFG>
void WelfordFinalize(const LocalTensor<float>& mean, const LocalTensor<float>& variance,
                     const LocalTensor<float>& means, const LocalTensor<float>& squares,
                     const LocalTensor<int32_t>& counts, const LocalTensor<uint8_t>& scratch,
                     const WelfordFinalizePara& params, asim::Here here = {}) {
  asim::welford_finalize<kConfig>(mean, variance, means, squares, &counts, &scratch, params, here);
}

template <bool = false, WelfordFinalizeConfig kConfig = WFFINALIZE_DEFAULT_CFG>
void WelfordFinalize(const LocalTensor<float>& mean, const LocalTensor<float>& variance,
                     const LocalTensor<float>& means, const LocalTensor<float>& squares,
                     const LocalTensor<int32_t>& counts, const WelfordFinalizePara& params, asim::Here here = {}) {
  asim::welford_finalize<kConfig>(mean, variance, means, squares, &counts, nullptr, params, here);
}

}  // namespace AscendC
