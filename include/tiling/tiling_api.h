#pragma once

// The host's side of the library's routines.

#include "ascsim/matmul/tiling.h"
#include "graph/tensor.h"
#include "register/tilingdata_base.h"
#include "tiling/platform/platform_ascendc.h"

namespace AscendC {
using TensorShape = ge::Shape;
using TensorDataType = ge::DataType;
}  // namespace AscendC

#if __cplusplus >= 202002L

#include "ascsim/lib/contracts/math.h"

namespace ge {

/// For `HostDtype`, which finds it by its argument. A dtype that ascsim lacks counts as one byte.
inline ascsim::Dtype ascsim_dtype(DataType type) {
  for (const ascsim::DtypeInfo& row : ascsim::kDtypes) {
    if (row.name == ascsim::op::info(type).name) return row.dtype;
  }
  return ascsim::Dtype::U8;
}

}  // namespace ge

#endif
