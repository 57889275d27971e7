#pragma once

#include "compiler/device/program.h"

namespace ascsim::emit {

/// The dtype that a tensor of that dtype is declared with: a comparison's bits are held as bytes.
constexpr Dtype stored(Dtype dtype) { return dtype == Dtype::I1 ? Dtype::U8 : dtype; }

/// The dtype of the tensor that the address points into.
Dtype element_dtype(const device::Program& program, const isa::Address& address);

/// The end of the highest tile in that memory.
int64_t bytes_used(const device::Program& program, Memory memory);

/// What one core does of the program, with no checks that only the simulator makes, and with offsets in elements.
///   before: %1 = mul %row, 128;  copy_pad src=GM0+%1         after: %2 = mul %row, 32;  copy_pad src=GM0+%2
device::Program part_of(device::Program program, isa::CoreKind core);

/// Tests each condition once where it can, and removes the loads whose values only the other core or a check read.
///   before: %n = scalar_load;  if %c { if %c { a } };  if %c { b }        after: if %c { a;  b }
void simplify(device::Program& program);

}  // namespace ascsim::emit
