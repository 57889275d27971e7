#include "isa/instruction.h"
// Only after the rules, whose calls of `check` this namespace would hide.
#include "base/text.h"
#include "check/step.h"

#include <cstring>

namespace ascsim::check {
namespace {

void report_stray(Step& step, const isa::Access& access) {
  step.findings.report({"gm-out-of-bounds", step.where}, [&] {
    const std::span<const GlobalBuffer> buffers = step.scene.launch().buffers;
    const auto buffer = static_cast<size_t>(access.start.buffer);
    return Words{cat(step.call, access.role == isa::Role::Read ? " reads " : " writes ", access.bytes, " bytes ",
                     buffer < buffers.size() ? cat("at byte ", access.start.offset, " of `", buffers[buffer].name,
                                                   "`, which has ", buffers[buffer].bytes)
                                             : "that lie in no argument or device allocation",
                     step.core.place()),
                 "a scalar access is not clipped: guard it with an `if`, or pass a larger tensor"};
  });
}

int64_t shift_of(const Step& step, const isa::Address& start) {
  return start.memory == Memory::GM ? step.scene.shift(start.buffer) : 0;
}

[[gnu::always_inline]] inline void add_touch(Step& step, const isa::Access& access, const Region& region) {
  const isa::Address& start = access.start;
  const int place = start.memory == Memory::GM ? step.scene.area_of(start.buffer) : block_memory(step.core, start);
  step.touches.push() = {region, start, access.role, access.is_filler, access.is_partial, place};
}

[[gnu::noinline]] void add_strided(Step& step, isa::Access access) {
  if (access.is_partial) access = isa::narrow_access(*step.instruction, access, step.contents());
  for_each_region(access, shift_of(step, access.start), [&](const Region& region) { add_touch(step, access, region); });
}

/// Inline, so that the usual footprint of plain runs folds into a few stores.
template <class Instruction>
[[gnu::flatten]] void read(Step& step, const Instruction& instruction) {
  step.call = isa::names(instruction).call;
  step.atomic = isa::Atomic::None;
  step.has_unit_flag = false;
  if constexpr (requires { instruction.atomic; }) step.atomic = instruction.atomic;
  if constexpr (requires { instruction.unit_flag; }) step.has_unit_flag = instruction.unit_flag != 0;
  isa::footprint(instruction, step.core.arch(), [&](const isa::Access& access) {
    const auto& [a, b, c, d, e] = access.axes;
    const bool is_one_run = a.count == 1 && b.count == 1 && c.count == 1 && d.count == 1 && e.count == 1;
    if (access.is_partial || !is_one_run) return add_strided(step, access);
    const int64_t low = access.start.offset + shift_of(step, access.start);
    if (access.bytes > 0) add_touch(step, access, Region::of({low, low + access.bytes}));
  });
}

}  // namespace

void Step::begin(const Event& event) {
  order.tick();
  instruction = &event.instruction;
  pipe = event.pipe;
  where = event.where;
  touches.clear();
  global = shared = nullptr;
  if (event.is_stray) [[unlikely]] {
    call = event.call();
    return isa::for_each_access(event.instruction, core.arch(),
                                [&](const isa::Access& access) { report_stray(*this, access); });
  }
  std::visit([&](const auto& each) { read(*this, each); }, event.instruction);
  if (event.scope != nullptr) call = event.scope->name;
  for (const Touch& touch : touches) {
    if (!touch.is_global()) continue;
    global = &touch;
    shared = scene.area(touch.place).is_written ? global : nullptr;
    break;
  }
}

Bits Step::bits_at(const isa::Address& address, Dtype dtype) const {
  Bits bits = 0;
  std::memcpy(&bits, core.peek(address), byte_width(dtype));
  return wrap(dtype, bits);
}

}  // namespace ascsim::check
