#pragma once

#include "ascsim/detail/isa/library/cumsum.h"
#include "ascsim/lib/contracts/host.h"

namespace AscendC {

inline void GetCumSumMaxMinTmpSize(asim::HostShape shape, uint32_t type_size, bool last_axis, bool /*reuses_source*/,
                                   uint32_t& max, uint32_t& min, asim::Here here = {}) {
  if (shape.rank != 2 || shape.rows <= 0 || shape.columns <= 0 || (type_size != 2 && type_size != 4) ||
      shape.columns * type_size % 32 != 0) {
    return asim::warn_on_host("CumSum takes a matrix of half or float whose rows are multiples of 32 bytes", here);
  }
  const asim::isa::AxisProblem problem{{asim::dtype_of_size(type_size), shape.rows, shape.columns}, last_axis};
  asim::answer(asim::isa::kCumSum.scratch(asim::host_arch(), problem), max, min);
}

}  // namespace AscendC
