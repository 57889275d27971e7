#include "isa/instruction.h"

#include "isa/has_rules.h"

namespace ascsim::isa {
namespace {

template <HasRules... Instructions>
struct Checked {
  static_assert((std::is_trivially_copyable_v<Instructions> && ...));
};
static_assert(std::is_empty_v<EveryInstruction<Checked>>);

}  // namespace

Pipe pipe_of(const Instruction& instruction) {
  return instruction.visit([](const auto& i) { return pipe(i); });
}

std::optional<CoreKind> core_of(const Instruction& instruction) {
  return instruction.visit([](const auto& i) { return core(i); });
}

std::string_view call_of(const Instruction& instruction) {
  return instruction.visit([](const auto& i) { return names(i).call; });
}

void for_each_access(const Instruction& instruction, Arch arch, FunctionRef<void(const Access&)> visit) {
  instruction.visit([&](const auto& i) {
    if (!is_empty(i)) footprint(i, arch, visit);
  });
}

Access narrow_access(const Instruction& instruction, Access partial, Contents contents) {
  return instruction.visit([&](const auto& i) {
    // The whole bound is always right, so an instruction need not have this refinement.
    if constexpr (requires { narrow(i, partial, contents); }) return narrow(i, partial, contents);
    return partial;
  });
}

void for_each_flow(const Instruction& instruction, Arch arch, Contents contents, FunctionRef<void(const Flow&)> visit) {
  instruction.visit([&](const auto& i) { flow(i, Flows{arch, contents, visit}); });
}

Sharing sharing_of(const Instruction& instruction) {
  return instruction.visit([](const auto& i) { return sharing(i); });
}

std::optional<Arithmetic> arithmetic_of(const Instruction& instruction) {
  return instruction.visit([](const auto& i) { return arithmetic(i); });
}

}  // namespace ascsim::isa
