#include "kernel_operator.h"

extern "C" __global__ __aicore__ void compact(GM_ADDR x, GM_ADDR x_ref, GM_ADDR kept, GM_ADDR count, GM_ADDR shapes,
                                              GM_ADDR workspace, GM_ADDR tiling) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
  uint64_t found = 0;
  for (int64_t at = 0; at < *(__gm__ int64_t*)tiling; ++at) {
    const int32_t value = ((__gm__ DTYPE_X*)x)[at];
    if (value <= 0) continue;
    ((__gm__ int32_t*)kept)[found++] = value;
    ((__gm__ DTYPE_X_REF*)x_ref)[at] = 0;
  }
  *(__gm__ int32_t*)count += found;
  ((__gm__ uint64_t*)shapes)[0] = 0x80000001;
  ((__gm__ uint64_t*)shapes)[1] = found;
}
