#pragma once

#include "isa/instruction_set.h"

/// The bytes of scratch that the library's routines are given. The vendor tells the least only through host functions
/// such as `GetErfMaxMinTmpSize`, so these are estimates: room for the values that each method must keep at once.
namespace ascsim::lower {

inline constexpr int64_t kFloatBytes = byte_width(Dtype::F32);

/// An element-wise routine can work through its operands one repeat at a time.
inline constexpr int64_t kElementwiseScratchBytes = 16 * isa::kRepeatBytes;

int64_t scratch_bytes(const isa::Reduce2d& routine);
/// On A2. The 950's call takes none.
int64_t scratch_bytes(const isa::Broadcast& routine);
int64_t scratch_bytes(const isa::Softmax& routine);
int64_t scratch_bytes(const isa::RmsNorm& routine);

/// How many rows the scratch of `RmsNorm` holds.
int64_t rms_norm_rows_at_once(Dtype dtype, const isa::NormRows& shape);

}  // namespace ascsim::lower
