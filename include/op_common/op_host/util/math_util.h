#pragma once

#include "ascsim/op/standard.h"
#include "op_common/op_kernel/math_util.h"

namespace Ops::Base {

template <class T>
bool IsFloatEqual(T first, T second) {
  return std::abs(first - second) <= std::numeric_limits<T>::epsilon();
}

}  // namespace Ops::Base
