#pragma once

// The C++ side of cases.py: moves a case's operands between its arguments and local memory.

#include "kernel_operator.h"

using namespace AscendC;

template <class T>
GlobalTensor<T> in_gm(GM_ADDR start, uint64_t elements) {
  GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(reinterpret_cast<__gm__ T*>(start), elements);
  return tensor;
}

/// Copies as bytes, so that a new element type instantiates almost nothing.
inline void stage_in(const LocalTensor<uint8_t>& local, GM_ADDR start) {
  DataCopy(local, in_gm<uint8_t>(start, local.GetSize()), local.GetSize());
}

inline void stage_out(GM_ADDR start, const LocalTensor<uint8_t>& local, uint32_t bytes) {
  if (bytes % 32 == 0) return DataCopy(in_gm<uint8_t>(start, bytes), local, bytes);
  DataCopyPad(in_gm<uint8_t>(start, bytes), local, DataCopyExtParams{1, bytes, 0, 0, 0});
}

/// A buffer of its own, so that the checker sees an overrun. Without `start`, its contents are undefined.
template <class T, TPosition kAt>
LocalTensor<T> in_local(TPipe& pipe, uint32_t elements, GM_ADDR start) {
  TBuf<kAt> buffer;
  pipe.InitBuffer(buffer, elements * sizeof(T));
  if (start != nullptr) stage_in(buffer.template Get<uint8_t>(), start);
  return buffer.template Get<T>(elements);
}

/// Waits for every pipe.
inline void drain() { PipeBarrier<PIPE_ALL>(); }
