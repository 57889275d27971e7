#pragma once

#include "check/cross_core.h"
#include "check/pipe_races.h"
#include "check/scalar_cache.h"
#include "check/scalar_stores.h"

namespace ascsim::check {

/// Turns one core's flags, barriers, mutexes and polls into order, and reports flags that are misused.
///
/// Cores may also synchronise through GM. An integer that the scalar unit stores and flushes, or that a
/// copy of at most one block stores, is a signal. An integer that the scalar unit reads past its cache, or reads from a
/// small copy directly after that copy, is a poll. A poll is ordered after the signals that it reads.
class Sync {
 public:
  Sync(CoreState& state, CrossCoreFlags& cross_core, GmSignals& gm_signals, ScalarStores& stores, PipeRaces& races)
      : state_(state),
        cross_core_(cross_core),
        gm_signals_(gm_signals),
        stores_(stores),
        races_(races),
        cache_(state) {}

  /// Whether the instruction is a copy that may be a signal or a poll.
  bool may_signal() const {
    return state_.shared != nullptr && state_.context.kernel().signals_through_gm && is_small_copy_of_words();
  }
  /// For each pending flag and each mutex, the time up to which it announces the work of the instruction's pipe.
  std::vector<Time> pending_times() const;

  void before();
  void after() {
    if (const auto* wait = state_.as<isa::CrossCoreWait>()) return wait_across_cores(*wait);
    if (state_.shared == nullptr) return;
    if (state_.shared->reads()) read_gm(*state_.shared);
    if (!state_.is_raw_store()) return;
    cache_.set_stored_value(state_.shared->place, state_.shared->footprint.hull, state_.as<isa::ScalarStore>()->value);
  }
  /// The scalar unit's earlier stores past its cache have arrived.
  void finish_scalar_stores();
  /// Gives the core's scalar accesses to GM.
  ScalarAccesses finish();

  // The parts of a cached scalar access, for `ScalarShortcut`.

  ScalarCache& cache() { return cache_; }
  /// Whether a scalar of that dtype may be a signal or a poll.
  bool is_word(Dtype dtype) const { return state_.context.kernel().signals_through_gm && !is_float(dtype); }
  /// Whether this scalar access settles if the last copy was a poll.
  bool ends_poll() const {
    const OperandAccess& operand = state_.operands[0];
    return poll_ && (state_.shared != nullptr || (!operand.is_global() && operand.reads()));
  }
  const GmSignals& gm_signals() const { return gm_signals_; }
  /// Whether a load of those bytes may gain order, or come too soon after another core's signal.
  bool may_find_signal(int area, ByteRange bytes, bool is_word);
  /// Orders the core after the signals that its scalar read has found.
  void acquire_signals(const OperandAccess& operand, bool is_poll);
  void post_scalar(int area, ByteRange bytes, const SourceLocation& where);

 private:
  struct PendingFlag {
    PendingFlag(const isa::SetFlag& set, SourceLocation at, PipeOrder& order)
        : flag(set), where(at), done(order.release(set.from)) {}

    isa::SetFlag flag;
    SourceLocation where;
    HappensBefore done;
  };

  struct Wait {
    Time time = 0;
    SourceLocation where;
  };

  struct Poll {
    OperandAccess read;
    RemoteClocksPtr announced;
    SourceLocation where;
    std::string_view call;
  };

  /// A poll that found no signal. If the core never reads those bytes again, it was not waiting.
  struct EmptyPoll {
    Record read;
    bool is_repeated = false;
  };

  void set(const isa::SetFlag& flag);
  void wait(const isa::WaitFlag& flag);
  void check_last_wait(const isa::SetFlag& flag);
  Wait& last_wait(const auto& flag);
  void wait_across_cores(const isa::CrossCoreWait& wait);
  void read_gm(const OperandAccess& operand);
  void note_poll(const Poll& poll);
  void store_past_cache(const OperandAccess& operand);
  void access_gm(const OperandAccess& operand);
  void post(const OperandAccess& operand);
  RemoteClocksPtr read(const OperandAccess& operand);
  bool is_small_copy_of_words() const;

  CoreState& state_;
  CrossCoreFlags& cross_core_;
  GmSignals& gm_signals_;
  ScalarStores& stores_;
  PipeRaces& races_;
  ScalarCache cache_;
  std::vector<PendingFlag> pending_;  ///< Oldest first.
  std::vector<Wait> last_waits_;      ///< By flag, if our compiler placed the flags.
  std::map<int64_t, HappensBefore> mutexes_;
  std::optional<Poll> poll_;
  std::vector<EmptyPoll> empty_polls_;
  std::optional<ScalarStores::Store> unfinished_store_;
  RemoteClocksPtr last_posted_;  ///< Consecutive scalar stores share it.
};

}  // namespace ascsim::check
