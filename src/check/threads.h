#pragma once

#include <functional>

#include "check/definedness.h"
#include "check/thread_footprints.h"
#include "check/thread_races.h"
#include "machine/pages.h"

namespace ascsim::check {

/// Checks the SIMT regions of one core.
class Threads final : public ThreadObserver {
 public:
  /// `check_footprint` gets what the block did as a whole, when it has ended.
  Threads(CoreState& state, Definedness& definedness, std::function<void(const RegionAccess&)> check_footprint)
      : state_(state), definedness_(definedness), check_footprint_(std::move(check_footprint)) {}

  void begin(const ThreadBlock& block);

  void accessed(std::span<const ThreadAccess> accesses) override;
  void passed_barrier() override { tables_->races.passed_barrier(); }
  void met(int warp, uint32_t lanes) override { tables_->races.met(warp, lanes); }
  void fenced(int thread, bool is_device_wide) override;
  void finish(const ThreadCounts& counts) override;

 private:
  /// They are large, so the cores of a host thread reuse them.
  struct Tables {
    ThreadRaces races;
    ThreadFootprints footprints;
  };

  /// An undefined value that a thread has loaded. As with scalar code, it can be followed only into a store.
  struct Loaded {
    ThreadAccess access;
    Taint taint;
  };

  void follow_values(const ThreadAccess& access);
  bool may_be_undefined(const ThreadAccess& access);
  Taint taint_of(const ThreadAccess& access);
  void report_use(const ThreadAccess& access, Taint taint);

  CoreState& state_;
  Definedness& definedness_;
  std::function<void(const RegionAccess&)> check_footprint_;
  const ThreadBlock* block_ = nullptr;
  Recycled<Tables> tables_;
  std::vector<Loaded> loaded_;  ///< Those of one thread.
};

}  // namespace ascsim::check
