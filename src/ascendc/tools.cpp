// Observers that a whole process runs under, whatever its language. An environment variable switches each one on, and
// names the file that gets its report when the process exits.

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <mutex>

#include "base/text.h"
#include "check/checker.h"
#include "machine/core.h"
#include "machine/observer.h"
#include "timing/clock.h"

namespace ascsim::ascendc {
namespace {

/// Lists every instruction, launch by launch and core by core.
class Tracer : public Observer {
 public:
  std::unique_ptr<LaunchObserver> begin_launch(const Launch& launch) override {
    return std::make_unique<OfLaunch>(*this, cat("launch ", launch.kernel, '[', launch.blocks, "]\n"));
  }

  std::string text() {
    const std::scoped_lock lock(mutex_);
    return text_;
  }

 private:
  struct OfCore : CoreObserver {
    explicit OfCore(std::string& list) : lines(list) {}
    void before(const Event& event) override {
      lines += cat("    ", to_string(event.instruction), "  # ", event.where, '\n');
    }

    std::string& lines;
  };

  struct OfLaunch : LaunchObserver {
    OfLaunch(Tracer& owner, std::string heading) : tracer(owner), title(std::move(heading)) {}
    ~OfLaunch() override {
      const std::scoped_lock lock(tracer.mutex_);
      tracer.text_ += title;
      for (const auto& [order, lines] : cores) tracer.text_ += lines;
    }

    std::unique_ptr<CoreObserver> begin_core(const Core& core) override {
      const std::scoped_lock lock(tracer.mutex_);
      std::string& lines = cores[{core.block(), core.kind(), core.sub_block()}] = cat("  ", core.name(), '\n');
      return std::make_unique<OfCore>(lines);
    }

    Tracer& tracer;
    std::string title;
    std::map<std::tuple<int64_t, isa::CoreKind, int>, std::string> cores;
  };

  std::mutex mutex_;
  std::string text_;
};

/// If the variable is set, attaches a `Tool` for the life of the process, and then writes what `report` makes of it.
template <class Tool>
class ProcessTool {
 public:
  ProcessTool(const char* variable, std::string (*report)(Tool&), const auto&... settings) : report_(report) {
    const char* path = std::getenv(variable);
    if (path == nullptr || *path == '\0') return;
    path_ = std::filesystem::absolute(path);
    unsetenv(variable);  // A child process would overwrite the report.
    attach(tool_ = std::make_shared<Tool>(settings...));
  }

  ~ProcessTool() { save(); }

  void save() const {
    if (tool_ == nullptr || getpid() != process_) return;
    const std::scoped_lock lock(mutex_);
    if (!(std::ofstream(path_) << report_(*tool_) << std::flush)) std::perror(path_.c_str());
  }

 private:
  std::string (*report_)(Tool&);
  std::filesystem::path path_;
  std::shared_ptr<Tool> tool_;
  pid_t process_ = getpid();
  mutable std::mutex mutex_;
};

const ProcessTool<Tracer> kTrace("ASCSIM_TRACE", [](Tracer& tracer) { return tracer.text(); });
const ProcessTool<timing::Clock> kProfile("ASCSIM_PROFILE", [](timing::Clock& clock) { return clock.json(); });

/// It saves each new finding at once, since the program may go on to abort over the results.
struct ProcessChecker : ProcessTool<check::Checker> {
  ProcessChecker(const char* variable, check::Options options)
      : ProcessTool(variable, [](check::Checker& checker) { return checker.json(); }, options, [this] { save(); }) {}
};

const ProcessChecker kCheck("ASCSIM_CHECK", {});
const ProcessChecker kCheckHalfOverflow("ASCSIM_CHECK_HALF_OVERFLOW", {.half_overflow = true});

}  // namespace
}  // namespace ascsim::ascendc
