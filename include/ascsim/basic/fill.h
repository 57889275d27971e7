#pragma once

// Filling GM. The value goes through the UB that the pipe has left, from the vector pipe to MTE3. The call does not
// wait for MTE3, so the kernel must do that before it uses that UB again.

#include "ascsim/basic/vector.h"

namespace ascsim::ascendc {

template <class T>
void fill_global(const char* name, const AscendC::GlobalTensor<T>& dst, uint64_t count, T value, Here here) {
  if (count != 0)
    vector::fill_global(name, kDtype<T>, dst.address(), static_cast<int64_t>(count), bits_of(value), here);
}

}  // namespace ascsim::ascendc

namespace AscendC {

template <class T>
void Fill(const GlobalTensor<T>& dst, uint64_t count, asim::Scalar<T> value, asim::Here here = {}) {
  if (sizeof(T) == 1 || sizeof(T) == 8 || std::is_same_v<T, bfloat16_t>)
    asim::require(asim::cap::kFillOfAnyDtype, here);
  asim::fill_global("Fill", dst, count, value, here);
}

/// The older name of `Fill`.
template <class T>
void InitGlobalMemory(const GlobalTensor<T>& dst, uint64_t count, asim::Scalar<T> value, asim::Here here = {}) {
  Fill(dst, count, value, here);
}

/// No page limits the dtypes of this still older call.
template <class T>
void InitOutput(const GlobalTensor<T>& dst, uint32_t count, asim::Scalar<T> value = 0, asim::Here here = {}) {
  asim::fill_global("InitOutput", dst, count, value, here);
}

}  // namespace AscendC
