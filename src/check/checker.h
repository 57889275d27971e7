#pragma once

#include <functional>
#include <mutex>

#include "base/fork_safety.h"
#include "check/findings.h"
#include "check/outputs.h"
#include "check/stream_races.h"
#include "machine/observer.h"

namespace ascsim::check {

struct Options {
  bool half_overflow = false, non_finite = false;  ///< Each adds the code of that name.
  /// The codes to ignore. A fault that stops a launch is reported even so.
  std::vector<std::string> allow;
  /// The launches, taken together, should store every element of these. They must outlive the checker's attachment.
  std::vector<OutputTensor> outputs;
  SourceLocation outputs_named_at;
  /// If false, every scalar access goes through all the rules. The findings are the same, and a test checks that.
  bool takes_shortcut = true;
};

/// Finds what would go wrong on the chip in every launch, and in the host's calls, while it is attached.
class Checker final : public Observer {
 public:
  /// `on_new_finding` is called whenever a new cause has shown, so that a report can be saved before a crash.
  /// Throws std::invalid_argument if an allowed code does not exist.
  explicit Checker(Options options = {}, std::function<void()> on_new_finding = {});

  std::unique_ptr<LaunchObserver> begin_launch(const Launch& launch) override;
  void refusal(const Diagnostic& diagnostic) override;
  void released(const GlobalBuffer& allocation) override { streams_.forget(allocation.allocation); }
  void host_accessed(const HostAccess& access) override;
  void host_waited(const StreamClock& done) override { streams_.forget(done); }
  void host_remark(const Diagnostic& diagnostic) override { collect({{diagnostic}}); }
  bool allows(std::string_view code) const override;
  bool is_checker() const override { return true; }

  /// One for each cause, sorted by the launch that first showed it and then by line. Those of `Options::outputs` come
  /// last, and a later launch may take them back.
  std::vector<Finding> findings() const;
  int64_t launches() const;

  /// Takes what a launch has done and shown, if no fault has stopped it.
  void end_launch(const LaunchContext& context, const GmAccesses& accesses, const GmShadows& shadows,
                  std::vector<Finding> found);
  void collect(std::vector<Finding> found);

 private:
  /// The caller holds the lock.
  bool wants(const Cause& cause) const;

  Options options_;
  std::function<void()> on_new_finding_;
  StreamRaces streams_;
  mutable ForkSafeMutex mutex_;
  std::vector<Finding> findings_;
  std::map<Cause, size_t> positions_;
  mutable std::map<Cause, bool> is_waived_;
  std::vector<OutputCoverage> outputs_;
  int64_t launches_ = 0;
};

}  // namespace ascsim::check
