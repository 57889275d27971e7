#include "ascendc/rendezvous.h"

#include <limits>

#include "ascendc/kernel_state.h"

namespace ascsim::ascendc {
namespace {

using isa::CrossCoreMode;
using isa::Pipe;

constexpr int64_t kNoLimit = std::numeric_limits<int32_t>::max();

/// The cross-core flags that `SyncAll` takes.
enum SyncFlag : uint8_t { kAmongCubes = isa::kFirstSyncAllId, kToCube, kToVectors, kAmongVectors };

int64_t read_word(const isa::Address& word, Here here) {
  if (peek(word, 4) == nullptr) {
    fail(here, "gm-out-of-bounds", "the workspace has no room for the word at its byte {}", "make it larger",
         word.offset);
  }
  return issue(isa::ScalarLoad{Dtype::I32, word, true}, here);
}

}  // namespace

void meet_all(bool vectors_only, Here here) {
  const Identity& self = identity();
  if (vectors_only && self.is_cube) return;
  const auto set = [&](CrossCoreMode mode, SyncFlag id) {
    issue(isa::CrossCoreSet{mode, self.is_cube ? Pipe::Fix : Pipe::Mte3, id}, here);
  };
  const auto wait = [&](CrossCoreMode mode, SyncFlag id) { issue(isa::CrossCoreWait{mode, Pipe::S, id}, here); };
  const bool is_mixed = !vectors_only && self.cubes_per_block > 0 && self.vectors_per_block > 0;
  issue(isa::Barrier{}, here);
  if (is_mixed && !self.is_cube) {
    set(CrossCoreMode::CubeAndVectors, kToCube);
    return wait(CrossCoreMode::CubeAndVectors, kToVectors);
  }
  if (is_mixed) wait(CrossCoreMode::CubeAndVectors, kToCube);
  set(CrossCoreMode::AllOfKind, self.is_cube ? kAmongCubes : kAmongVectors);
  wait(CrossCoreMode::AllOfKind, self.is_cube ? kAmongCubes : kAmongVectors);
  if (is_mixed) set(CrossCoreMode::CubeAndVectors, kToVectors);
}

void publish(const isa::Address& word, int64_t value, Here here) {
  issue(isa::Barrier{}, here);
  if (peek(word, 4) == nullptr) read_word(word, here);
  issue(isa::ScalarStore{Dtype::I32, word, value, true}, here);
}

void await(const isa::Address& word, int64_t lowest, int64_t highest, Here here) {
  for (int64_t value = read_word(word, here); value < lowest || value > highest;) value = read_word(word, here);
}

void meet_through(const isa::Address& counters, int64_t core, int64_t cores, Here here) {
  const isa::Address own = counters + core * isa::kBlockBytes;
  const int64_t round = read_word(own, here) + 1;
  publish(own, round, here);
  for (int64_t other = 0; other < cores; ++other) await(counters + other * isa::kBlockBytes, round, kNoLimit, here);
}

void await_turn(const isa::Address& counters, int64_t core, Here here) {
  issue(isa::Barrier{}, here);  // The vendor's example counts on it to finish an earlier load.
  if (core > 0) await(counters + (core - 1) * isa::kBlockBytes, kernel_state().turns_taken + 1, kNoLimit, here);
}

void pass_turn(const isa::Address& counters, int64_t core, Here here) {
  publish(counters + core * isa::kBlockBytes, ++kernel_state().turns_taken, here);
}

}  // namespace ascsim::ascendc
