#pragma once

#include "ascendc/here.h"
#include "base/number.h"
#include "isa/operand.h"

namespace ascsim::ascendc {

/// Loops that the 950 can put around each copy in one direction. Strides are in bytes.
struct CopyLoops {
  bool is_on = false;
  int64_t sizes[2] = {}, src_strides[2] = {}, dst_strides[2] = {};
  Here set_at;
};

/// The image that a 3-D load reads: `SetFmatrix`.
struct FeatureMap {
  bool is_set = false;
  int64_t height = 0, width = 0;
  int64_t pads[4] = {};  ///< Left, right, top and bottom.
};

/// The registers of 3-D loads.
struct Load3dState {
  FeatureMap maps[2];  ///< By `FmatrixMode`.
  int64_t pad_value = 0, boundary = 0, repeats = 1, dst_stride = 0;
};

/// The registers that `DataCopy` out of L0C reads.
struct ResultCopyState {
  bool has_matrices = false, has_scale = false;
  int64_t matrices = 1, src_matrix_stride = 0, dst_matrix_stride = 0;
  uint64_t scale = 0;
  isa::Address scales{isa::kUnallocated, Memory::FB};
};

/// The registers that copies, cube calls and synchronisation read and set.
struct TransferState {
  bool multiplies_e4m3_as_hifloat8() const { return (float8_control_bits >> 45 & 1) != 0; }
  bool keeps_fp8_nan() const { return (float8_control_bits >> 50 & 1) != 0; }

  isa::Atomic atomic = isa::Atomic::None;
  isa::Atomic chosen_atomic = isa::Atomic::Add;  ///< The operation that `SetAtomicType` turns on.
  Dtype atomic_dtype = Dtype::F32;
  Here atomic_set_at;
  bool hf32 = false, hf32_ties_away = false;
  bool has_pad_value = false;
  Bits pad_value = 0;
  CopyLoops loads, stores;
  Load3dState load_3d;
  ResultCopyState result_copy;
  uint64_t float8_control_bits = 0;  ///< Bits 45 and 50 of the control register, which affect only 8-bit floats.
  uint32_t mutexes_in_use = 0;
  uint8_t* system_workspace = nullptr;
  bool is_inside_printed_line = false;
};

/// Warns of the modes that would change the copies of the next kernel.
void report_leaks(const TransferState& state);

}  // namespace ascsim::ascendc
