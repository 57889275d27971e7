// This file is not named after its operator, so it is found by its entry.

#include "kernel_operator.h"

using namespace AscendC;

extern "C" __global__ __aicore__ void probe(GM_ADDR xs, GM_ADDR unused, GM_ADDR weights, GM_ADDR factor, GM_ADDR ys,
                                            GM_ADDR workspace, GM_ADDR tiling) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
  // Both name the user's 64 bytes.
  ((__gm__ int32_t*)workspace)[15] = *(__gm__ int32_t*)weights;
  const int32_t added = ((__gm__ int32_t*)GetUserWorkspace(workspace))[15];
  ListTensorDesc inputs(xs), outputs(ys);
  for (uint32_t index = 0; index < inputs.GetSize(); ++index) {
    uint64_t shape[25] = {1};
    TensorDesc<int32_t> input;
    input.SetShapeAddr(shape);
    inputs.GetDesc(input, index);
    for (uint64_t at = 0; at < shape[0]; ++at) {
      outputs.GetDataPtr<int32_t>(index)[at] = input.GetDataPtr()[at] * *(__gm__ DTYPE_FACTOR*)factor + added;
    }
  }
}
