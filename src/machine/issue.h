#pragma once

#include <new>

#include "isa/instruction.h"
#include "machine/ai_core.h"
#include "machine/core.h"
#include "machine/execute/context.h"
#include "machine/observer.h"
#include "machine/refusal.h"

/// The path that every instruction takes. Each file of execute/ says what its instructions do, as overloads of
/// `execute`, and instantiates `Core::issue` for them.
namespace ascsim {

/// These instructions manage the held loads themselves. For any other, they are flushed before it runs.
template <class Instruction>
inline constexpr bool kManagesHeldLoads = kIsOneOf<Instruction, isa::Load2dV2, isa::Load3d, isa::Mmad>;

template <class Instruction>
[[gnu::noinline]] const Instruction& make_way(const Core& core, const Instruction& instruction) {
  const isa::Instruction& ready = core.ai_core().held_gm_loads().make_way(instruction, core);
  if constexpr (HeldGmLoads::kCanReadGm<Instruction>) return *ready.as<Instruction>();
  return instruction;  // NOLINT(bugprone-return-const-ref-from-parameter)
}

template <class Instruction>
Issued<Instruction> Core::run(const Instruction& instruction, const SourceLocation& where, Overreach overreach) {
  if (overreach == Overreach::Stray) return Issued<Instruction>();
  return execute(instruction, Context{*this, where});
}

template <class Instruction>
[[gnu::flatten]] Issued<Instruction> Core::issue(const Instruction& instruction, const SourceLocation& where) {
  if (isa::is_empty(instruction)) [[unlikely]] {
    count_scalar_work(1);
    return Issued<Instruction>();
  }
  try {
    isa::check_legality(instruction, {arch_, kind_});
    Admission admission{.pipe = isa::pipe(instruction), .manages_held_loads = kManagesHeldLoads<Instruction>};
    if constexpr (isa::Frequent<Instruction>) {
      isa::footprint(instruction, arch_, [&](const isa::Access& access) { admit(access, where, admission); });
    } else {
      admit_all(instruction, where, admission);
    }
    const Overreach overreach = admission.overreach;
    // Observers may keep a reference from `before` to `after`. With a std::optional, g++ would clear it on every issue.
    alignas(isa::Instruction) std::byte room[sizeof(isa::Instruction)];
    alignas(Event) std::byte event_room[sizeof(Event)];
    const Event* event = nullptr;
    if (is_observed()) [[unlikely]] {
      const auto* shown = new (room) isa::Instruction(instruction);
      event = new (event_room) Event(notify_before(*shown, isa::pipe(instruction), where, overreach));
      if (overreach == Overreach::Read) {
        read_through_stand_in(*shown, [&] { issue(instruction, where); });
        notify_after(*event);
        return Issued<Instruction>();
      }
    }
    const Instruction& ready = admission.is_hindered ? make_way(*this, instruction) : instruction;
    if constexpr (isa::kGivesValue<Instruction>) {
      const Bits value = run(ready, where, overreach);
      if (event != nullptr) [[unlikely]]
        notify_after(*event);
      return value;
    } else {
      run(ready, where, overreach);
      if (event != nullptr) [[unlikely]]
        notify_after(*event);
    }
  } catch (const isa::Refusal& refusal) {
    raise(*this, refusal, isa::names(instruction).call, where);
  }
}

}  // namespace ascsim
