#include "timing/costs.h"

#include "base/integer.h"

namespace ascsim::timing {
namespace {

using namespace isa;

/// Rows that follow one another without a gap are one row. Loops past the second count as more turns of it.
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

void price_mmad(const Mmad& mmad, const Timing& timing, Op& op) {
  const int64_t steps =
      ceil_div(mmad.m, kFractalRows) * ceil_div(mmad.n, kFractalRows) * ceil_div(mmad.k, block_elements(mmad.dtype));
  const double step_cycles = mmad.dtype == Dtype::F32 && !mmad.hf32 ? timing.mmad_float32_cycles : 1;
  op.operations = 2 * mmad.m * mmad.n * mmad.k;
  op.peak_cycles = op.operations * step_cycles / (2 * kFractalRows * kFractalRows * block_elements(mmad.dtype));
  op.cycles = steps * step_cycles + timing.mmad_cycles;
  op.latency = timing.mmad_latency;
  op.mode = mmad.unit_flag != 0 ? 1 : 0;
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

void price(const Instruction& instruction, const Access& read, const Access& write, int64_t bytes_written,
           const Timing& timing, Op& op) {
  if (const auto* mmad = std::get_if<Mmad>(&instruction)) return price_mmad(*mmad, timing, op);
  const auto* fixpipe = std::get_if<Fixpipe>(&instruction);
  if (fixpipe != nullptr) op.mode = fixpipe->unit_flag != 0 ? 1 : 0;

  if (write.start.memory == Memory::GM) {
    op.action = Action::Transfer;
    op.rows = rows_of(write, fixpipe != nullptr ? Route::FromL0c : Route::FromUb);
    op.rows.tail_bytes = bytes_written - volume(write);
  } else if (read.bytes != 0 && read.start.memory == Memory::GM) {
    const Route to_cube = std::holds_alternative<CopyNdToNz>(instruction) ? Route::ToNz : Route::ToL1;
    op.action = Action::Transfer;
    op.rows = rows_of(read, write.start.memory == Memory::UB ? Route::ToUb : to_cube);
  } else {
    op.cycles = timing.move_cycles + bytes_written / rate_into(write.start.memory, instruction, timing);
    op.latency = fixpipe != nullptr ? timing.fixpipe_latency : timing.move_latency;
  }
}

}  // namespace ascsim::timing
