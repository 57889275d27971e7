#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "base/fork_safety.h"
#include "machine/observer.h"

namespace ascsim::tools {

/// Marks the bytes of GM that launches read and write, whatever their values. The tuner compares these marks.
class Coverage final : public Observer {
 public:
  /// Host memory to watch. Each mask is as long as it, and gets a 1 for each byte that is accessed.
  struct Target {
    std::span<const std::byte> memory;
    uint8_t *read, *written;
  };

  explicit Coverage(std::vector<Target> targets) : targets_(std::move(targets)) {}

  std::unique_ptr<LaunchObserver> begin_launch(const Launch& launch) override;

 private:
  class LaunchCoverage;
  class CoreCoverage;

  void mark(const isa::Access& access, const GlobalBuffer& buffer);

  std::vector<Target> targets_;
  ForkSafeMutex mutex_;
};

}  // namespace ascsim::tools
