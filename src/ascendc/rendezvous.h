#pragma once

#include "ascendc/runtime.h"

/// The vendor's routines that make cores wait for each other. They are built from cross-core flags and words in GM.
namespace ascsim::ascendc {

/// Stops the launch unless the kernel starts the cores that the mode joins.
void require_cores_for(isa::CrossCoreMode mode, Here here);
/// The chip's routine `call` overwrites `blocks` of a workspace in UB. Reports one whose `bytes` are too few.
void use_local_workspace(const char* call, const isa::Address& start, int64_t bytes, int64_t blocks, Here here);
/// The chip's `GroupBarrier` overwrites the end of UB.
void use_end_of_ub(Here here);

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
