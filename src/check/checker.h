#pragma once

#include <functional>
#include <mutex>

#include "check/findings.h"
#include "machine/observer.h"

namespace ascsim::check {

struct Options {
  bool half_overflow = false, non_finite = false;  ///< Each adds the code of that name.
  /// The codes to ignore. A fault that stops a launch is reported even so.
  std::vector<std::string> allow;
};

/// Finds what would go wrong on the chip in every launch while it is attached.
class Checker final : public Observer {
 public:
  /// `on_new_finding` is called after each launch that shows a new cause, so that a report can be saved before a crash.
  /// Throws std::invalid_argument if an allowed code does not exist.
  explicit Checker(Options options = {}, std::function<void()> on_new_finding = {});

  std::unique_ptr<LaunchObserver> begin_launch(const Launch& launch) override;
  void refusal(const Diagnostic& diagnostic) override;
  bool allows(std::string_view code) const override;
  bool separates_arguments() const override { return true; }

  /// One for each cause, sorted by the launch that first showed it and then by line.
  std::vector<Finding> findings() const;
  int64_t launches() const;

  /// Takes what one launch showed, and the fault that stopped it, if one did.
  void collect(const Findings& found, const Diagnostic* fault, std::string_view kernel);

 private:
  bool wants(const Cause& cause) const;

  Options options_;
  std::function<void()> on_new_finding_;
  mutable std::mutex mutex_;
  std::vector<Finding> findings_;
  std::map<Cause, size_t> positions_;
  int64_t launches_ = 0;
};

}  // namespace ascsim::check
