#include "timing/costs.h"

#include "base/diagnostic.h"
#include "base/integer.h"
#include "base/text.h"
#include "timing/cost_meter.h"

namespace ascsim::timing {
namespace {

using namespace isa;

/// Rows that follow one another without a gap are one row. Loops past the second add to its iteration count.
Rows rows_of(const Access& access, Route route) {
  Rows rows{.bytes = access.bytes,
            .buffer = access.start.buffer,
            .route = route,
            .bypasses_l2 = access.start.bypasses_l2,
            .is_atomic = access.role == Role::Update};
  for (const Axis& axis : access.axes) {
    if (axis.count == 1) continue;
    if (rows.inner.count == 1 && axis.stride == rows.bytes) {
      rows.bytes *= axis.count;
    } else if (rows.inner.count == 1) {
      rows.inner = {axis.count, axis.stride};
    } else if (rows.outer.count == 1) {
      rows.outer = {axis.count, axis.stride};
    } else {
      rows.outer.count *= axis.count;
    }
  }
  return rows;
}

double rate_into(Memory memory, const Instruction& instruction, const Timing& timing) {
  switch (memory) {
    case Memory::L0A:
      return timing.l0a_rate;
    case Memory::L0B:
      return timing.l0b_rate;
    case Memory::BT:
    case Memory::FB:
      return timing.bias_rate;
    default:
      return std::holds_alternative<Fill>(instruction) ? timing.fill_rate : timing.local_rate;
  }
}

}  // namespace

void CostMeter::product(const Mmad& mmad) {
  const int64_t steps =
      ceil_div(mmad.m, kFractalRows) * ceil_div(mmad.n, kFractalRows) * ceil_div(mmad.k, block_elements(mmad.dtype));
  const double step_cycles = mmad.dtype == Dtype::F32 && !mmad.hf32 ? timing_.mmad_float32_cycles : 1;
  op_.operations = 2 * mmad.m * mmad.n * mmad.k;
  op_.peak_cycles = op_.operations * step_cycles / (2 * kFractalRows * kFractalRows * block_elements(mmad.dtype));
  op_.cycles = steps * step_cycles + timing_.mmad_cycles;
  op_.latency = timing_.mmad_latency;
  op_.mode = mmad.unit_flag != 0 ? 1 : 0;
}

void CostMeter::transfer() {
  const auto& [read, write, bytes_written] = accesses_;
  const auto* fixpipe = std::get_if<Fixpipe>(&instruction_);
  if (fixpipe != nullptr) op_.mode = fixpipe->unit_flag != 0 ? 1 : 0;

  if (write.start.memory == Memory::GM) {
    op_.action = Action::Transfer;
    op_.rows = rows_of(write, fixpipe != nullptr ? Route::FromL0c : Route::FromUb);
    op_.rows.tail_bytes = bytes_written - volume(write);
  } else if (read.bytes != 0 && read.start.memory == Memory::GM) {
    const Route to_cube = std::holds_alternative<CopyNdToNz>(instruction_) ? Route::ToNz : Route::ToL1;
    op_.action = Action::Transfer;
    op_.rows = rows_of(read, write.start.memory == Memory::UB ? Route::ToUb : to_cube);
  } else {
    op_.cycles = timing_.move_cycles + bytes_written / rate_into(write.start.memory, instruction_, timing_);
    op_.latency = fixpipe != nullptr ? timing_.fixpipe_latency : timing_.move_latency;
  }
}

void CostMeter::control() const { throw InternalError(cat("the recorder does not time ", call_of(instruction_))); }

void price(const Instruction& instruction, const Access& read, const Access& write, int64_t bytes_written,
           const Timing& timing, Op& op) {
  CostMeter meter(instruction, {read, write, bytes_written}, timing, op);
  std::visit([&](const auto& each) { cost(each, meter); }, instruction);
}

}  // namespace ascsim::timing
