#pragma once

#include "ascsim/detail/isa/library/broadcast.h"
#include "ascsim/lib/contracts/host.h"

namespace AscendC {

inline void GetBroadCastMaxMinTmpSize(const asim::Platform& /*platform*/, asim::HostShape from, asim::HostShape to,
                                      uint32_t type_size, bool /*reuses_source*/, uint32_t& max, uint32_t& min,
                                      asim::Here here = {}) {
  const ascsim::Arch arch = asim::host_arch();
  const bool is_trivial = from.elements() == 1 || from.elements() == to.elements();
  if (has(arch, ascsim::cap::kLibraryInRegisters) && !is_trivial) {
    return asim::warn_on_host("Broadcast needs no scratch on this chip, so its size function sets neither size", here);
  }
  const asim::isa::BroadcastProblem problem{
      {asim::dtype_of_size(type_size), to.rows, to.columns}, from.elements(), from.columns == 1};
  asim::answer(asim::isa::kBroadcast.scratch(arch, problem), max, min);
}

}  // namespace AscendC
