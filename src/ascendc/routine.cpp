#include "ascendc/routine.h"

#include <algorithm>
#include <utility>

#include "ascendc/kernel_state.h"
#include "base/diagnostic.h"
#include "base/text.h"

namespace ascsim::ascendc {
namespace {

using Use = RoutineOperand::Use;

/// Makes a routine the running one, and gives its steps a mask that they can rely on.
class RunningRoutine {
 public:
  RunningRoutine(Routine& routine, KernelState& state)
      : outer_(std::exchange(state.routine, &routine)), state_(state), before_(state.modes) {
    state.modes.reset_mask();
  }
  RunningRoutine(const RunningRoutine&) = delete;
  RunningRoutine& operator=(const RunningRoutine&) = delete;

  ~RunningRoutine() {
    state_.routine = outer_;
    VectorState& now = state_.modes;
    now.reset_mask();
    if (!has(state_.identity.arch, cap::kLibraryInRegisters)) return;
    now.mask_low = before_.mask_low;
    now.mask_high = before_.mask_high;
    now.mask_counts = before_.mask_counts;
    now.mask_is_users = before_.mask_is_users;
  }

 private:
  Routine* outer_;
  KernelState& state_;
  VectorState before_;
};

bool overlap(const isa::Address& a, int64_t a_bytes, const isa::Address& b, int64_t b_bytes) {
  return a_bytes > 0 && b_bytes > 0 && a.memory == b.memory && a.offset - b.offset < b_bytes &&
         b.offset - a.offset < a_bytes;
}

bool overlap(const RoutineOperand& a, const RoutineOperand& b) {
  return overlap(a.address, a.bytes, b.address, b.bytes);
}

void check_result(const RoutineCall& call, const RoutineOperand& result, const RoutineOperand& input) {
  const bool is_in_place = result.address.offset == input.address.offset;
  isa::InPlace rule = is_in_place ? call.in_place : isa::InPlace::Fails;
  if (is_in_place && input.use == Use::Weights)
    rule = call.problem.rows > 1 ? isa::InPlace::Fails : isa::InPlace::Forbidden;
  if (rule == isa::InPlace::Allowed) return;
  const bool fails = rule == isa::InPlace::Fails;
  const std::string message =
      cat(call.name, " has a destination at byte ", result.address.offset, " of UB over a source at byte ",
          input.address.offset, fails ? ", and overwrites it while it still needs it" : ", which the vendor forbids");
  remark(call.here, fails, "operand-overlap", message.c_str(), "give the destination a buffer of its own");
}

void check_overlap(const RoutineCall& call, const isa::Scratch& scratch) {
  for (const RoutineOperand& operand : call.operands) {
    if (overlap(scratch.address, scratch.bytes, operand.address, operand.bytes)) {
      const std::string message = cat(call.name, " has its scratch at byte ", scratch.address.offset,
                                      " of UB over an operand at byte ", operand.address.offset);
      remark(call.here, true, "operand-overlap", message.c_str(), "give the scratch a buffer of its own");
    }
    for (const RoutineOperand& input : call.operands) {
      if (operand.use == Use::Result && input.use != Use::Result && overlap(operand, input))
        check_result(call, operand, input);
    }
  }
}

/// What the call leaves undefined of a source that it may reuse. That is nothing if a result replaces it.
isa::Scratch clobbered(const RoutineCall& call, const RoutineOperand& source) {
  const bool is_replaced = std::ranges::any_of(
      call.operands, [&](const RoutineOperand& other) { return other.use == Use::Result && overlap(other, source); });
  return is_replaced ? isa::Scratch{} : isa::Scratch{source.address, source.bytes};
}

}  // namespace

isa::Address Routine::allocate(int64_t bytes) {
  bytes = round_up(bytes, isa::kBlockBytes);
  if (bytes > free_bytes()) {
    isa::refuse("unsupported", "give it less data at a time", "ascsim needs ", used_bytes_ + bytes,
                " bytes for its intermediate values, but has ", isa::kWorkAreaBytes);
  }
  return isa::kWorkArea + std::exchange(used_bytes_, used_bytes_ + bytes);
}

isa::Scratch Routine::take_scratch() { return std::exchange(scratch_, {}); }
bool Routine::take_source() { return std::exchange(source_, {}).bytes != 0; }

isa::Scratch checked_scratch(const char* name, const isa::ScratchSizes& sizes, const isa::Scratch* given, Here here) {
  const int64_t most = round_up(std::max({sizes.min, sizes.max, sizes.span}), isa::kBlockBytes);
  if (most == 0 || kernel_state().routine != nullptr || identity().is_cube) return {};
  isa::Scratch scratch = given != nullptr ? *given : stack_space(Memory::UB);
  // A tensor owns the rest of its last block.
  const int64_t room = round_up(scratch.bytes, isa::kBlockBytes);
  if (room < std::max(sizes.floor, sizes.span)) {
    const bool stops = room < sizes.floor;
    const std::string message =
        cat(name, stops || sizes.is_span_certain ? " needs " : " may need ", stops ? sizes.floor : sizes.span,
            " bytes of scratch, but ", given != nullptr ? "has " : "the pipe leaves it ", scratch.bytes);
    const std::string hint = cat(given != nullptr ? "give it" : "pass a sharedTmpBuffer of, or leave free in a TPipe,",
                                 " at least ", std::max(sizes.min, sizes.span), " bytes");
    if (stops && given == nullptr) fail(here, "local-overflow", message.c_str(), hint.c_str());
    if (stops) fail(here, "buffer-overrun", message.c_str(), hint.c_str());
    remark(here, sizes.is_span_certain, "buffer-overrun", message.c_str(), hint.c_str());
  }
  scratch.bytes = std::min(scratch.bytes, most);
  return scratch.bytes > 0 ? scratch : isa::Scratch{};
}

void run_routine(const RoutineCall& call, FunctionRef<void(Routine&)> steps) {
  KernelState& state = kernel_state();
  if (state.identity.is_cube) return;
  const LibraryCall scope(call.name, call.here);
  const Routine* outer = state.routine;
  try {
    isa::require_dtype(call.problem.dtype, state.identity.arch, call.dtypes);
    isa::FieldChecker::number("the number of rows", call.problem.rows, 0, isa::kMaxSide);
    isa::FieldChecker::number("the length of a row", call.problem.columns, 0, isa::kMaxSide);
    if (call.problem.rows == 0 || call.problem.columns == 0) return;

    Routine routine;
    routine.used_bytes_ = outer != nullptr ? outer->used_bytes_ : 0;
    routine.scratch_ = checked_scratch(call.name, call.sizes, call.given_scratch, call.here);
    if (call.clobbers_source) routine.source_ = clobbered(call, *call.operands.begin());
    if (outer == nullptr && state.core.is_observed()) check_overlap(call, routine.scratch_);

    const RunningRoutine running(routine, state);
    steps(routine);
    const auto clobber = [&](const isa::Scratch& space) {
      if (space.bytes != 0) issue(isa::Clobber{space}, call.here);
    };
    clobber(routine.scratch_);
    clobber(routine.source_);
    for (const RoutineOperand& operand : call.operands) {
      if (call.clobbers_source && operand.is_reusable) clobber(clobbered(call, operand));
    }
    if (routine.ends_with_barrier_ && !state.core.launch().properties.auto_sync) pipe_barrier(isa::Pipe::V, call.here);
  } catch (const isa::Refusal& refusal) {
    throw DeviceError({state.core.user_line(call.here), std::string(refusal.code),
                       cat(state.core.call_scope()->name, ": ", refusal.message, state.core.place()), refusal.hint});
  }
}

}  // namespace ascsim::ascendc
