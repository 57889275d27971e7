#pragma once

#include "kernel_operator.h"

using namespace AscendC;

constexpr uint32_t kBytes = 16384;

template <class T>
GlobalTensor<T> global(GM_ADDR start) {
  GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(start));
  return tensor;
}

/// Holds 16 KiB of each argument in UB, as `x` and `y`.
template <class T, class U = T>
struct Staged {
  Staged(GM_ADDR in, GM_ADDR out) : source(global<T>(in)), target(global<U>(out)) {
    pipe.InitBuffer(buffers[0], kBytes);
    pipe.InitBuffer(buffers[1], kBytes);
    x = buffers[0].template Get<T>();
    y = buffers[1].template Get<U>();
    DataCopy(x, source, x.GetSize());
    DataCopy(y, target, y.GetSize());
    PipeBarrier<PIPE_ALL>();
  }

  void store() {
    PipeBarrier<PIPE_ALL>();
    DataCopy(target, y, y.GetSize());
  }

  TPipe pipe;
  TBuf<> buffers[2];
  GlobalTensor<T> source;
  GlobalTensor<U> target;
  LocalTensor<T> x;
  LocalTensor<U> y;
};
