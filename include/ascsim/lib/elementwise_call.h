#pragma once

// What the library's element-wise routines are written with.

#include "ascsim/lib/routine.h"

namespace AscendC {

// The 950's choices between approximations. Here each routine has one, which is at least as close as any of them.
enum class AtanAlgo : uint8_t { TAYLOR_EXPANSION, POLYNOMIAL_APPROXIMATION };
enum class CosAlgo : uint8_t { POLYNOMIAL_APPROXIMATION, RADIAN_REDUCTION };
enum class ErfAlgo : uint8_t { PADE_APPROXIMATION, SUBSECTION_POLYNOMIAL_APPROXIMATION };
enum class PowerAlgo : uint8_t { INTRINSIC, DOUBLE_FLOAT_TECH };
enum class SinAlgo : uint8_t { POLYNOMIAL_APPROXIMATION, RADIAN_REDUCTION };
enum class TanhAlgo : uint8_t { INTRINSIC, SUBSECTION_COMPENSATION };

using AtanConfig = asim::AlgorithmConfig<AtanAlgo>;
using CosConfig = asim::AlgorithmConfig<CosAlgo>;
using ErfConfig = asim::AlgorithmConfig<ErfAlgo>;
using PowerConfig = asim::AlgorithmConfig<PowerAlgo>;
using SinConfig = asim::AlgorithmConfig<SinAlgo>;
using TanhConfig = asim::AlgorithmConfig<TanhAlgo>;

inline constexpr AtanConfig defaultAtanConfig;
inline constexpr CosConfig defaultCosConfig;
inline constexpr ErfConfig defaultErfConfig;
inline constexpr PowerConfig defaultPowerConfig;
inline constexpr SinConfig defaultSinConfig;
inline constexpr TanhConfig DEFAULT_TANH_CONFIG;

}  // namespace AscendC

namespace ascsim::ascendc {

/// The count of a call that gives none: the size of its first tensor source.
template <class T>
int64_t whole_size(const TensorOrScalar<T>& a, const TensorOrScalar<T>& b) {
  return a.tensor != nullptr ? a.tensor->GetSize() : b.tensor != nullptr ? b.tensor->GetSize() : 0;
}

constexpr vector::Options reusing(bool reuses_source, vector::Options options = {}) {
  options.reuses_source = reuses_source;
  return options;
}

/// A routine of one source is given it twice. `scratch` is null if the call passes none.
template <class T>
void routine(VectorOp op, const LocalTensor<T>& dst, Either<T> a, Either<T> b, SharedTmpBuffer scratch, int64_t count,
             vector::Options options, Here here) {
  const VectorOpInfo& row = info(op);
  options.reuses_source = options.reuses_source && row.has(VectorTrait::OverwritesSource);
  options.scratch =
      elementwise_scratch(row.tensors.name.data(), row.scratch, kDtype<T>, scratch, options.reuses_source, here);
  vector::elementwise(op, strided(dst), a.operand(), b.operand(), by_count(count), options, here);
}

}  // namespace ascsim::ascendc
