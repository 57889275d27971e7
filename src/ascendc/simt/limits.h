#pragma once

#include <optional>
#include <string>

#include "ascendc/descriptor.h"
#include "platform/chip.h"

/// What the chip allows a block of threads.
namespace ascsim::ascendc::simt {

inline constexpr uint32_t kDefaultLaunchBound = 1024;
/// The threads' cache of GM takes at least this from the top of UB.
inline constexpr int64_t kLeastDataCacheBytes = 32 << 10;
inline constexpr int64_t kThreadStackBytes = 1152;
/// About what ascsim's own frames add to a thread's.
inline constexpr int64_t kEngineFrameBytes = 384;

/// The product of the sides, or a number above 2^32 if it is that large.
int64_t volume(Dim3 size);
/// Why a block cannot have that shape, if it cannot.
std::optional<std::string> refuse_block(Dim3 threads);
/// The same for the static and dynamic arrays of a SIMT kernel.
std::optional<std::string> refuse_shared_memory(const Chip& chip, int64_t bytes);

}  // namespace ascsim::ascendc::simt
