#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "machine/core.h"
#include "machine/held_loads.h"
#include "machine/pages.h"
#include "machine/stride_prefetcher.h"
#include "machine/waiter.h"

namespace ascsim {

/// The hardware that runs one block: a cube core, two vector cores, their memories and the flags between them.
class AiCore {
 public:
  AiCore(LaunchState& state, int64_t index);

  const Block& block() const { return block_; }

  void for_each_core(const auto& visit) const {
    for (Core* core : {block_.cube, block_.vectors[0], block_.vectors[1]}) {
      if (core != nullptr) visit(*core);
    }
  }

  std::byte* memory(Memory memory, int sub_block) const { return memories_->start(memory, sub_block); }

  HeldLoads& held_loads() { return held_loads_; }
  HeldGmLoads& held_gm_loads() { return held_gm_loads_; }
  StridePrefetcher& stride_prefetcher() { return stride_prefetcher_; }
  /// The indices of sparse operands in L0B. It is empty until an instruction needs it.
  std::vector<std::byte>& sparse_indices() { return sparse_indices_; }

  /// Whether that set would leave no core with more signals pending than the chip can count.
  bool can_signal(const Core& from, const isa::CrossCoreSet& set) const;
  void signal(const Core& from, const isa::CrossCoreSet& set);
  /// How many signals have reached that core that this wait could take.
  int64_t pending(const Core& core, const isa::CrossCoreWait& wait) const;
  void consume(const Core& core, const isa::CrossCoreWait& wait);
  /// Whether that core has signalled to all of its kind, and some of them have not signalled yet.
  bool is_at_barrier(const Core& core, const isa::CrossCoreWait& wait);

  /// The state that the language's run time shares among the block's cores.
  std::shared_ptr<void> language_state;

 private:
  class Memories {
   public:
    std::byte* start(Memory memory, int sub_block) const {
      return pages_.data() + kSlotBytes * (memory == Memory::UB && sub_block == 1 ? 0 : static_cast<int>(memory));
    }

    /// From L1 to the last slot, which `HeldLoads` uses as a second one.
    static constexpr int64_t spare_distance() { return kSlotBytes * (kMemoryCount - static_cast<int>(Memory::L1)); }

    /// Lets ASan see an access that lands between two memories of that chip.
    void mark_ends(const Chip& chip);

   private:
    /// Room for any local memory. The second UB takes the slot of GM. The odd size keeps the memories' starts in
    /// different sets of the host's caches.
    static constexpr int64_t kSlotBytes = (512 + 5) * 1024 + 512;
    Pages pages_{kSlotBytes * (kMemoryCount + 1)};
    const Generation* marked_for_ = nullptr;
  };

  /// One core's part in one cross-core flag.
  struct Counts {
    int64_t to_all = 0, to_pair = 0, to_group = 0;  ///< Its sets in modes 0, 1 and 2.
    int64_t to_one = 0;                             ///< Its sets in mode 4.
    int64_t waits = 0, waits_for_one = 0;           ///< Mode 4 has flags of its own, and the other modes share theirs.
  };
  struct Flags {
    Counts cube[2 * isa::kCrossCoreIds], vectors[2][isa::kCrossCoreIds];
  };

  Counts& counts(const Core& core, int64_t id);

  LaunchState& state_;
  Recycled<Memories> memories_;
  HeldGmLoads held_gm_loads_;
  HeldLoads held_loads_{held_gm_loads_, Memories::spare_distance()};
  StridePrefetcher stride_prefetcher_;
  std::vector<std::byte> sparse_indices_;
  std::optional<Flags> flags_;  ///< Most blocks use none.
  Block block_;
  std::optional<Core> cube_, vectors_[2];
};

}  // namespace ascsim
