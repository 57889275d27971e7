#pragma once

#include <span>

#include "check/step.h"

namespace ascsim::check {

using LocalHistories = std::array<History, kBlockMemories>;

/// Finds races as they are issued: among one core's pipes, and in the local memories that a block's cores share.
class PipeRaces {
 public:
  PipeRaces(Step& step, LocalHistories& local) : step_(step), local_(local) {}

  /// Reports what the instruction is not ordered after, and logs its accesses. `pending` is as `Sync::pending`.
  void before(bool is_signal, FunctionRef<std::vector<Time>()> pending);
  /// Reports a store that may overtake another, now that it is known whether their values differ.
  void after() {
    if (!overtaken_) return;
    judge_overtaking(*overtaken_);
    overtaken_.reset();
  }
  /// The core's last read of that area has turned out to be a poll.
  void mark_poll(int area);
  void next_pass() { last_pass_ = step_.order.now(); }

  /// The core's copies to and from each area of GM.
  std::span<History> global() { return global_; }

 private:
  struct Conflict {
    const Touch* touch;
    Record earlier;
    Span bytes;
  };

  History* history_of(const Touch& touch);
  bool settle_newest_conflict();
  void settle(const Conflict& conflict);
  void log(bool is_signal, FunctionRef<std::vector<Time>()> pending);
  void judge_overtaking(const Conflict& conflict);
  bool is_automatic(const Conflict& conflict) const;
  void report(const Conflict& conflict, Severity severity);
  void report_across_cores(const Conflict& conflict, Severity severity);
  Digest local_digest(const Touch& touch) const;
  Digest digest() const;

  Step& step_;
  LocalHistories& local_;
  std::vector<History> global_;
  Record record_;  ///< Of the touch that is being logged.
  std::optional<Conflict> overtaken_;
  Digest overwritten_ = 0;  ///< What a local memory held before that store.
  Time last_pass_ = 0;
};

}  // namespace ascsim::check
