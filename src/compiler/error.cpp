#include "compiler/error.h"

#include "base/text.h"

namespace ascsim {

void require_support(const Chip& chip, SourceLocation where, std::string_view what, FunctionRef<bool(Arch)> supports,
                     std::string_view other_way) {
  if (supports(chip.arch())) return;
  EnumSet<Arch> others;
  for (const Arch arch : kArchs) {
    if (supports(arch)) others.insert(arch);
  }
  throw CompileError(Mistake::Unsupported, where, cat(chip.name, " (", chip.generation->name, ") has no ", what),
                     cat(other_way, other_way.empty() ? "" : ", or ", hint_to_use(others),
                         others.empty() ? "; compute in another dtype" : ""));
}

}  // namespace ascsim
