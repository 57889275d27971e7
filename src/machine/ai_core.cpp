#include "machine/ai_core.h"

#include <utility>

#include "isa/library/work_area.h"
#include "machine/launch_state.h"

namespace ascsim {

using isa::CoreKind;
using isa::CrossCoreMode;
using isa::kCrossCoreIds;

void AiCore::Memories::mark_ends(const Chip& chip) {
  if (std::exchange(marked_for_, chip.generation) == chip.generation) return;
  sanitizers::forbid(pages_.data(), kSlotBytes * kMemoryCount);
  sanitizers::allow(start(Memory::UB, 1), chip.addressable(Memory::UB));
  for (const int sub_block : {0, 1})
    sanitizers::allow(start(Memory::UB, sub_block) + isa::kWorkAreaStart, isa::kWorkAreaBytes);
  for (int index = static_cast<int>(Memory::UB); index < kMemoryCount; ++index) {
    const auto memory = static_cast<Memory>(index);
    sanitizers::allow(start(memory, 0), chip.addressable(memory));
  }
}

AiCore::AiCore(LaunchState& state, int64_t index) : state_(state), block_{.index = index} {
  memories_->mark_ends(*state.launch().chip);
  const CoreMix mix = state.launch().mix;
  if (mix.cubes > 0) block_.cube = &cube_.emplace(state, *this, CoreKind::Cube, 0);
  for (int sub_block = 0; sub_block < std::min(mix.vectors, 2); ++sub_block) {
    block_.vectors[sub_block] = &vectors_[sub_block].emplace(state, *this, CoreKind::Vector, sub_block);
  }
}

AiCore::Counts& AiCore::counts(const Core& core, int64_t id) {
  Flags& flags = flags_ ? *flags_ : flags_.emplace(Flags{});
  return core.kind() == CoreKind::Cube ? flags.cube[id] : flags.vectors[core.sub_block()][id];
}

int64_t AiCore::pending(const Core& core, const isa::CrossCoreWait& wait) const {
  if (!flags_) return 0;  // Even a signal to all cores needs this one's own set.
  const auto& [cube, vectors] = *flags_;
  const int64_t id = wait.id;
  const bool is_cube = core.kind() == CoreKind::Cube;
  if (wait.mode == CrossCoreMode::CubeAndOneVector) {
    if (is_cube) return vectors[id / kCrossCoreIds][id % kCrossCoreIds].to_one - cube[id].waits_for_one;
    return cube[id + kCrossCoreIds * core.sub_block()].to_one - vectors[core.sub_block()][id].waits_for_one;
  }
  const Counts& first = vectors[0][id];
  const Counts& last = vectors[block_.vectors[1] != nullptr ? 1 : 0][id];
  const int64_t from_all = state_.rounds(core.kind(), id);
  if (is_cube) return from_all + std::min(first.to_group, last.to_group) - cube[id].waits;
  return from_all + std::min(first.to_pair, last.to_pair) + cube[id].to_group - vectors[core.sub_block()][id].waits;
}

bool AiCore::can_signal(const Core& from, const isa::CrossCoreSet& set) const {
  if (!flags_ || set.mode == CrossCoreMode::Mailbox) return true;
  const auto has_room = [&](const Core* to, int64_t id) {
    return to == nullptr || pending(*to, {.mode = set.mode, .id = id}) < isa::kMaxPendingSignals;
  };
  const bool from_cube = from.kind() == CoreKind::Cube;
  switch (set.mode) {
    case CrossCoreMode::CubeAndVectors:
      if (from_cube) return has_room(block_.vectors[0], set.id) && has_room(block_.vectors[1], set.id);
      return has_room(block_.cube, set.id);
    case CrossCoreMode::CubeAndOneVector:
      if (from_cube) return has_room(block_.vectors[set.id / kCrossCoreIds], set.id % kCrossCoreIds);
      return has_room(block_.cube, set.id + kCrossCoreIds * from.sub_block());
    default:
      return has_room(&from, set.id);
  }
}

void AiCore::signal(const Core& from, const isa::CrossCoreSet& set) {
  Counts& sets = counts(from, set.id);
  switch (set.mode) {
    case CrossCoreMode::AllOfKind:
      return state_.arrive(from.kind(), set.id, sets.to_all++);
    case CrossCoreMode::VectorPair:
      ++sets.to_pair;
      return;
    case CrossCoreMode::CubeAndVectors:
      ++sets.to_group;
      return;
    case CrossCoreMode::CubeAndOneVector:
      ++sets.to_one;
      return;
    case CrossCoreMode::Mailbox:
      return;
  }
}

void AiCore::consume(const Core& core, const isa::CrossCoreWait& wait) {
  Counts& own = counts(core, wait.id);
  ++(wait.mode == CrossCoreMode::CubeAndOneVector ? own.waits_for_one : own.waits);
}

bool AiCore::is_at_barrier(const Core& core, const isa::CrossCoreWait& wait) {
  return wait.mode != CrossCoreMode::CubeAndOneVector &&
         counts(core, wait.id).to_all > state_.rounds(core.kind(), wait.id);
}

}  // namespace ascsim
