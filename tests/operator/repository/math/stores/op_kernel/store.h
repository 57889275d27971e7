#pragma once

#include "kernel_operator.h"

template <class T>
__aicore__ inline void store(GM_ADDR tensor, int64_t at, int64_t value) {
  ((__gm__ T*)tensor)[at] = static_cast<T>(value);
}
