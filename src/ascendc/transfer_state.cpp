#include "ascendc/transfer_state.h"

#include "ascendc/runtime.h"

namespace ascsim::ascendc {

void report_leaks(const TransferState& state) {
  if (state.atomic != isa::Atomic::None) {
    remark(state.atomic_set_at, false, "state-leak", "the kernel ends with atomic writes still on",
           "call SetAtomicNone() after the last one");
  }
  for (const CopyLoops* loops : {&state.loads, &state.stores}) {
    if (!loops->is_on) continue;
    remark(loops->set_at, false, "state-leak", "the kernel ends with loops still set around its copies",
           "call ResetLoopModePara() after the last copy");
  }
}

}  // namespace ascsim::ascendc
