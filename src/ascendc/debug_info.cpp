#include "ascendc/debug_info.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>
#include <unwind.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "ascendc/loaded_object.h"
#include "base/process_wide.h"
#include "base/text.h"

namespace ascsim::ascendc {

bool is_users_file(std::string_view path) {
  constexpr std::string_view kOurs[] = {"/include/ascsim/", "/include/c++/", "/lib/gcc/", "/lib/clang/"};
  return !path.starts_with("/usr/include/") && !path.starts_with("??") &&
         std::ranges::none_of(kOurs, [&](std::string_view part) { return path.find(part) != path.npos; });
}

namespace {

/// A running `addr2line` for one file. If it cannot be started, it knows no lines.
class LineReader {
 public:
  explicit LineReader(std::string path) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return;
    socket_ = ends[0];
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    std::string program = "addr2line";
    std::string options = "-aie";
    char* const words[] = {program.data(), options.data(), path.data(), nullptr};
    // No variables, so that it neither loads the user's LD_PRELOAD nor asks a debuginfod server.
    char* const variables[] = {nullptr};
    if (posix_spawnp(&child_, words[0], &actions, nullptr, words, variables) != 0) child_ = 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
  }
  LineReader(const LineReader&) = delete;
  LineReader& operator=(const LineReader&) = delete;
  ~LineReader() {
    if (is_ours()) shutdown(socket_, SHUT_RDWR);
    close(socket_);
    while (child_ != 0 && is_ours() && waitpid(child_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }

  /// False in a forked process, which must leave the reader to its parent.
  bool is_ours() const { return owner_ == getpid(); }

  /// The answer is the address, and then "file:line" for it and for each function that it is inlined into.
  /// A second question marks where that ends.
  SourceLocation user_line(uintptr_t offset) {
    const std::string question = cat(std::hex, offset, "\n0\n");
    if (send(socket_, question.data(), question.size(), MSG_NOSIGNAL) < 0) return {};
    SourceLocation found;
    read_line();
    for (std::string line = read_line(); !line.empty() && !line.starts_with("0x"); line = read_line()) {
      const size_t colon = line.rfind(':');
      if (found.line > 0 || colon == std::string::npos || !is_users_file(line)) continue;
      const auto number = static_cast<int32_t>(std::strtol(line.c_str() + colon + 1, nullptr, 10));
      if (number > 0) found = {intern(line.substr(0, colon)), number};
    }
    read_line();
    return found;
  }

 private:
  /// Empty once the reader has ended.
  std::string read_line() {
    while (received_.find('\n') == std::string::npos) {
      char part[1024];
      const ssize_t bytes = recv(socket_, part, sizeof part, 0);
      if (bytes == 0 || (bytes < 0 && errno != EINTR)) return "";
      received_.append(part, std::max<ssize_t>(bytes, 0));
    }
    std::string line = received_.substr(0, received_.find('\n'));
    received_.erase(0, line.size() + 1);
    return line;
  }

  int socket_ = -1;
  pid_t child_ = 0, owner_ = getpid();
  std::string received_;
};

struct KnownLines {
  ForkSafeMutex mutex;
  std::unordered_map<const void*, SourceLocation> lines;
  std::map<uintptr_t, LineReader> readers;  ///< By the base of their object.
};

SourceLocation look_up_line(const void* return_address, const LoadedObject& object) {
  auto& known = process_wide<KnownLines>();
  const std::scoped_lock lock(known.mutex);
  const auto [entry, is_new] = known.lines.try_emplace(return_address);
  if (!is_new) return entry->second;
  std::erase_if(known.readers, [](const auto& reader) { return !reader.second.is_ours(); });
  const std::string path = *object.path != '\0' ? object.path : cat("/proc/", getpid(), "/exe");
  LineReader& reader = known.readers.try_emplace(object.base, path).first->second;
  return entry->second = reader.user_line(reinterpret_cast<uintptr_t>(return_address) - object.base - 1);
}

}  // namespace

void Backtrace::capture() {
  const auto add = [](_Unwind_Context* frame, void* trace) {
    auto& self = *static_cast<Backtrace*>(trace);
    // The frame that a signal interrupted has the address of an instruction, and not the one after it.
    int is_interrupted = 0;
    const uintptr_t address = _Unwind_GetIPInfo(frame, &is_interrupted);
    self.frames[self.depth++] = reinterpret_cast<void*>(address + is_interrupted);
    return self.depth < self.frames.size() ? _URC_NO_REASON : _URC_END_OF_STACK;
  };
  depth = 0;
  _Unwind_Backtrace(add, this);
}

SourceLocation user_line(std::span<void* const> return_addresses, const void* image) {
  thread_local std::unordered_map<const void*, SourceLocation> lines;
  for (const void* address : return_addresses) {
    auto entry = lines.find(address);
    if (entry == lines.end()) {
      const std::optional<LoadedObject> object = object_at(address), own = object_at(image);
      if (!object || !own || object->base != own->base) continue;
      entry = lines.emplace(address, look_up_line(address, *object)).first;
    }
    if (entry->second.line > 0) return entry->second;
  }
  return {};
}

DebugInfoSession::~DebugInfoSession() {
  auto& known = process_wide<KnownLines>();
  const std::scoped_lock lock(known.mutex);
  known.readers.clear();
}

}  // namespace ascsim::ascendc
