#include <algorithm>

#include "ascendc/buffers.h"
#include "ascendc/kernel_state.h"
#include "ascendc/vector_calls.h"

namespace ascsim::ascendc::vector {
namespace {

/// A kernel with no pipe lends the top of UB, which is kept for the library.
isa::Scratch staging_space(Here here) {
  constexpr int64_t kReserve = isa::kSelectReserveBytes;
  if (open_pipe() == nullptr) return {{capacity(Memory::UB) - kReserve, Memory::UB}, kReserve};
  const isa::Scratch stack = stack_space(Memory::UB);
  if (stack.bytes < isa::kBlockBytes) {
    fail(here, "local-overflow", "filling GM needs some UB, but the pipe has none left",
         "leave at least 32 bytes free");
  }
  return stack;
}

/// Every chip can fill 32-bit words. A 64-bit value takes one masked instruction for each of its halves.
void stage(const isa::Address& start, int64_t bytes, uint64_t pattern, Here here) {
  const auto low = static_cast<uint32_t>(pattern), high = static_cast<uint32_t>(pattern >> 32);
  const int64_t words = bytes / 4, width_in_words = isa::repeat_elements(Dtype::U32);
  issue(isa::Duplicate{Dtype::U32, {start}, {words}, low}, here);
  for (int64_t done = 0; low != high && done < words;) {
    constexpr uint64_t kOddLanes = 0xaaaa'aaaa'aaaa'aaaa;
    const int64_t repeats = std::clamp<int64_t>((words - done) / width_in_words, 1, isa::kMaxRepeats);
    const int64_t lanes = std::min(words - done, width_in_words);
    const isa::Lanes odd{0, isa::Lanes::Form::Mask, repeats, static_cast<int64_t>(kOddLanes >> (64 - lanes))};
    pipe_barrier(isa::Pipe::V, here);
    issue(isa::Duplicate{Dtype::U32, {start + 4 * done}, odd, high}, here);
    done += repeats * lanes;
  }
}

}  // namespace

void fill_global(const char* name, Dtype dtype, const isa::Address& dst, int64_t count, Bits value, Here here) {
  if (identity().is_cube) return;
  require_range("the count", count, 0, isa::kMax40, here);
  const LibraryCall call(name, here);
  const isa::Scratch staging = staging_space(here);
  const int64_t width = byte_width(dtype), bytes = count * width;
  const int64_t chunk = std::min(bytes, staging.bytes / isa::kBlockBytes * isa::kBlockBytes);
  modes().reset_mask();

  auto pattern = static_cast<uint64_t>(value) << (64 - 8 * width) >> (64 - 8 * width);
  for (int64_t filled = width; filled < 8; filled *= 2) pattern |= pattern << 8 * filled;
  // Production kernels fill two tensors in a row. Writing the same value over bytes that MTE3 reads is harmless.
  KernelState& state = kernel_state();
  KernelState::Staged& staged = state.staged;
  const bool is_staged =
      staged.instructions == state.instructions && staged.offset == staging.address.offset && staged.pattern == pattern;
  const int64_t kept = is_staged ? staged.bytes : 0, needed = round_up(chunk, isa::kBlockBytes);
  if (kept < needed) stage(staging.address + kept, needed - kept, pattern, here);

  order_pipes(isa::Pipe::V, isa::Pipe::Mte3, here);
  for (int64_t done = 0; done < bytes; done += chunk) {
    issue(isa::CopyPad{dst + done, staging.address, dtype, 1, std::min(chunk, bytes - done)}, here);
  }
  staged = {state.instructions, staging.address.offset, std::max(kept, needed), pattern};
}

}  // namespace ascsim::ascendc::vector
