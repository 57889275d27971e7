#pragma once

// The 950's choices of algorithm for the basic calls. Here they differ only in whether they keep subnormal numbers.

#include "ascsim/basic/lanes.h"

namespace AscendC {

enum class ExpAlgo : uint8_t { INTRINSIC, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE };
enum class LnAlgo : uint8_t { INTRINSIC, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE };
enum class ReciprocalAlgo : uint8_t { INTRINSIC, PRECISION_1ULP_FTZ_TRUE, PRECISION_1ULP_FTZ_FALSE };
enum class SqrtAlgo : uint8_t {
  INTRINSIC,
  FAST_INVERSE,
  PRECISION_1ULP_FTZ_TRUE,
  PRECISION_0ULP_FTZ_FALSE,
  PRECISION_1ULP_FTZ_FALSE,
};
enum class RsqrtAlgo : uint8_t {
  INTRINSIC,
  FAST_INVERSE,
  PRECISION_1ULP_FTZ_TRUE,
  PRECISION_0ULP_FTZ_FALSE,
  PRECISION_1ULP_FTZ_FALSE,
};
enum class DivAlgo : uint8_t {
  INTRINSIC,
  DIFF_COMPENSATION,
  PRECISION_1ULP_FTZ_TRUE,
  PRECISION_0ULP_FTZ_TRUE,
  PRECISION_0ULP_FTZ_FALSE,
  PRECISION_1ULP_FTZ_FALSE,
};

}  // namespace AscendC

namespace ascsim::ascendc {

/// The first member of each enum is its default.
template <class Algorithm>
struct AlgorithmConfig {
  Algorithm algo = {};
};

template <class Algorithm>
constexpr vector::Options options_of(AlgorithmConfig<Algorithm> config) {
  using enum Dtype;
  vector::Options options{.chooses_algorithm = config.algo != Algorithm{}};
  if constexpr (requires { Algorithm::FAST_INVERSE; }) {
    options.needs_float32 =
        config.algo == Algorithm::FAST_INVERSE || config.algo == Algorithm::PRECISION_0ULP_FTZ_FALSE;
    if (options.needs_float32) options.keeps_subnormals_of = F32;
    if (config.algo == Algorithm::PRECISION_1ULP_FTZ_FALSE) options.keeps_subnormals_of = F16;
  } else if constexpr (requires { Algorithm::PRECISION_1ULP_FTZ_FALSE; }) {
    if (config.algo == Algorithm::PRECISION_1ULP_FTZ_FALSE) options.keeps_subnormals_of = {F16, F32};
  }
  if constexpr (requires { Algorithm::DIFF_COMPENSATION; }) {
    const bool keeps = config.algo == Algorithm::PRECISION_0ULP_FTZ_FALSE;
    options.needs_float32 =
        keeps || config.algo == Algorithm::DIFF_COMPENSATION || config.algo == Algorithm::PRECISION_0ULP_FTZ_TRUE;
    if (keeps) options.keeps_subnormals_of = F32;
  }
  if constexpr (requires { Algorithm::TAYLOR_EXPANSION; }) options.needs_float32 = options.chooses_algorithm;
  return options;
}

}  // namespace ascsim::ascendc

namespace AscendC {

using ExpConfig = asim::AlgorithmConfig<ExpAlgo>;
using LnConfig = asim::AlgorithmConfig<LnAlgo>;
using ReciprocalConfig = asim::AlgorithmConfig<ReciprocalAlgo>;
using SqrtConfig = asim::AlgorithmConfig<SqrtAlgo>;
using RsqrtConfig = asim::AlgorithmConfig<RsqrtAlgo>;
using DivConfig = asim::AlgorithmConfig<DivAlgo>;

inline constexpr ExpConfig DEFAULT_EXP_CONFIG;
inline constexpr LnConfig DEFAULT_LN_CONFIG;
inline constexpr ReciprocalConfig DEFAULT_RECIPROCAL_CONFIG;
inline constexpr SqrtConfig DEFAULT_SQRT_CONFIG;
inline constexpr RsqrtConfig DEFAULT_RSQRT_CONFIG;
inline constexpr DivConfig DEFAULT_DIV_CONFIG;

}  // namespace AscendC
