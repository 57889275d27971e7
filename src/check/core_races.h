#pragma once

#include <mutex>

#include "check/findings.h"
#include "check/pipe_order.h"
#include "check/scene.h"

namespace ascsim::check {

/// Finds races between cores in GM. It judges once all have finished, so the host's schedule has no say.
class CoreRaces {
 public:
  explicit CoreRaces(const Scene& scene) : scene_(scene) {}

  /// Takes all that one core did. Called from any host thread.
  void add(const PipeOrder& order, std::span<History> copies, std::vector<Record> scalar_accesses);

  void judge(Findings& findings);

 private:
  const Scene& scene_;
  std::mutex mutex_;
  std::map<int, std::vector<Record>> by_area_;
  std::map<CoreId, std::vector<Signal>> signals_;
};

}  // namespace ascsim::check
