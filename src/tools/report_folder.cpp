#include "tools/report_folder.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <fstream>

#include "base/text.h"

namespace ascsim::tools {

std::shared_ptr<const ReportFolder> ReportFolder::open(const std::filesystem::path& path) {
  auto folder = std::make_shared<ReportFolder>();
  folder->path_ = path;
  std::ifstream settings(path / "settings");
  for (std::string line; std::getline(settings, line);) folder->settings_.push_back(line);
  if (folder->settings_.empty()) return nullptr;
  if (folder->settings_.front() != "version 1") {
    std::fputs("ascsim: error: this program and the ascsim command are of different releases\n", stderr);
    std::_Exit(2);
  }

  const int file = ::open((path / "counters").c_str(), O_RDWR | O_CLOEXEC);
  if (file < 0) return nullptr;
  void* const counters = mmap(nullptr, sizeof(Counters), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  if (counters == MAP_FAILED) {
    std::perror("ascsim: error: cannot report to the ascsim command");
    std::_Exit(2);
  }
  folder->counters_ = static_cast<Counters*>(counters);
  return folder;
}

void ReportFolder::append(std::string_view kind, FunctionRef<void(JsonWriter&)> members) const {
  // This clock is the same in all processes. The first newline ends any record that a killed process left unfinished.
  const auto time = std::chrono::steady_clock::now().time_since_epoch().count();
  append_bytes(kind, cat('\n', time, ' ', JsonWriter::object_text(members)));
}

void ReportFolder::append_bytes(std::string_view kind, std::string_view record) const {
  // The file does not stay open, since a program may close descriptors that it does not know and reuse their numbers.
  const int file = ::open((path_ / cat(getpid(), '.', kind)).c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
  if (file < 0 || write(file, record.data(), record.size()) != std::ssize(record)) ++counters_->records_lost;
  if (file >= 0) close(file);
}

}  // namespace ascsim::tools
