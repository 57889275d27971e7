#include "kernel_operator.h"

using namespace AscendC;

#if ORIG_DTYPE_X == DT_FLOAT16
static_assert(sizeof(DTYPE_X) == 2 && FORMAT_X == FORMAT_ND);
#else
static_assert(sizeof(DTYPE_Y) == 4);
#endif

// Like many real kernels, it copies whole blocks, and so reads the padding after its last element.
__aicore__ inline void scale(GM_ADDR x, GM_ADDR bias, GM_ADDR y, const ScaleTiling& tiling, float bias_scale) {
  using T = DTYPE_X;
  GlobalTensor<T> xs, biases, ys;
  xs.SetGlobalBuffer((__gm__ T*)x);
  biases.SetGlobalBuffer((__gm__ T*)bias);
  ys.SetGlobalBuffer((__gm__ T*)y);
  TPipe pipe;
  TBuf<TPosition::VECCALC> first, second;
  const int64_t tile = tiling.tileBlocks * 32 / sizeof(T);
  pipe.InitBuffer(first, tile * sizeof(T));
  pipe.InitBuffer(second, tile * sizeof(T));
  const LocalTensor<T> values = first.Get<T>(), added = second.Get<T>();
  const int64_t start = GetBlockIdx() * tiling.split.perBlock;
  const int64_t end = start + tiling.split.perBlock < tiling.count ? start + tiling.split.perBlock : tiling.count;
  for (int64_t at = start; at < end; at += tile) {
    const int32_t count = end - at < tile ? end - at : tile;
    const int32_t whole = (count * sizeof(T) + 31) / 32 * 32 / sizeof(T);
    DataCopy(values, xs[at], whole);
    if (bias != nullptr) DataCopy(added, biases[at], whole);
    PipeBarrier<PIPE_ALL>();
    Muls(values, values, T(tiling.alpha * (tiling.marks[1] + tiling.marks[0])), count);
    if (bias != nullptr) Axpy(values, added, T(bias_scale), count);
    PipeBarrier<PIPE_ALL>();
    DataCopyPad(ys[at], values, DataCopyExtParams{1, uint32_t(count * sizeof(T)), 0, 0, 0});
    PipeBarrier<PIPE_ALL>();
  }
}

extern "C" __global__ __aicore__ void scale_add(GM_ADDR x, GM_ADDR bias, GM_ADDR y, GM_ADDR workspace, GM_ADDR tiling) {
  KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_AIV_ONLY);
  GET_TILING_DATA(data, tiling);
  TILING_KEY_IS(1);
  TILING_KEY_IS(2);
#if TILING_KEY_VAR == 1
  scale(x, bias, y, data, 0);
#else
  scale(x, bias, y, data.scale, data.biasScale);
#endif
}
