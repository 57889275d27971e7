#include "tools/command_reports.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <utility>

#include "base/fork_safety.h"
#include "base/process_wide.h"
#include "base/text.h"
#include "check/json.h"
#include "device/device.h"
#include "timing/json.h"
#include "timing/profiler.h"
#include "timing/recorder.h"
#include "timing/recording_file.h"
#include "tools/report_folder.h"
#include "tools/tracer.h"

namespace ascsim::tools {
namespace {

using Folder = std::shared_ptr<const ReportFolder>;

/// Counts launches, and records what the checker finds in them.
class LaunchReporter final : public Observer {
 public:
  explicit LaunchReporter(Folder folder) : folder_(std::move(folder)) {}

  /// Attach the checker before this reporter, so that it finishes each launch first.
  std::shared_ptr<check::Checker> add_checker(const check::Options& options) {
    return checker_ = std::make_shared<check::Checker>(options, [this] { record_findings(); });
  }

  std::unique_ptr<LaunchObserver> begin_launch(const Launch& /*launch*/) override {
    ++folder_->counters().launches_started;
    return std::make_unique<LaunchEnd>(*this);
  }
  void refusal(const Diagnostic& /*diagnostic*/) override { record_findings(); }

 private:
  class LaunchEnd final : public LaunchObserver {
   public:
    explicit LaunchEnd(LaunchReporter& reporter) : reporter_(reporter) {}

    std::unique_ptr<CoreObserver> begin_core(const Core& /*core*/) override { return nullptr; }
    void fault(const Diagnostic& /*diagnostic*/) override { finish(); }
    void finish() override {
      reporter_.record_findings();
      ++reporter_.folder_->counters().launches_ended;
    }

   private:
    LaunchReporter& reporter_;
  };

  /// Each record says how many more times a cause was seen. The first for a cause also has the whole finding.
  void record_findings() {
    if (checker_ == nullptr) return;
    const std::vector<check::Finding> findings = checker_->findings();
    for (size_t index = 0; index < findings.size(); ++index) {
      const check::Finding& finding = findings[index];
      const int64_t recorded = mark_recorded(index, finding.count);
      if (recorded >= finding.count) continue;
      const check::Cause cause = check::Cause::of(finding.diagnostic);
      folder_->append("findings", [&](JsonWriter& json) {
        json.field("cause", cat(cause.code, ' ', static_cast<int>(cause.severity), ' ', cause.where, ' ', cause.other));
        json.field("count", finding.count - recorded);
        if (recorded == 0) json.key("finding").object([&] { write_finding(json, finding); });
      });
    }
  }

  /// Returns the count that was recorded before. A forked child inherits these counts along with the findings.
  int64_t mark_recorded(size_t index, int64_t count) {
    const std::scoped_lock lock(mutex_);
    if (recorded_.size() <= index) recorded_.resize(index + 1);
    return std::exchange(recorded_[index], std::max(recorded_[index], count));
  }

  Folder folder_;
  std::shared_ptr<check::Checker> checker_;
  ForkSafeMutex mutex_;
  std::vector<int64_t> recorded_;
};

struct OpenFolders {
  ForkSafeMutex mutex;
  std::vector<Folder> folders;
};

bool asks_for(const Folder& folder, std::string_view setting) {
  return std::ranges::count(folder->settings(), setting) > 0;
}

check::Options checker_options(const Folder& folder) {
  constexpr std::string_view kAllow = "allow ";
  check::Options options{.half_overflow = asks_for(folder, "half-overflow"),
                         .non_finite = asks_for(folder, "non-finite")};
  for (const std::string& setting : folder->settings()) {
    if (setting.starts_with(kAllow)) options.allow.push_back(setting.substr(kAllow.size()));
  }
  return options;
}

std::shared_ptr<Observer> reporting_profiler(const Folder& folder) {
  using enum timing::L2Mode;
  const timing::L2Mode l2 = asks_for(folder, "l2 cold") ? Cold : asks_for(folder, "l2 warm") ? Warm : Carry;
  return std::make_shared<timing::Profiler>(timing::Profiler::Keep::Report, l2,
                                            [folder](const timing::Prediction& launch) {
                                              folder->append("profile", [&](JsonWriter& json) {
                                                json.field("slices", launch.slices());
                                                write_launch(json, launch);
                                              });
                                            });
}

std::shared_ptr<Observer> reporting_recorder(const Folder& folder) {
  return std::make_shared<timing::RecordingObserver>([folder](const timing::Recording& recording) {
    folder->append_bytes("recording", timing::save_recording(recording, getpid()));
  });
}

std::shared_ptr<Observer> reporting_tracer(const Folder& folder) {
  return std::make_shared<Tracer>([folder](std::string_view text) {
    folder->append("trace", [&](JsonWriter& json) { json.field("text", text); });
  });
}

[[gnu::constructor]] void report_to_enclosing_commands() {
  const char* paths = std::getenv("ASCSIM_REPORT_FOLDERS");
  std::istringstream lines(paths == nullptr ? "" : paths);
  for (std::string path; std::getline(lines, path);) report_to(path);
}

}  // namespace

void report_to(const std::string& path) {
  const Folder folder = ReportFolder::open(path);
  if (folder == nullptr) return;
  ++folder->counters().processes;
  Device& device = Device::instance();
  const auto reporter = std::make_shared<LaunchReporter>(folder);
  if (asks_for(folder, "check")) device.attach(reporter->add_checker(checker_options(folder)));
  if (asks_for(folder, "profile")) device.attach(reporting_profiler(folder));
  if (asks_for(folder, "record")) device.attach(reporting_recorder(folder));
  if (asks_for(folder, "trace")) device.attach(reporting_tracer(folder));
  device.attach(reporter);

  auto& open = process_wide<OpenFolders>();
  const std::scoped_lock lock(open.mutex);
  open.folders.push_back(folder);
}

void report_shown(std::string_view text) {
  auto& open = process_wide<OpenFolders>();
  const std::scoped_lock lock(open.mutex);
  for (const Folder& folder : open.folders)
    folder->append("shown", [&](JsonWriter& json) { json.field("text", text); });
}

}  // namespace ascsim::tools
