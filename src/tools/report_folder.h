#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "base/json.h"

namespace ascsim::tools {

/// A temporary folder into which every process under a command reports; the command merges the reports.
/// python/ascsim/_report_folder.py makes it and reads it.
///
/// | File       | Holds |
/// |------------|-------|
/// | `settings` | "version 1", and then a line for each tool or option |
/// | `counters` | The `Counters`, which all processes map into memory |
/// | `PID.KIND` | That process's records of one kind. A record is a line with a time and a JSON object |
///
/// Records are written as they arise, and nothing is kept for the exit. So reports survive `fork`, `_exit` and crashes.
class ReportFolder {
 public:
  struct Counters {
    std::atomic<int64_t> processes, launches_started, launches_ended;
    /// Records that could not be written, as on a full disk. The command then gives no verdict.
    std::atomic<int64_t> records_lost;
  };

  /// Null if the command has ended and removed the folder.
  static std::shared_ptr<const ReportFolder> open(const std::filesystem::path& path);

  const std::vector<std::string>& settings() const { return settings_; }
  Counters& counters() const { return *counters_; }
  void append(std::string_view kind, FunctionRef<void(JsonWriter&)> members) const;
  /// For a kind of record that has a format of its own.
  void append_bytes(std::string_view kind, std::string_view record) const;

 private:
  std::filesystem::path path_;
  std::vector<std::string> settings_;
  Counters* counters_ = nullptr;  ///< Mapped until the process ends.
};

}  // namespace ascsim::tools
