#pragma once

#include "check/exchange.h"
#include "check/pipe_races.h"
#include "check/scalar_cache.h"

namespace ascsim::check {

/// Turns one core's flags, barriers, mutexes and polls into order, and reports flags that are misused.
///
/// Cores of an Ascend C kernel may also meet through GM. An integer that the scalar unit stores and flushes, or that a
/// copy of at most one block stores, is a signal. An integer that the scalar unit reads afresh, or reads from a small
/// copy as the next thing after it, is a poll. A poll comes after the signals that it reads.
class Sync {
 public:
  Sync(Step& step, CrossCoreFlags& cross_core, Mailboxes& mailboxes, PipeRaces& races)
      : step_(step), cross_core_(cross_core), mailboxes_(mailboxes), races_(races), cache_(step) {}

  /// Whether the instruction is a copy that may be a signal or a poll.
  bool may_signal() const { return step_.shared != nullptr && !step_.is_asc2() && is_small_copy_of_words(); }
  /// The times up to which the flags and mutexes that are under way tell of the work of the instruction's pipe.
  std::vector<Time> pending() const;

  void before();
  void after() {
    if (const auto* wait = step_.as<isa::CrossCoreWait>()) return hear(*wait);
    if (step_.shared != nullptr && step_.shared->reads()) read_gm(*step_.shared);
  }
  /// Gives the core's scalar accesses to GM.
  std::vector<Record> finish();

 private:
  struct Raised {
    Raised(const isa::SetFlag& set, SourceLocation at, PipeOrder& order)
        : flag(set), where(at), done(order.release(set.from)) {}

    isa::SetFlag flag;
    SourceLocation where;
    Knowledge done;
  };

  struct Wait {
    Time time = 0;
    SourceLocation where;
  };

  struct Poll {
    int area;
    PeersPtr news;
  };

  void set(const isa::SetFlag& flag);
  void wait(const isa::WaitFlag& flag);
  void check_last_wait(const isa::SetFlag& flag);
  Wait& last_wait(const auto& flag);
  void hear(const isa::CrossCoreWait& wait);
  void read_gm(const Touch& touch);
  void touch_gm(const Touch& touch);
  void post(const Touch& touch);
  PeersPtr read(const Touch& touch);
  bool is_word(Dtype dtype) const { return !step_.is_asc2() && !is_float(dtype); }
  bool is_small_copy_of_words() const;

  Step& step_;
  CrossCoreFlags& cross_core_;
  Mailboxes& mailboxes_;
  PipeRaces& races_;
  ScalarCache cache_;
  std::vector<Raised> raised_;    ///< Oldest first.
  std::vector<Wait> last_waits_;  ///< Of each flag, in asc2.
  std::map<int64_t, Knowledge> mutexes_;
  std::optional<Poll> poll_;
  PeersPtr last_posted_;  ///< Serves a run of scalar stores.
};

}  // namespace ascsim::check
