#pragma once

#include "ascendc/runtime.h"

/// The vendor's routines that make cores wait for each other, out of cross-core flags and words in GM.
namespace ascsim::ascendc {

/// `SyncAll`, by flags.
void meet_all(bool vectors_only, Here here);

/// `SyncAll`, by a counter for each core.
void meet_through(const isa::Address& counters, int64_t core, int64_t cores, Here here);

/// Once this core's earlier work is done, stores an int32 past the data cache.
void publish(const isa::Address& word, int64_t value, Here here);
/// Polls an int32 until it lies in that range.
void await(const isa::Address& word, int64_t lowest, int64_t highest, Here here);

/// `WaitPreBlock` and `NotifyNextBlock`.
void await_turn(const isa::Address& counters, int64_t core, Here here);
void pass_turn(const isa::Address& counters, int64_t core, Here here);

}  // namespace ascsim::ascendc
