#pragma once

#include "isa/instruction.h"

/// The bytes of scratch that asc2 gives to the library's routines: what their contracts ask for. 0 means none.
namespace ascsim::lower {

using isa::kFloatBytes;

/// Enough for every element-wise routine to work through its operands one repeat at a time, or more.
inline constexpr int64_t kElementwiseScratchBytes = 16 * isa::kRepeatBytes;

int64_t scratch_bytes(Arch arch, const isa::Reduce2d& routine);
int64_t scratch_bytes(Arch arch, const isa::Broadcast& routine);
int64_t scratch_bytes(Arch arch, const isa::CumSum& routine);
int64_t scratch_bytes(Arch arch, const isa::Softmax& routine);
int64_t scratch_bytes(Arch arch, const isa::RmsNorm& routine);

/// How many rows the scratch of `RmsNorm` holds.
int64_t rms_norm_rows_at_once(Dtype dtype, const isa::NormRows& shape);
/// How many rows to give to one call of `SoftMax`. It divides the number of rows.
int64_t softmax_rows_at_once(Arch arch, Dtype dtype, const isa::NormRows& shape);

}  // namespace ascsim::lower
