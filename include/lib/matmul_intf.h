#pragma once

#include "ascsim/matmul/registration.h"
#include "kernel_operator.h"
#include "kernel_tiling/kernel_tiling.h"

namespace AscendC {

template <class A, class B, class C, class Bias = C, const auto& kConfig = CFG_NORM,
          class Callbacks = MatmulCallBackFunc<>, MATMUL_POLICY_DEFAULT_OF(MatmulPolicy)>
#if defined(ASCENDC_CUBE_ONLY) || defined(ASCENDC_MATMUL_AICORE)
using Matmul = MatmulImpl<A, B, C, Bias, kConfig, Callbacks, MATMUL_POLICY>;
#else
using Matmul = MatmulClient<A, B, C, Bias, kConfig, Callbacks, MATMUL_POLICY>;
#endif

}  // namespace AscendC

namespace matmul = AscendC;
