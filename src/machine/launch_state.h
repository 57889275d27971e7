#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <exception>
#include <mutex>
#include <optional>
#include <thread>

#include "machine/observer.h"

namespace ascsim {

/// Not a std::exception, so that a kernel's own handlers do not catch it.
[[noreturn]] inline void cancel_core() { throw Cancelled{}; }  // NOLINT(bugprone-std-exception-baseclass)

/// What the cores of a running launch share.
class LaunchState {
 public:
  /// Tells the launch's observers that it begins.
  explicit LaunchState(const Launch& launch);

  const Launch& launch() const { return launch_; }
  GlobalMemory& memory() { return memory_; }
  const std::vector<std::unique_ptr<LaunchObserver>>& observers() const { return observers_; }

  /// The lowest block that no thread has taken, unless the launch is over or stopping.
  std::optional<int64_t> take_block();
  int64_t blocks_taken() const { return std::min(next_block_.load(), launch_.blocks); }

  /// Stands for every block, in `fail`.
  static constexpr int64_t kAllBlocks = -1;

  /// Makes higher blocks stop. Lower ones go on, so that the same fault is reported on every run.
  void fail(int64_t block, std::exception_ptr error);
  /// After a failure, makes the lower blocks stop too.
  void stop_all() { failed_block_ = kAllBlocks; }
  bool has_failed() const { return failed_block_ < kMaxBlocks; }
  bool is_stopping(int64_t block) const { return block > failed_block_.load(std::memory_order_relaxed); }

  /// Calls `Launch::poll`, if this is the launching thread and it is time.
  void poll();

  /// Whether the user has told an observer to ignore that code.
  bool is_allowed(std::string_view code) const;

  /// Keeps the first warning of the lowest block.
  void warn(int64_t block, FunctionRef<Diagnostic()> make_warning);

  /// Tells the observers how the launch ended. Returns its warnings, or throws its fault.
  std::vector<Diagnostic> conclude();

  /// Atomic updates hold the lock of the host addresses that they change, one stripe at a time.
  static constexpr uintptr_t kStripeBytes = 4096;
  std::mutex& lock_for(const std::byte* at) { return stripes_[reinterpret_cast<uintptr_t>(at) / kStripeBytes % 16]; }

  // Cross-core flags among all the cores of a kind.

  /// Records one core's `ordinal`-th set of that flag, counted from 0.
  void arrive(isa::CoreKind kind, int64_t id, int64_t ordinal);
  /// How many times every core of that kind has set that flag.
  int64_t rounds(isa::CoreKind kind, int64_t id) const { return rounds_[static_cast<int>(kind)][id]; }

 private:
  GlobalMemory memory_;
  Launch launch_;  ///< Its buffers are those of `memory_`.
  std::vector<std::unique_ptr<LaunchObserver>> observers_;

  std::thread::id launching_thread_ = std::this_thread::get_id();
  std::optional<std::chrono::steady_clock::time_point> next_poll_;

  alignas(64) std::atomic<int64_t> next_block_ = 0;
  alignas(64) std::atomic<int64_t> failed_block_ = kMaxBlocks;
  std::atomic<int64_t> warned_block_ = kMaxBlocks;
  std::atomic<int64_t> rounds_[2][isa::kCrossCoreIds] = {};

  std::mutex mutex_;  ///< Guards the next three members.
  std::exception_ptr error_;
  std::vector<Diagnostic> warnings_;
  std::vector<int64_t>
      arrivals_[2][isa::kCrossCoreIds];  ///< How many cores have set the flag, in each round that is not complete.

  std::array<std::mutex, 16> stripes_;
};

}  // namespace ascsim
