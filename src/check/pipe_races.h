#pragma once

#include <span>

#include "check/core_state.h"

namespace ascsim::check {

using LocalHistories = std::array<History, kBlockMemories>;

/// Finds races as they are issued: among one core's pipes, and in the local memories that a block's cores share.
class PipeRaces {
 public:
  PipeRaces(CoreState& state, LocalHistories& local);

  /// Reports the conflicting accesses that the instruction is not ordered after, and logs its own. `pending` is
  /// `Sync::pending_times`.
  void before(bool is_signal, FunctionRef<std::vector<Time>()> pending);
  /// Reports a store that may overtake another, now that it is known whether their values differ.
  void after() {
    if (!overwrites_.empty()) excuse_equal_overwrites();
    if (!overtaken_) return;
    report_overtaking(*overtaken_);
    overtaken_.reset();
  }
  /// The core has ended, so nothing reads the bytes that two of its pipes raced to write.
  void finish();
  /// The core's last read of that area has turned out to be a poll.
  void mark_poll(int area);
  void next_iteration() { iteration_start_ = state_.order.now(); }
  void enter_call() { call_start_ = state_.order.now(); }
  void leave_call();

  // For `ScalarShortcut`, about the scalar access that the state looks at.

  /// A part of `window` in which no such access has a conflict. It holds this access, or is empty.
  ByteRange ordered_window(ByteRange window);
  bool is_logged(const OperandAccess& operand) const;
  void log_scalar() {
    log(false, [] { return std::vector<Time>(); });
  }

  /// The core's copies to and from each area of GM.
  std::span<History> global() { return global_; }

 private:
  struct Conflict {
    const OperandAccess* operand;
    Record earlier;
    ByteRange bytes;
  };

  /// Two unordered writes of local bytes. They do harm only if something reads those bytes.
  struct Overwrite {
    Record earlier, later;
    int place;
    Memory memory;
    ByteRange bytes;                         ///< Some of the shared ones.
    const OperandAccess* operand = nullptr;  ///< Of the later write, while it runs.
    Digest before = 0;                       ///< What that operand held.
  };

  bool is_overwrite(const OperandAccess& operand, const Record& earlier) const;
  void settle_overwrites();
  void excuse_equal_overwrites();
  void report(const Overwrite& race, std::string_view excuse);
  bool keeps_own_order() const;
  bool has_automatic_flags() const;
  bool needs_flag(const OperandAccess& operand) const;
  [[gnu::always_inline]] inline Time done_before(const History::PipeLogs& logs) const;
  [[gnu::always_inline]] inline History* history_of(const OperandAccess& operand);
  bool resolve_newest_conflict();
  void resolve_conflict(const Conflict& conflict);
  void log(bool is_signal, FunctionRef<std::vector<Time>()> pending);
  void report_overtaking(const Conflict& conflict);
  bool is_automatic(const OperandAccess& operand, const Record& earlier) const;
  std::string ordering_hint(const Record& earlier, const Record& later) const;
  void report(const Conflict& conflict, std::string_view excuse = {});
  /// With an excuse, which ends the message, it is a warning.
  void report(const Record& earlier, const Record& later, Memory memory, ByteRange bytes, std::string_view excuse);
  void report_across_cores(const Conflict& conflict, Severity severity);
  Digest local_digest(const OperandAccess& operand) const;
  Digest digest() const;

  CoreState& state_;
  LocalHistories& local_;
  std::vector<History> global_;
  Record record_;  ///< The one that is being logged.
  std::vector<Overwrite> overwrites_;
  std::optional<Conflict> overtaken_;
  Digest overwritten_ = 0;  ///< What a local memory held before that store.
  Time iteration_start_ = 0;
  std::optional<Time> call_start_;  ///< Set inside a library routine.
  bool needs_vector_barriers_;
  bool has_unflagged_stores_ = false;  ///< Some record of this core has `needs_flag`.
};

}  // namespace ascsim::check
