#include "check/unit_flags.h"

#include <algorithm>

#include "base/text.h"

namespace ascsim::check {

void UnitFlags::update() {
  constexpr int64_t kKeepsResult = 2;
  const auto* mmad = state_.as<isa::Mmad>();
  if (mmad == nullptr && !state_.has_unit_flag) return;
  for (const OperandAccess& operand : state_.operands) {
    if (operand.start.memory != Memory::L0C || operand.is_filler) continue;
    const auto overlaps = [&](const KeptResult& kept) {
      return shared_bytes(kept.footprint, operand.footprint).has_value();
    };
    if (mmad != nullptr) {
      std::erase_if(kept_, overlaps);
      if (mmad->unit_flag == kKeepsResult) kept_.push_back({operand.footprint, state_.where});
    } else if (const auto kept = std::ranges::find_if(kept_, overlaps); kept != kept_.end()) {
      return state_.findings.report({"flag-deadlock", state_.where, kept->where}, [&] {
        return Message{
            cat(state_.call, " waits on its unit flag for a result that no Mmad has released", state_.core.place()),
            "give unitFlag = 3 to the last Mmad before it",
            {{kept->where, "this Mmad has unitFlag = 2, so it keeps the result"}}};
      });
    }
  }
}

}  // namespace ascsim::check
