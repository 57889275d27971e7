#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "machine/launch.h"

namespace ascsim {

/// Finds a loop in a core's reads of GM that keeps seeing the same bytes. One read is the anchor, and is replaced
/// at doubling intervals until the loop returns to it (Brent's method).
class PollDetector {
 public:
  void note_flush() { has_flushed_ = true; }

  /// Counts the read, unless it needs `note_read`.
  bool skip_read(const std::byte* data) {
    if (data == anchor_ || skippable_ == 0) return false;
    --skippable_;
    return true;
  }
  /// Whether it is time to let others run.
  bool note_read(const std::byte* data, int64_t bytes, bool past_cache);

  /// A loop that merely rereads a constant ends long before this. One that bypasses the cache each time is almost
  /// surely waiting, and counts as a deadlock sooner.
  bool is_deadlocked() const { return weight_ > int64_t{1} << 27; }

 private:
  /// A core that waits for one word after another would otherwise spin twice as long on each before it yields.
  static constexpr int64_t kReadsInOneTurn = 1024;

  /// Most scalar loops store something within so many reads, and never need an anchor.
  static constexpr int64_t kFirstInterval = 15;

  /// Makes the next reads skippable, up to the one that changes the anchor or ends a turn.
  void allow_skips();

  const std::byte* anchor_ = nullptr;
  int64_t interval_ = kFirstInterval;
  int64_t steps_ = kFirstInterval;  ///< Since the anchor was last read. It counts the skippable reads already.
  int64_t skippable_ = kFirstInterval;
  int64_t iterations_ = 0, weight_ = 0;
  size_t seen_ = 0;
  bool has_flushed_ = false;
};

/// Lets a core yield, so that others can run.
class Waiter {
 public:
  /// Returns once `is_ready` does. `reason` completes "<the core> ...", and with `code` describes a deadlock.
  virtual void wait_until(FunctionRef<bool()> is_ready, std::string_view code, FunctionRef<std::string()> reason,
                          const SourceLocation& where) = 0;

  /// The core has read those bytes of GM. If it keeps finding them unchanged it is polling, and it yields.
  void has_read(const std::byte* data, int64_t bytes, bool past_cache, const SourceLocation& where) {
    if (bytes <= kLargestPoll && polls_.note_read(data, bytes, past_cache)) yield(where);
  }
  /// As `has_read`, for a raw pointer, whose line is costly to find.
  void has_read_raw(const std::byte* data, int64_t bytes, FunctionRef<SourceLocation()> where) {
    if (bytes <= kLargestPoll && polls_.note_read(data, bytes, false)) yield(where());
  }
  /// Does the work of `has_read` for a word, if that is only to count it.
  bool skip_read(const std::byte* data) { return polls_.skip_read(data); }
  /// The core has dropped its cached view of GM.
  void has_flushed() { polls_.note_flush(); }
  /// The core has changed something that another might be waiting for.
  void has_published() {
    polls_ = {};
    has_progressed_ = true;
  }

 protected:
  ~Waiter() = default;

  virtual void yield(const SourceLocation& where) = 0;
  bool polls_in_vain() const { return polls_.is_deadlocked(); }
  /// Whether it has published anything since the last call.
  bool take_progress() { return std::exchange(has_progressed_, false); }

 private:
  PollDetector polls_;
  bool has_progressed_ = false;
};

}  // namespace ascsim
