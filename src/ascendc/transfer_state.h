#pragma once

#include "ascendc/here.h"
#include "isa/cube/fixpipe.h"
#include "isa/cube/load_3d.h"

namespace ascsim::ascendc {

/// Loops that the 950 can put around each copy in one direction. Strides are in bytes.
struct CopyLoops {
  bool is_on = false;
  int64_t sizes[2] = {}, src_strides[2] = {}, dst_strides[2] = {};
};

/// The registers that copies, cube calls and synchronisation read and set.
struct TransferState {
  isa::Atomic atomic = isa::Atomic::None;
  Dtype atomic_dtype = Dtype::F32;
  Here atomic_set_at;
  bool hf32 = false, hf32_ties_away = false;
  bool has_pad_value = false;
  Bits pad_value = 0;
  CopyLoops loads, stores;
  isa::Load3d image;     ///< Its size, padding and `dst_stride`, for the 3-D loads that do not set their own.
  isa::Fixpipe fixpipe;  ///< Its matrices and scales, for `DataCopy` out of L0C.
  uint32_t mutexes_in_use = 0;
  uint8_t* system_workspace = nullptr;
};

}  // namespace ascsim::ascendc
