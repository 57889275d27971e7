#pragma once

#include <array>

#include "check/core_state.h"
#include "check/line_table.h"
#include "machine/thread_observer.h"

namespace ascsim::check {

/// Finds races among the threads of one block.
///
/// Two accesses are ordered by a barrier, by an operation of their warp, or by a handover: a fence after the first,
/// and an atomic or volatile read before the second. Which word carries a handover is not followed, so some races in
/// code that has fences go unseen.
class ThreadRaces {
 public:
  void begin(CoreState& state, const ThreadBlock& block);

  void accessed(const ThreadAccess& access);
  void passed_barrier() { lines_.clear(); }
  void met(int warp, uint32_t lanes);
  void fenced(int thread);

  /// A plain store after a fence may be the flag of a handover, as it is in the vendor's examples.
  bool is_synchronising(const ThreadAccess& access) const {
    return access.order != ThreadAccess::Order::Plain ||
           (access.role != isa::Role::Read && warps_[access.thread / kWarpSize].fenced != 0);
  }

 private:
  /// Counts synchronisations, from 1.
  using Epoch = uint32_t;

  /// An access to one word.
  struct Mark {
    Epoch epoch;
    uint32_t site;
    uint16_t thread;
    uint8_t bytes;  ///< A bit for each. It is 0 if there was no access.
    bool is_synchronising : 1, is_coherent : 1;
  };
  struct Word {
    Mark store;
    Mark loads[2];   ///< The last one, and the last by another thread.
    uint32_t value;  ///< Of the store, at its bytes.
  };
  using Line = std::array<Word, LineTable<int>::kLineBytes / 4>;

  /// When a warp last did each of these.
  struct Warp {
    Epoch fenced, signalled, acquired;
  };
  struct Thread {
    Epoch met, fenced;
  };

  bool conflict(const Mark& earlier, bool was_store, const Mark& now) const;
  void touch(Word& word, const Mark& mark, const ThreadAccess& access, std::optional<uint32_t> value);
  [[gnu::cold]] void report(const Mark& earlier, bool was_store, const ThreadAccess& access);

  CoreState* state_ = nullptr;
  const ThreadBlock* block_ = nullptr;
  LineTable<Line> lines_;      ///< Since the last barrier.
  uint64_t stored_areas_ = 0;  ///< A bit for each area of GM, by its number modulo 64.
  Epoch now_ = 1;
  std::array<Warp, kMaxThreads / kWarpSize> warps_{};
  std::vector<Thread> threads_;
};

}  // namespace ascsim::check
