#pragma once

#include <mutex>

#include "check/findings.h"
#include "check/launch_context.h"
#include "check/pipe_order.h"
#include "check/scalar_log.h"

namespace ascsim::check {

/// Finds races between cores in GM. It compares their accesses after all have finished, so the host's schedule does
/// not change the result.
class CoreRaces {
 public:
  explicit CoreRaces(const LaunchContext& context) : context_(context) {}

  /// Takes all the accesses of one core. Called from any host thread.
  void add(const PipeOrder& order, std::span<History> copies, ScalarAccesses scalars);

  void report(Findings& findings);
  const GmAccesses& accesses() const { return by_area_; }

 private:
  void add_other_reads(int area, std::vector<Record>& records) const;

  const LaunchContext& context_;
  std::mutex mutex_;
  GmAccesses by_area_;
  std::vector<ScalarAccesses> scalars_;  ///< Those that have `other_reads`.
  std::map<CoreId, std::vector<Signal>> signals_;
};

}  // namespace ascsim::check
