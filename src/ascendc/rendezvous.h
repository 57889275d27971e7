#pragma once

#include "ascendc/runtime.h"

/// The vendor's routines that make cores wait for each other. They are built from cross-core flags and words in GM.
namespace ascsim::ascendc {

/// Stops the launch unless the kernel starts the cores that the mode joins.
void require_cores_for(isa::CrossCoreMode mode, Here here);
/// Reports a workspace in UB of `bytes` that is smaller than the `blocks` which the chip's routine would write.
void require_local_workspace(int64_t bytes, int64_t blocks, Here here);

/// `SyncAll<true>`: after earlier work on `trigger` of every vector core, later work on `wait` may start.
void sync_vector_cores(isa::Pipe trigger, isa::Pipe wait, Here here);
/// `SyncAll<false>`.
void sync_all_cores(Here here);
/// `SyncAll` with a workspace, which holds one counter for each core.
void sync_through_gm(const isa::Address& counters, int64_t core, int64_t cores, Here here);

/// Waits for this core's earlier work, and then stores an int32 past the data cache.
void store_word(const isa::Address& word, int64_t value, Here here);
/// Polls an int32 until it lies in that range.
void wait_for_word(const isa::Address& word, int64_t lowest, int64_t highest, Here here);

/// `WaitPreBlock` and `NotifyNextBlock`.
void wait_for_previous_core(const isa::Address& counters, int64_t core, Here here);
void notify_next_core(const isa::Address& counters, int64_t core, Here here);

}  // namespace ascsim::ascendc
