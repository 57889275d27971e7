#include "check/core_state.h"

#include <cstring>

#include "base/text.h"

namespace ascsim::check {
namespace {

void report_stray(CoreState& state, const isa::Access& access) {
  state.findings.report({"gm-out-of-bounds", state.where}, [&] {
    const GlobalBuffer* const buffer = state.context.launch().buffers.find(access.start);
    return Message{cat(state.call, access.role == isa::Role::Read ? " reads " : " writes ", access.bytes, " bytes ",
                       buffer != nullptr
                           ? cat("at byte ", access.start.offset, " of `", buffer->name, "`, which has ", buffer->bytes)
                           : "that lie in no argument or device allocation",
                       state.core.place()),
                   "a scalar access is not clipped: guard it with an `if`, or pass a larger tensor"};
  });
}

void report_leaving_buffer(CoreState& state) {
  for (const OperandAccess& operand : state.operands) {
    if (!operand.is_global()) continue;
    const GlobalBuffer& buffer = state.context.launch().buffers[operand.start.buffer];
    const int64_t start = state.context.shift(operand.start.buffer);
    const auto describe = [&] {
      return cat(state.call, ' ', operand.verb(), ' ', state.name(operand, operand.footprint.hull), ", which has ",
                 buffer.bytes, " bytes");
    };
    if (!ByteRange{start, start + buffer.bytes + buffer.padding}.contains(operand.footprint.hull)) {
      state.findings.report({"gm-out-of-bounds", state.where}, [&] {
        return Message{describe() + state.core.place(),
                       "check the offset and the size, above all at the last tile, or pass a larger tensor"};
      });
    } else if (operand.writes() && operand.footprint.hull.high > start + buffer.bytes) {
      state.findings.report({"gm-padding", state.where, {}, Severity::Warning}, [&] {
        return Message{
            cat(describe(), "; the rest lands in the allocator's padding", state.core.place()),
            "store the tail with DataCopyPad: a tensor that is a part of a larger allocation has no padding"};
      });
    }
  }
}

/// The same instruction on `kCompareRegister`; nothing if it does not use the compare register.
template <class Instruction>
std::optional<isa::Instruction> with_register_in_memory(Instruction instruction) {
  if constexpr (std::is_same_v<Instruction, isa::MoveCompareMask>) {
    constexpr int64_t kMovedBytes = 16;
    isa::Move move{
        .dtype = Dtype::U16, .dst = {instruction.bits}, .src = {kCompareRegister}, .lanes = {kMovedBytes / 2}};
    if (instruction.to_register) std::swap(move.dst, move.src);
    return move;
  } else {
    if (!std::exchange(instruction.bits_in_register, false)) return std::nullopt;
    instruction.bits = kCompareRegister;
    if constexpr (std::is_same_v<Instruction, isa::Select>) instruction.bits_repeat = true;
    return instruction;
  }
}

int64_t shift_of(const CoreState& state, const isa::Address& start) {
  return start.memory == Memory::GM ? state.context.shift(start.buffer) : 0;
}

[[gnu::always_inline]] inline void add_operand(CoreState& state, const isa::Access& access, const ByteSet& footprint) {
  const isa::Address& start = access.start;
  const int place = start.memory == Memory::GM ? state.context.area_of(start.buffer) : block_memory(state.core, start);
  state.operands.push() = {footprint, start, access.role, access.is_filler, access.is_partial, place};
}

[[gnu::noinline]] void add_strided(CoreState& state, isa::Access access) {
  if (access.is_partial) access = isa::narrow_access(*state.instruction, access, state.contents());
  for_each_byte_set(access, shift_of(state, access.start),
                    [&](const ByteSet& footprint) { add_operand(state, access, footprint); });
}

/// Inline, so that the usual footprint of plain runs folds into a few stores.
[[gnu::always_inline]] inline void add_access(CoreState& state, const isa::Access& access) {
  const auto& [a, b, c, d, e] = access.axes;
  const bool is_one_run = a.count == 1 && b.count == 1 && c.count == 1 && d.count == 1 && e.count == 1;
  if (access.is_partial || !is_one_run) return add_strided(state, access);
  const int64_t low = access.start.offset + shift_of(state, access.start);
  if (access.bytes > 0) add_operand(state, access, ByteSet::of({low, low + access.bytes}));
}

[[gnu::noinline]] void add_any_footprint(CoreState& state) {
  isa::for_each_access(*state.instruction, state.core.arch(),
                       [&](const isa::Access& access) { add_access(state, access); });
}

template <class Instruction>
[[gnu::flatten]] void add_footprint(CoreState& state, const Instruction& instruction) {
  isa::footprint(instruction, state.core.arch(), [&](const isa::Access& access) { add_access(state, access); });
}

template <class Instruction>
void decode(CoreState& state, const Instruction& instruction) {
  state.call = isa::names(instruction).call;
  state.atomic = isa::Atomic::None;
  state.has_unit_flag = false;
  if constexpr (requires { instruction.atomic; }) state.atomic = instruction.atomic;
  if constexpr (requires { instruction.unit_flag; }) state.has_unit_flag = instruction.unit_flag != 0;
  if constexpr (kIsOneOf<Instruction, isa::Compare, isa::Select, isa::MoveCompareMask>) {
    if (const std::optional<isa::Instruction> moved = with_register_in_memory(instruction)) {
      state.instruction = &(state.stand_in = *moved);
    }
  }
  if constexpr (isa::Frequent<Instruction>) {
    add_footprint(state, instruction);
  } else {
    add_any_footprint(state);
  }
}

void find_global(CoreState& state) {
  for (const OperandAccess& operand : state.operands) {
    if (!operand.is_global()) continue;
    state.global = &operand;
    state.shared = state.context.area(operand.place).is_written ? &operand : nullptr;
    return;
  }
}

constexpr std::string_view kRawAccess = "a raw pointer";

}  // namespace

void CoreState::begin(const Event& event) {
  order.tick();
  issued = instruction = &event.instruction;
  pipe = event.pipe;
  where = event.where;
  is_raw = event.is_raw;
  is_in_region = false;
  leaves_buffer = event.leaves_buffer;
  operands.clear();
  global = shared = nullptr;
  if (event.is_stray) [[unlikely]] {
    call = is_raw ? kRawAccess : event.call();
    return isa::for_each_access(event.instruction, core.arch(),
                                [&](const isa::Access& access) { report_stray(*this, access); });
  }
  event.instruction.visit([&](const auto& each) { decode(*this, each); });
  if (is_raw) call = kRawAccess;
  if (event.scope != nullptr) call = event.scope->name;
  find_global(*this);
  if (leaves_buffer) [[unlikely]]
    report_leaving_buffer(*this);
}

void CoreState::begin(const RegionAccess& access) {
  static const isa::Instruction kVectorWork = isa::Clobber{};  // No rule treats it specially.
  order.tick();
  issued = instruction = &kVectorWork;
  pipe = isa::Pipe::V;
  where = core.user_line(access.site.where);
  call = access.site.call;
  atomic = access.role == isa::Role::Update ? isa::Atomic::Add : isa::Atomic::None;
  has_unit_flag = is_raw = leaves_buffer = false;
  is_in_region = true;
  operands.clear();
  global = shared = nullptr;
  add_strided(*this, access.footprint());
  find_global(*this);
}

void CoreState::look_at(const ScalarAccess& access) {
  const ScalarOperand& operand = access.operand;
  issued = instruction = nullptr;
  pipe = isa::Pipe::S;
  where = core.user_line(access.where);
  call = core.call_scope() != nullptr ? core.call_scope()->name
         : operand.is_raw             ? kRawAccess
         : operand.is_store           ? isa::names(isa::ScalarStore{}).call
                                      : isa::names(isa::ScalarLoad{}).call;
  atomic = isa::Atomic::None;
  is_raw = operand.is_raw;
  has_unit_flag = leaves_buffer = is_in_region = false;
  operands.clear();
  global = shared = nullptr;
  const isa::Address start{.offset = access.offset,
                           .memory = operand.memory,
                           .buffer = operand.buffer,
                           .tensor_start = operand.tensor_start,
                           .tensor_bytes = operand.tensor_bytes};
  const int64_t low = start.offset + shift_of(*this, start);
  add_operand(*this, {operand.is_store ? isa::Role::Write : isa::Role::Read, start},
              ByteSet::of({low, low + byte_width(operand.dtype)}));
  find_global(*this);
}

isa::Contents CoreState::contents() const {
  const uint8_t* const compare_register = core.compare_register();
  if (instruction != &stand_in) return {core.peek({.memory = Memory::UB}), compare_register};
  // A stand-in's flow looks at no contents of UB but `kCompareRegister`.
  const uintptr_t ub = reinterpret_cast<uintptr_t>(compare_register) - kCompareRegister.offset;
  return {reinterpret_cast<const std::byte*>(ub), compare_register};
}

Bits CoreState::bits_at(const isa::Address& address, Dtype dtype) const {
  Bits bits = 0;
  std::memcpy(&bits, core.peek(address), byte_width(dtype));
  return wrap(dtype, bits);
}

}  // namespace ascsim::check
