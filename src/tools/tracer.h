#pragma once

#include <functional>
#include <mutex>
#include <string>

#include "base/fork_safety.h"
#include "machine/observer.h"

namespace ascsim::tools {

/// Lists every instruction, launch by launch and core by core.
class Tracer final : public Observer {
 public:
  /// With a `sink`, each launch's text goes there when the launch ends, and is not stored.
  explicit Tracer(std::function<void(std::string_view)> sink = {}) : sink_(std::move(sink)) {}

  std::unique_ptr<LaunchObserver> begin_launch(const Launch& launch) override;
  std::string text() const;

 private:
  class LaunchTracer;

  std::function<void(std::string_view)> sink_;
  mutable ForkSafeMutex mutex_;
  std::string text_;
};

}  // namespace ascsim::tools
