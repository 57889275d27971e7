// ASCSIM_TRACE, ASCSIM_PROFILE and ASCSIM_CHECK: each names a file that gets one process's report when it exits.

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <mutex>

#include "base/fork_safety.h"
#include "base/unicode.h"
#include "check/json.h"
#include "device/device.h"
#include "timing/json.h"
#include "timing/profiler.h"
#include "tools/tracer.h"

namespace ascsim::tools {
namespace {

/// If the variable is set, attaches a `Tool` for the life of the process, and then writes what `report` makes of it.
template <class Tool>
class FileReport {
 public:
  /// Every report of this kind starts with `heading`. A file that does not is the user's own, and is kept.
  FileReport(const char* variable, std::string_view heading, std::string (*report)(const Tool&),
             const auto&... settings)
      : report_(report) {
    const char* path = std::getenv(variable);
    if (path == nullptr || *path == '\0') return;
    path_ = std::filesystem::absolute(path);
    unsetenv(variable);  // A child process would overwrite the report.
    if (!is_replaceable(heading)) {
      std::fprintf(stderr, "ascsim: error: %s names %s, which is not an earlier report and would be lost\n", variable,
                   printable_line(path_.native()).c_str());
      std::_Exit(2);
    }
    modified_at_start_ = modified();
    tool_ = std::make_shared<Tool>(settings...);
    empty_report_ = report_(*tool_);
    Device::instance().attach(tool_);
  }

  ~FileReport() { save(); }

  void save() const {
    if (tool_ == nullptr || getpid() != process_) return;
    const std::scoped_lock lock(mutex_);
    const std::string report = report_(*tool_);
    // A wrapper that launches nothing, such as `ascsim run`, leaves the report that its child wrote.
    if (report == empty_report_ && modified() != modified_at_start_) return;
    if (!(std::ofstream(path_) << report << std::flush)) std::perror(printable_line(path_.native()).c_str());
  }

 private:
  bool is_replaceable(std::string_view heading) const {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path_, ignored) || path_.parent_path() == "/dev") return true;
    std::string start(heading.size(), '\0');
    start.resize(std::ifstream(path_).read(start.data(), std::ssize(start)).gcount());
    return start.empty() || start == heading;
  }

  std::filesystem::file_time_type modified() const {
    std::error_code ignored;
    return std::filesystem::last_write_time(path_, ignored);
  }

  std::string (*report_)(const Tool&);
  std::filesystem::path path_;
  std::filesystem::file_time_type modified_at_start_;
  std::shared_ptr<Tool> tool_;
  std::string empty_report_;
  pid_t process_ = getpid();
  mutable ForkSafeMutex mutex_;
};

constexpr std::string_view kJsonHeading = R"({"version":1,"launches":)";

std::string profile_json(const timing::Profiler& profiler) {
  return JsonWriter::object_text([&](JsonWriter& json) {
    json.field("version", 1);
    json.key("launches").array([&] {
      for (size_t index = 0; index < profiler.size(); ++index) {
        json.object([&] { write_launch(json, profiler.at(index)->prediction); });
      }
    });
  });
}

const FileReport<Tracer> kTrace("ASCSIM_TRACE", "launch ", [](const Tracer& tracer) { return tracer.text(); });
const FileReport<timing::Profiler> kProfile("ASCSIM_PROFILE", kJsonHeading, profile_json);

/// Saves each new finding at once, since the program may go on to abort over wrong results.
struct CheckerFileReport : FileReport<check::Checker> {
  CheckerFileReport(const char* variable, const check::Options& options)
      : FileReport(variable, kJsonHeading, check::report_json, options, [this] { save(); }) {}
};

const CheckerFileReport kCheck("ASCSIM_CHECK", {});
const CheckerFileReport kCheckHalfOverflow("ASCSIM_CHECK_HALF_OVERFLOW", {.half_overflow = true});

}  // namespace
}  // namespace ascsim::tools
