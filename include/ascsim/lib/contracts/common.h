#pragma once

// What the contracts share. A kernel checks its calls against them, and the engine's host functions answer from them.
// Kernels skip a file's `ASCSIM_TILINGS` and `ASCSIM_HOST_FUNCTIONS`; scripts/generate_wrappers.py reads those.

#include "ascsim/detail/isa/library/contract.h"

namespace ascsim::ascendc {

namespace isa = ascsim::isa;
using ascsim::Dtype, ascsim::ReduceOp;

/// The `floor` of a routine that never uses the scratch that its size function asks for.
inline constexpr int64_t kUntouched = -1;

using vector_rows::kEveryFloat;
inline constexpr ByArch<DtypeSet> kFloatsAndBf16On950{isa::kFloats, kEveryFloat};

/// A dtype of that size, for functions that are told only the size.
constexpr Dtype dtype_of_size(uint32_t bytes) {
  return bytes == 1 ? Dtype::U8 : bytes == 2 ? Dtype::F16 : bytes == 8 ? Dtype::I64 : Dtype::F32;
}

/// For a routine that works in pieces. The host asks for pieces of a repeat, but one block is enough.
constexpr isa::ScratchSizes in_pieces(int64_t min, int64_t max) {
  return {.min = min, .max = max, .floor = min * isa::kBlockBytes / isa::kRepeatBytes};
}

/// For a routine that is not known to fail with less than the host asks for. Less is then a warning.
constexpr isa::ScratchSizes advised(int64_t min, int64_t max) {
  return {.min = min, .max = max, .floor = 0, .span = min};
}

/// The contract of a routine that only the 950 has, and that works in registers.
constexpr isa::Contract<> only_in_registers(const char* name, DtypeSet dtypes) {
  return {.name = name, .dtypes = {{}, dtypes}, .scratch = isa::no_scratch, .in_place = isa::InPlace::Forbidden};
}

}  // namespace ascsim::ascendc
