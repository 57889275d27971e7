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

bool is_transposing(const Instruction& instruction) {
  if (const auto* load = instruction.as<Load2d>()) return load->transpose;
  if (const auto* load = instruction.as<Load2dV2>()) return load->transpose;
  if (const auto* load = instruction.as<Load3d>()) return transposes(*load);
  return instruction.is<LoadTransposed>();
}

}  // namespace

void CostMeter::product(const Mmad& mmad) {
  const int64_t steps =
      ceil_div(mmad.m, kFractalRows) * ceil_div(mmad.n, kFractalRows) * ceil_div(mmad.k, block_elements(mmad.dtype));
  const bool is_float32 = mmad.dtype == Dtype::F32 && !mmad.hf32;
  op_.resource = Resource::Cube;
  op_.amounts[is_float32 ? CubeAmount::Float32Steps : CubeAmount::Steps] = steps;
  op_.bits = bit_width(mmad.dtype);
  op_.operations = 2 * mmad.m * mmad.n * mmad.k;
  op_.peak_cycles = op_.operations * (is_float32 ? timing_.mmad_float32_cycles : 1) /
                    (2 * kFractalRows * kFractalRows * block_elements(mmad.dtype));
  op_.mode = mmad.unit_flag != 0 ? 1 : 0;
}

void CostMeter::transfer() {
  const auto& [read, write, bytes_written] = accesses_;
  const auto* fixpipe = instruction_.as<Fixpipe>();
  if (fixpipe != nullptr) op_.mode = fixpipe->unit_flag != 0 ? 1 : 0;
  op_.resource = Resource::Move;
  op_.to = write.start.memory;
  op_.from = read.bytes != 0 ? read.start.memory : op_.to;  // A fill reads nothing.
  op_.l1_part = (op_.to == Memory::L1     ? write.start.offset
                 : op_.from == Memory::L1 ? read.start.offset
                                          : 0) /
                kL1PartBytes;
  op_.transposes = is_transposing(instruction_);
  op_.amounts[MoveAmount::BytesWritten] = bytes_written;
  op_.amounts[MoveAmount::BytesRead] = volume(read);
  const Access& in_rows = op_.from == Memory::GM ? read : write;
  const int64_t bursts = volume(in_rows) / std::max<int64_t>(1, in_rows.bytes);
  op_.amounts[MoveAmount::Bursts] = bursts;

  if (bytes_written == 0) return;
  if (write.start.memory == Memory::GM) {
    op_.action = Action::Transfer;
    op_.rows = rows_of(write, fixpipe != nullptr ? Route::FromL0c : Route::FromUb);
    op_.rows.tail_bytes = bytes_written - volume(write);
  } else if (read.bytes != 0 && read.start.memory == Memory::GM) {
    const Route to_cube = instruction_.is<CopyNdToNz>() ? Route::ToNz : Route::ToL1;
    op_.action = Action::Transfer;
    op_.rows = rows_of(read, write.start.memory == Memory::UB ? Route::ToUb : to_cube);
  }
}

void CostMeter::control() const { throw InternalError(cat("the recorder does not time ", call_of(instruction_))); }

void measure(const Instruction& instruction, const Access& read, const Access& write, int64_t bytes_written,
             const Timing& timing, OpShape& op) {
  CostMeter meter(instruction, {read, write, bytes_written}, timing, op);
  instruction.visit([&](const auto& each) { cost(each, meter); });
}

}  // namespace ascsim::timing
