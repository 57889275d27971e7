#include "ascendc/rendezvous.h"

#include <limits>

#include "ascendc/kernel_state.h"
#include "machine/value_watcher.h"

namespace ascsim::ascendc {
namespace {

using isa::CrossCoreMode;
using isa::Pipe;

constexpr int64_t kNoLimit = std::numeric_limits<int32_t>::max();

/// The cross-core flags that `SyncAll` uses.
enum SyncFlag : uint8_t { kAmongCubes = isa::kFirstSyncAllId, kToCube, kToVectors, kAmongVectors };

void require_word(const isa::Address& word, Here here) {
  if (peek(word, 4) != nullptr) return;
  fail(here, "gm-out-of-bounds", "the workspace has no room for the word at its byte {}", "make it larger",
       word.offset);
}

int64_t read_word(const isa::Address& word, Here here) {
  require_word(word, here);
  return issue(isa::ScalarLoad{Dtype::I32, word, true}, here);
}

bool is_mixed(const Identity& self) { return self.cubes_per_block > 0 && self.vectors_per_block > 0; }

}  // namespace

void require_cores_for(CrossCoreMode mode, Here here) {
  const Identity& self = identity();
  const bool needs_two_vectors = mode == CrossCoreMode::CubeAndOneVector;
  if (mode == CrossCoreMode::AllOfKind || (is_mixed(self) && (!needs_two_vectors || self.vectors_per_block == 2)))
    return;
  fail(here, "illegal-sync",
       "cross-core mode {} needs a kernel with a cube core and {} or more vector cores in each block",
       "mark the kernel __mix__(1, 2)", static_cast<int>(mode), needs_two_vectors ? 2 : 1);
}

void use_local_workspace(const char* call, const isa::Address& start, int64_t bytes, int64_t blocks, Here here) {
  const int64_t used = blocks * isa::kBlockBytes;
  if (bytes < used) {
    return remark(here, true, "buffer-overrun", "the workspace in UB has {} bytes, but on the chip this call uses {}",
                  "make it larger", bytes, used);
  }
  ValueWatcher* const watcher = kernel_state().core.value_watcher();
  if (watcher != nullptr && start.memory == Memory::UB && peek(start, used) != nullptr)
    watcher->overwrite(start.offset, used, "uninit-read", call, here);
}

void use_end_of_ub(Here here) {
  constexpr int64_t kUsed = 1600;
  if (ValueWatcher* watcher = kernel_state().core.value_watcher())
    watcher->overwrite(allocatable_bytes(Memory::UB) - kUsed, kUsed, "reserved-ub", "GroupBarrier", here);
}

void sync_vector_cores(Pipe trigger, Pipe wait, Here here) {
  if (identity().is_cube) return;
  if (trigger == Pipe::All) issue(isa::Barrier{}, here);
  issue(isa::CrossCoreSet{CrossCoreMode::AllOfKind, trigger == Pipe::All ? Pipe::Mte3 : trigger, kAmongVectors}, here);
  issue(isa::CrossCoreWait{CrossCoreMode::AllOfKind, wait == Pipe::All ? Pipe::S : wait, kAmongVectors}, here);
}

void sync_all_cores(Here here) {
  const Identity& self = identity();
  if (!is_mixed(self)) {
    fail(here, "barrier-mismatch",
         self.is_cube ? "SyncAll<false> waits for vector cores, but the kernel starts none, so the chip would hang"
                      : "SyncAll<false> waits for cube cores, but the kernel starts none, so the chip would hang",
         self.is_cube ? "use CrossCoreSetFlag and CrossCoreWaitFlag in mode 0" : "use SyncAll<true>");
  }
  const auto set = [&](CrossCoreMode mode, SyncFlag id) {
    issue(isa::CrossCoreSet{mode, self.is_cube ? Pipe::Fix : Pipe::Mte3, id}, here);
  };
  const auto wait = [&](CrossCoreMode mode, SyncFlag id) { issue(isa::CrossCoreWait{mode, Pipe::S, id}, here); };
  issue(isa::Barrier{}, here);
  if (!self.is_cube) {
    set(CrossCoreMode::CubeAndVectors, kToCube);
    return wait(CrossCoreMode::CubeAndVectors, kToVectors);
  }
  wait(CrossCoreMode::CubeAndVectors, kToCube);
  set(CrossCoreMode::AllOfKind, kAmongCubes);
  wait(CrossCoreMode::AllOfKind, kAmongCubes);
  set(CrossCoreMode::CubeAndVectors, kToVectors);
}

void store_word(const isa::Address& word, int64_t value, Here here) {
  issue(isa::Barrier{}, here);
  require_word(word, here);
  issue(isa::ScalarStore{Dtype::I32, word, value, true}, here);
}

void wait_for_word(const isa::Address& word, int64_t lowest, int64_t highest, Here here) {
  for (int64_t value = read_word(word, here); value < lowest || value > highest;) value = read_word(word, here);
}

void sync_through_gm(const isa::Address& counters, int64_t core, int64_t cores, Here here) {
  const isa::Address own = counters + core * isa::kBlockBytes;
  const int64_t round = read_word(own, here) + 1;
  store_word(own, round, here);
  for (int64_t other = 0; other < cores; ++other)
    wait_for_word(counters + other * isa::kBlockBytes, round, kNoLimit, here);
}

void wait_for_previous_core(const isa::Address& counters, int64_t core, Here here) {
  issue(isa::Barrier{}, here);  // The vendor's example relies on this call to finish an earlier load.
  if (core > 0) wait_for_word(counters + (core - 1) * isa::kBlockBytes, kernel_state().turns_taken + 1, kNoLimit, here);
}

void notify_next_core(const isa::Address& counters, int64_t core, Here here) {
  store_word(counters + core * isa::kBlockBytes, ++kernel_state().turns_taken, here);
}

}  // namespace ascsim::ascendc
