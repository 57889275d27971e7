#include "ascendc/symbols.h"

#include <dlfcn.h>

#include <typeinfo>

#include "isa/instruction.h"

namespace ascsim::ascendc {
namespace {

template <class Instruction>
SymbolUse use_of_instruction() {
  using namespace isa;
  // The memories of a copy, and so its core, are known only at run time. Any copy may turn out to load a bias.
  if constexpr (kIsOneOf<Instruction, Copy, CopyPad, CopyNd, CopyNdToNz, LoadBias, Fill, ScalarStore, ScalarAtomic,
                         CrossCoreSet, CrossCoreWait>) {
    return SymbolUse::MovesData;
  } else if constexpr (kIsOneOf<Instruction, ScalarLoad, FlushDataCache, SetFlag, WaitFlag, Barrier, MutexOp>) {
    return SymbolUse::None;
  } else {
    return core(Instruction{}) == CoreKind::Cube ? SymbolUse::Cube : SymbolUse::Vector;
  }
}

template <class... Instructions>
struct IssueSymbols {
  /// `arguments` is the rest of the mangled name after "issue<ascsim::".
  static SymbolUse use(std::string_view arguments) {
    constexpr size_t kOurNamespace = std::string_view("N6ascsim").size();
    SymbolUse found = SymbolUse::None;
    ((found = arguments.starts_with(typeid(Instructions).name() + kOurNamespace) ? use_of_instruction<Instructions>()
                                                                                 : found),
     ...);
    return found;
  }
};

}  // namespace

SymbolUse use_of_symbol(std::string_view mangled_name) {
  constexpr std::string_view kIssue = "_ZN6ascsim7ascendc5issueINS_";
  if (mangled_name.starts_with(kIssue)) {
    return isa::EveryInstruction<IssueSymbols>::use(mangled_name.substr(kIssue.size()));
  }
  if (mangled_name.starts_with("_ZN6ascsim7ascendc6vector")) return SymbolUse::Vector;
  if (mangled_name.starts_with("_ZN6ascsim7ascendc4simt3runE")) return SymbolUse::Vector;
  if (mangled_name.starts_with("_ZN6ascsim7ascendc4cube")) return SymbolUse::Cube;
  if (mangled_name.starts_with("_ZN6ascsim7ascendc14sync_all_cores")) return SymbolUse::MovesData;
  if (mangled_name.starts_with("_ZN6ascsim7ascendc13store_element")) return SymbolUse::MovesData;
  return SymbolUse::None;
}

std::optional<std::string> hook_for_symbol(std::string_view mangled_name) {
  std::string hook = "ascsim_hook_";
  hook += mangled_name.substr(std::min(mangled_name.find_first_not_of('_'), mangled_name.size()));
  return dlsym(RTLD_DEFAULT, hook.c_str()) != nullptr ? std::optional(hook) : std::nullopt;
}

}  // namespace ascsim::ascendc
