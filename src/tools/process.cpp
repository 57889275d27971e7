// Observers that a whole process runs under, whatever its language. An environment variable switches each one on, and
// names the file that gets its report when the process exits.

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <mutex>

#include "check/checker.h"
#include "machine/observer.h"
#include "timing/clock.h"
#include "tools/tracer.h"

namespace ascsim::tools {
namespace {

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
}  // namespace ascsim::tools
