#pragma once

#include "base/overloaded.h"
#include "isa/copy/copy.h"
#include "isa/copy/copy_nd.h"
#include "isa/copy/copy_nd_to_nz.h"
#include "isa/copy/copy_pad.h"
#include "isa/cube/fill.h"
#include "isa/cube/fixpipe.h"
#include "isa/cube/load_2d.h"
#include "isa/cube/load_2d_v2.h"
#include "isa/cube/load_3d.h"
#include "isa/cube/load_bias.h"
#include "isa/cube/load_scales.h"
#include "isa/cube/load_transposed.h"
#include "isa/cube/mmad.h"
#include "isa/library/broadcast.h"
#include "isa/library/clobber.h"
#include "isa/library/cumsum.h"
#include "isa/library/reduce_2d.h"
#include "isa/library/rms_norm.h"
#include "isa/library/softmax.h"
#include "isa/scalar/flush_data_cache.h"
#include "isa/scalar/scalar_atomic.h"
#include "isa/scalar/scalar_load.h"
#include "isa/scalar/scalar_store.h"
#include "isa/sync/barrier.h"
#include "isa/sync/cross_core_set.h"
#include "isa/sync/cross_core_wait.h"
#include "isa/sync/mutex.h"
#include "isa/sync/set_flag.h"
#include "isa/sync/wait_flag.h"
#include "isa/vector/cast.h"
#include "isa/vector/compare.h"
#include "isa/vector/compress.h"
#include "isa/vector/duplicate.h"
#include "isa/vector/elementwise.h"
#include "isa/vector/gather.h"
#include "isa/vector/gather_blocks.h"
#include "isa/vector/interleave.h"
#include "isa/vector/iota.h"
#include "isa/vector/merge_records.h"
#include "isa/vector/move.h"
#include "isa/vector/move_compare_mask.h"
#include "isa/vector/reduce_all.h"
#include "isa/vector/reduce_lanes.h"
#include "isa/vector/scatter.h"
#include "isa/vector/select.h"
#include "isa/vector/sort_records.h"
#include "isa/vector/spread_blocks.h"
#include "isa/vector/transpose.h"
#include "isa/vector/transpose_blocks.h"

namespace ascsim::isa {

/// The instruction set, as the arguments of a template such as `PlainOneOf`.
template <template <class...> class List>
using EveryInstruction =
    List<Copy, CopyPad, CopyNd, CopyNdToNz, Load2d, LoadTransposed, Load2dV2, Load3d, LoadBias, LoadScales, Fill, Mmad,
         Fixpipe, Elementwise, Duplicate, Iota, Cast, Compare, Select, Gather, ReduceAll, Move, ReduceLanes,
         SpreadBlocks, Compress, GatherBlocks, Scatter, Transpose, TransposeBlocks, Interleave, SortRecords,
         MergeRecords, MoveCompareMask, Reduce2d, Broadcast, CumSum, Softmax, RmsNorm, Clobber, ScalarLoad, ScalarStore,
         ScalarAtomic, FlushDataCache, SetFlag, WaitFlag, Barrier, MutexOp, CrossCoreSet, CrossCoreWait>;

template <class Instruction>
concept Flag = kIsOneOf<Instruction, SetFlag, WaitFlag>;

/// Kernels issue these by the million, and each does little work, so their footprints are worth compiling inline.
template <class Instruction>
concept Frequent = Flag<Instruction> || kIsOneOf<Instruction, Barrier, ScalarLoad, ScalarStore, Copy, CopyPad, Load2d,
                                                 Load2dV2, Load3d, Mmad, Elementwise, Cast, Duplicate>;

}  // namespace ascsim::isa
